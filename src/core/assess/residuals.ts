// The pass over every row. It keeps sums and the few most extreme rows, never a value for each.
import { allocate, kernel, withScratch } from "../../kernels/algebra";
import { sum } from "../arrays";
import { splitRows, type Part } from "../design/design";
import type { Runner, Task } from "../runner";
import { copyOf, type Matrix } from "../solve/matrix";
import { triangularise } from "../solve/triangular";
import { ResidualTile, type Fitted } from "./residual-tile";

const RANKINGS = ["error", "standardized", "cook", "leverage", "lowest", "highest"] as const;
const [ERROR, STANDARDIZED, COOK, LEVERAGE, LOWEST, HIGHEST] = RANKINGS.keys();
type Ranking = (typeof RANKINGS)[number];

/** Sums are in the basis's units. */
export interface ResidualSummary {
  absoluteErrors: number;
  /** Σ (error / (1 − leverage))², over the rows whose leverage is below 1. */
  leaveOneOutSquares: number;
  logWeights: number;
  /** Rows with leverage 1, which the model fits exactly whatever their value. */
  exactRows: number;
  /** Rows beyond the `outlying` bound. */
  outliers: number;
  /** The top rows by each measure, highest first. `lowest` and `highest` go by the prediction. */
  extremes: Record<Ranking, number[]>;
  /** For robust errors: the triangle of the kept terms' rows, each times error / (1 − leverage). */
  meat: Matrix | null;
}

export interface ResidualOptions {
  /** The bound on error² / (1 − leverage) past which a row counts as an outlier. */
  outlying: number;
  robust: boolean;
}

/** Leverage above this is 1, to rounding. */
export const FULL_LEVERAGE = 1 - 1e-9;
const TOP_ROWS = 12;

export function summariseResiduals(
  runner: Runner,
  fitted: Fitted,
  rows: Int32Array,
  options: ResidualOptions,
): ResidualSummary {
  const parts = splitRows(fitted.design, rows);
  const results = runner.map(residualTask, { fitted, parts, options }, parts.length);
  const total = (key: keyof Sums): number => sum(results.map(({ sums }) => sums[key]));
  const top = (ranking: number): number[] =>
    results
      .flatMap(({ tops }) => tops[ranking])
      .sort((a, b) => b.score - a.score || a.row - b.row)
      .slice(0, TOP_ROWS)
      .map(({ row }) => row);
  const kept = fitted.hat?.kept ?? [];
  const pieces = results.flatMap(({ meat, terms }) =>
    meat ? { matrix: meat, places: terms.map((term) => kept.indexOf(term)) } : [],
  );
  return {
    absoluteErrors: total("absoluteErrors"),
    leaveOneOutSquares: total("leaveOneOutSquares"),
    logWeights: total("logWeights"),
    exactRows: total("exactRows"),
    outliers: total("outliers"),
    extremes: Object.fromEntries(RANKINGS.map((name, i) => [name, top(i)])) as Record<Ranking, number[]>,
    meat: pieces.length > 0 ? triangularise(pieces, kept.length) : null,
  };
}

type Sums = Omit<ResidualSummary, "extremes" | "meat">;

interface PartResult {
  sums: Sums;
  /** In the order of `RANKINGS`. */
  tops: { row: number; score: number }[][];
  terms: number[];
  meat: Matrix | null;
}

export const residualTask: Task<{ fitted: Fitted; parts: Part[]; options: ResidualOptions }, PartResult> = {
  name: "Checking the residuals",
  run: ({ fitted, parts, options }, index) =>
    withScratch(() => {
      const source = new ResidualTile(fitted, parts[index]);
      const { tile, terms } = source;
      const tally = new Tally(source, options.outlying, fitted.design.basis.target.unit);
      const size = terms.length;
      const meat = options.robust && fitted.hat ? { rows: size, columns: size, data: allocate(size * size) } : null;
      source.forEach((rows) => {
        tally.add(rows);
        if (fitted.design.weights !== null) tally.addWeights(rows.length);
        if (!meat) return;
        tile.formTerms();
        tile.multiplyRows(tally.robustFactors());
        kernel.fold(meat.data.byteOffset, size, tile.address(), tile.height);
      });
      return { sums: tally.sums, tops: tally.tops, terms, meat: meat && copyOf(meat) };
    }),
};

class Tally {
  readonly sums: Sums = { absoluteErrors: 0, leaveOneOutSquares: 0, logWeights: 0, exactRows: 0, outliers: 0 };
  readonly tops: PartResult["tops"] = RANKINGS.map(() => []);
  /** The score that a row must beat to enter each list. */
  private readonly bars = new Float64Array(RANKINGS.length).fill(-Infinity);
  private readonly factors: Float64Array;

  constructor(
    private readonly source: ResidualTile,
    private readonly outlying: number,
    private readonly unit: number,
  ) {
    this.factors = allocate(source.tile.height);
  }

  add(rows: Int32Array): void {
    const { errors, leverage, tile } = this.source;
    const { weights, target } = tile;
    const { bars, outlying, sums, unit } = this;
    let absolute = 0;
    let leaveOneOut = 0;
    for (let i = 0; i < rows.length; i++) {
      const size = Math.abs(errors[i]);
      const predicted = target[i] - errors[i] * unit;
      absolute += size;
      if (size > bars[ERROR]) this.enter(ERROR, rows[i], size);
      if (leverage[i] > bars[LEVERAGE]) this.enter(LEVERAGE, rows[i], leverage[i]);
      if (-predicted > bars[LOWEST]) this.enter(LOWEST, rows[i], -predicted);
      if (predicted > bars[HIGHEST]) this.enter(HIGHEST, rows[i], predicted);
      if (leverage[i] > FULL_LEVERAGE) {
        sums.exactRows++;
        continue;
      }
      const inflation = 1 / (1 - leverage[i]);
      const standardized = weights[i] * size * size * inflation;
      const cook = standardized * inflation * leverage[i];
      leaveOneOut += standardized * inflation;
      if (standardized > outlying) sums.outliers++;
      if (standardized > bars[STANDARDIZED]) this.enter(STANDARDIZED, rows[i], standardized);
      if (cook > bars[COOK]) this.enter(COOK, rows[i], cook);
    }
    sums.absoluteErrors += absolute;
    sums.leaveOneOutSquares += leaveOneOut;
  }

  addWeights(count: number): void {
    for (let i = 0; i < count; i++) this.sums.logWeights += Math.log(this.source.tile.weights[i]);
  }

  /** HC3's w · error / (1 − leverage) for each row, and 0 below the last. */
  robustFactors(): Float64Array {
    const { errors, leverage, tile } = this.source;
    for (let i = 0; i < tile.height; i++) {
      this.factors[i] = leverage[i] > FULL_LEVERAGE ? 0 : (tile.rootWeights[i] ** 2 * errors[i]) / (1 - leverage[i]);
    }
    return this.factors;
  }

  private enter(ranking: number, row: number, score: number): void {
    const list = this.tops[ranking];
    let place = Math.min(list.length, TOP_ROWS - 1);
    for (; place > 0 && list[place - 1].score < score; place--) list[place] = list[place - 1];
    list[place] = { row, score };
    if (list.length === TOP_ROWS) this.bars[ranking] = list[TOP_ROWS - 1].score;
  }
}
