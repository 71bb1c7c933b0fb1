import { allocate, kernel } from "../../kernels/algebra";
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

/** A chunk of about a megabyte is shuffled within the cache. */
const CHUNK_CELLS = 2 ** 17;
/** A larger table is dealt into chunks in runs of this many rows, which is one cache line of each column. */
const RUN_ROWS = 8;

/** Stochastic and mini-batch descent, a pass over the shuffled rows at a time. It lasts as long as its objective. */
export class StochasticDescent {
  /** A step that no row can make unstable. */
  readonly safeAlpha: number;
  private readonly tile: Tile;
  private readonly columns: ColumnScaling;
  private readonly random: () => number;
  private readonly batchSize: number;
  private readonly batchGradient: Float64Array;
  private inBatch = 0;
  private rowsSeen = 0;

  constructor(
    private readonly objective: Objective,
    private readonly plan: StochasticPlan,
  ) {
    const { design, rows, scaling, lambda } = objective.problem;
    const mostRows = RUN_ROWS * Math.max(33, Math.ceil(CHUNK_CELLS / RUN_ROWS / (objective.size + 1)) | 1);
    this.tile = new Tile(design, { rows, terms: scaling.terms }, { uncentred: true, mostRows });
    this.columns = columnScaling(scaling);
    this.random = seededRandom(plan.seed);
    this.batchSize = Math.min(plan.batchSize, rows.length);
    this.batchGradient = new Float64Array(objective.size);
    // A batch's curvature lies between the steepest row's and the whole table's.
    const { largest } = plan.curvature;
    const steepestRow = this.longestRowSquared() + lambda / rows.length;
    this.safeAlpha = 1 / (largest + Math.max(0, steepestRow - largest) / this.batchSize);
  }

  pass(theta: Float64Array): void {
    const { tile } = this;
    const { rows } = this.objective.problem;
    // A table that fits in one chunk is still in the tile.
    if (rows.length <= tile.height) this.visit(theta, rows.length);
    else {
      const runs = shuffle(allRows(Math.ceil(rows.length / RUN_ROWS)), this.random);
      for (let first = 0; first < runs.length; first += tile.height / RUN_ROWS) {
        const chunk = rowsOfRuns(rows, runs.slice(first, first + tile.height / RUN_ROWS).sort());
        tile.load(chunk);
        scaleTile(tile, this.columns);
        this.visit(theta, chunk.length);
        this.objective.runner.checkpoint("Descending", this.rowsSeen / (rows.length * this.plan.passes));
      }
    }
    if (this.inBatch > 0) this.update(theta);
  }

  private longestRowSquared(): number {
    const { tile } = this;
    const squares = allocate(tile.height);
    let longest = 0;
    tile.forEach(() => {
      scaleTile(tile, this.columns);
      squares.fill(0);
      for (let j = 0; j < tile.width - 1; j++) kernel.addSquares(squares.byteOffset, tile.address(j), tile.height);
      longest = Math.max(longest, extent(squares).max);
    });
    return longest;
  }

  private visit(theta: Float64Array, count: number): void {
    const { values, height } = this.tile;
    const { batchGradient, batchSize } = this;
    const size = theta.length;
    const order = shuffle(allRows(count), this.random);
    for (let i = 0; i < count; i++) {
      const row = order[i];
      let error = -values[size * height + row];
      for (let j = 0, at = row; j < size; j++, at += height) error += theta[j] * values[at];
      for (let j = 0, at = row; j < size; j++, at += height) batchGradient[j] += error * values[at];
      if (++this.inBatch === batchSize) this.update(theta);
    }
  }

  private update(theta: Float64Array): void {
    const { batchGradient } = this;
    const { lambda, rows, scaling } = this.objective.problem;
    const alpha = this.plan.alpha ?? this.decayedAlpha();
    const shrink = 1 - (alpha * lambda) / rows.length;
    const step = alpha / this.inBatch;
    const firstPenalised = scaling.basis.intercept ? 1 : 0;
    for (let j = 0; j < theta.length; j++) {
      theta[j] = (j < firstPenalised ? theta[j] : shrink * theta[j]) - step * batchGradient[j];
      batchGradient[j] = 0;
    }
    this.rowsSeen += this.inBatch;
    this.inBatch = 0;
  }

  /**
   * Robbins–Monro's 1/t, slow enough for the flattest direction, times a ramp to zero that settles the rest.
   * A short last batch takes a shorter step, so that its few rows weigh no more than the others.
   */
  private decayedAlpha(): number {
    const { safeAlpha, rowsSeen, batchSize, plan } = this;
    const remaining = 1 - rowsSeen / (plan.passes * this.objective.problem.rows.length);
    const slowing = 1 + (safeAlpha * plan.curvature.smallest * rowsSeen) / batchSize / 8;
    return ((safeAlpha * remaining) / slowing) * (this.inBatch / batchSize);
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
