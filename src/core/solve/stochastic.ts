import { allocate, kernel, reserveRows } from "../../kernels/algebra";
import { allRows, extent } from "../arrays";
import { Tile } from "../design/tile";
import { seededRandom, shuffle } from "../random";
import type { Curvature } from "./curvature";
import type { Objective } from "./objective";
import { columnScaling, scaleTile, type ColumnScaling } from "./scaling";

export interface StochasticPlan {
  batchSize: number;
  seed: number;
  /** Fixed when given; otherwise it starts at the safe step and decays to nothing over `passes`. */
  alpha: number | undefined;
  passes: number;
  curvature: Curvature;
}

/** A chunk of half a megabyte is shuffled within the cache. */
const CHUNK_CELLS = 2 ** 16;
const LEAST_CHUNK_RUNS = 15;
/** A larger table is dealt into chunks in runs of this many rows, since memory is slow to give up single ones. */
const RUN_ROWS = 72;
/** The decaying step is worked out afresh after this many rows. */
const DECAY_ROWS = 64;
/** The step has halved only when the flattest direction has had time to shrink by e to this power. */
const DECAY_PATIENCE = 8;

/** Stochastic and mini-batch descent, a pass over the shuffled rows at a time. It lasts as long as its objective. */
export class StochasticDescent {
  /** A step that no row can make unstable. */
  readonly safeAlpha: number;
  private readonly tile: Tile;
  private readonly columns: ColumnScaling;
  private readonly random: () => number;
  private readonly batchSize: number;
  /** θ, the batch's gradient and the penalties, as the kernel takes them. */
  private readonly state: Float64Array;
  private readonly order: Int32Array;
  private inBatch = 0;
  private rowsSeen = 0;

  constructor(
    private readonly objective: Objective,
    private readonly plan: StochasticPlan,
  ) {
    const { design, rows, scaling, lambda } = objective.problem;
    // An odd number of runs keeps the tile's columns from evicting each other.
    const runs = Math.ceil(CHUNK_CELLS / RUN_ROWS / (objective.size + 1)) | 1;
    const mostRows = RUN_ROWS * Math.max(LEAST_CHUNK_RUNS, runs);
    this.tile = new Tile(design, { rows, terms: scaling.terms }, { uncentred: true, mostRows });
    this.columns = columnScaling(scaling);
    this.random = seededRandom(plan.seed);
    this.batchSize = Math.min(plan.batchSize, rows.length);
    const firstPenalised = scaling.basis.intercept ? 1 : 0;
    this.state = allocate(3 * objective.size).fill(lambda / rows.length, 2 * objective.size + firstPenalised);
    this.order = reserveRows(this.tile.height);
    // A batch's curvature lies between the steepest row's and the whole table's.
    const { largest } = plan.curvature;
    const steepestRow = this.longestRowSquared() + lambda / rows.length;
    this.safeAlpha = 1 / (largest + Math.max(0, steepestRow - largest) / this.batchSize);
  }

  pass(theta: Float64Array): void {
    const { tile } = this;
    const { rows } = this.objective.problem;
    this.state.set(theta);
    // A table that fits in one chunk is still in the tile.
    if (rows.length <= tile.height) this.visit(rows.length);
    else {
      const runs = shuffle(allRows(Math.ceil(rows.length / RUN_ROWS)), this.random);
      for (let first = 0; first < runs.length; first += tile.height / RUN_ROWS) {
        const chunk = rowsOfRuns(rows, runs.slice(first, first + tile.height / RUN_ROWS).sort());
        tile.load(chunk);
        scaleTile(tile, this.columns);
        this.visit(chunk.length);
        this.objective.runner.checkpoint("Descending", this.rowsSeen / (rows.length * this.plan.passes));
      }
    }
    // A short last batch takes a shorter automatic step, so that its few rows weigh no more than the others.
    const { inBatch } = this;
    const lastAlpha = this.plan.alpha ?? (this.decayedAlpha(-inBatch) * inBatch) / this.batchSize;
    if (inBatch > 0) kernel.takeStep(this.state.byteOffset, theta.length, lastAlpha, inBatch);
    this.inBatch = 0;
    theta.set(this.state.subarray(0, theta.length));
  }

  private longestRowSquared(): number {
    const { tile } = this;
    const squares = allocate(tile.height);
    let longest = 0;
    tile.forEach(() => {
      scaleTile(tile, this.columns);
      kernel.sumRowSquares(squares.byteOffset, tile.address(), tile.height, tile.width - 1);
      longest = Math.max(longest, extent(squares).max);
    });
    return longest;
  }

  private visit(count: number): void {
    const { tile, batchSize } = this;
    const { size } = this.objective;
    const order = this.order.subarray(0, count);
    order.set(shuffle(allRows(count), this.random));
    const [state, values] = [this.state.byteOffset, tile.address()];
    for (let first = 0; first < count; first += DECAY_ROWS) {
      const alpha = this.plan.alpha ?? this.decayedAlpha(first);
      const [next, length] = [order.byteOffset + 4 * first, Math.min(DECAY_ROWS, count - first)];
      this.inBatch = kernel.visitRows(state, size, values, tile.height, next, length, alpha, batchSize, this.inBatch);
    }
    this.rowsSeen += count;
  }

  /** Robbins–Monro's 1/t, slow enough for the flattest direction, times a ramp to zero that settles the rest. */
  private decayedAlpha(rowsIntoChunk: number): number {
    const { safeAlpha, batchSize, plan } = this;
    const seen = this.rowsSeen + rowsIntoChunk;
    const remaining = 1 - seen / (plan.passes * this.objective.problem.rows.length);
    const slowing = 1 + (safeAlpha * plan.curvature.smallest * seen) / batchSize / DECAY_PATIENCE;
    return (safeAlpha * remaining) / slowing;
  }
}

function rowsOfRuns(rows: Int32Array, runs: Int32Array): Int32Array {
  const chunk = new Int32Array(runs.length * RUN_ROWS);
  let count = 0;
  for (let k = 0; k < runs.length; k++) {
    const end = Math.min(rows.length, (runs[k] + 1) * RUN_ROWS);
    for (let place = runs[k] * RUN_ROWS; place < end; place++) chunk[count++] = rows[place];
  }
  return chunk.subarray(0, count);
}
