// The pass over every row. It keeps sums and the few most extreme rows, never a value for each.
import { allocate, kernel, withScratch } from "../../kernels/algebra";
import { best, range, sum } from "../arrays";
import { splitRows, type Part } from "../design/design";
import type { Runner, Task } from "../runner";
import { condense } from "../solve/condense";
import { copyOf, type Matrix } from "../solve/matrix";
import { triangularise } from "../solve/triangular";
import { ResidualTile, type Fitted } from "./residual-tile";

// In the order of the kernel's tally.
const SUMS = ["absoluteErrors", "leaveOneOutSquares", "exactRows", "outliers"] as const;
const RANKINGS = ["error", "standardized", "cook", "leverage", "lowest", "highest"] as const;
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
  const total = (key: (typeof SUMS)[number]): number => sum(results.map(({ tally }) => tally[SUMS.indexOf(key)]));
  const top = (ranking: number): number[] => topRows(results, parts, SUMS.length + 2 * TOP_ROWS * ranking);
  const kept = fitted.hat?.kept ?? [];
  const pieces = results.flatMap(({ meat, terms }) =>
    meat ? { matrix: meat, places: terms.map((term) => kept.indexOf(term)) } : [],
  );
  return {
    absoluteErrors: total("absoluteErrors"),
    leaveOneOutSquares: total("leaveOneOutSquares"),
    logWeights: sum(results.map(({ logWeights }) => logWeights)),
    exactRows: total("exactRows"),
    outliers: total("outliers"),
    extremes: Object.fromEntries(RANKINGS.map((name, i) => [name, top(i)])) as Record<Ranking, number[]>,
    meat: pieces.length > 0 ? triangularise(condense(pieces), kept.length) : null,
  };
}

/** Merges the parts' lists, which begin at `offset` in their tallies and are each sorted already. */
function topRows(results: PartResult[], parts: Part[], offset: number): number[] {
  const taken = results.map(() => 0);
  const scoreOf = (part: number): number =>
    taken[part] < TOP_ROWS ? results[part].tally[offset + 2 * taken[part]] : -Infinity;
  const all = range(0, parts.length);
  const rows: number[] = [];
  for (let part; rows.length < TOP_ROWS && (part = best(all, scoreOf)) !== undefined; taken[part]++) {
    rows.push(parts[part].rows[results[part].tally[offset + 2 * taken[part] + 1]]);
  }
  return rows;
}

interface PartResult {
  tally: Float64Array;
  logWeights: number;
  terms: number[];
  meat: Matrix | null;
}

export const residualTask: Task<{ fitted: Fitted; parts: Part[]; options: ResidualOptions }, PartResult> = {
  name: "Checking the residuals",
  run: ({ fitted, parts, options }, index) =>
    withScratch(() => {
      const source = new ResidualTile(fitted, parts[index]);
      const { tile, terms } = source;
      const tally = allocate(SUMS.length + 2 * TOP_ROWS * RANKINGS.length).fill(-Infinity, SUMS.length);
      const [errors, leverage, weights] = [source.errors, source.leverage, tile.weights].map(
        ({ byteOffset }) => byteOffset,
      );
      const size = terms.length;
      const meat = options.robust && fitted.hat ? { rows: size, columns: size, data: allocate(size * size) } : null;
      const factors = allocate(tile.height);
      let logWeights = 0;
      source.forEach(({ length }, offset) => {
        const target = tile.address(size);
        kernel.tallyResiduals(
          tally.byteOffset,
          errors,
          leverage,
          weights,
          target,
          offset,
          length,
          FULL_LEVERAGE,
          options.outlying,
        );
        if (fitted.design.weights !== null) logWeights += sumOfLogs(tile.weights, length);
        if (!meat) return;
        tile.formTerms();
        tile.multiplyRows(robustFactors(source, factors));
        kernel.fold(meat.data.byteOffset, size, tile.address(), tile.height);
      });
      return { tally: tally.slice(), logWeights, terms, meat: meat && copyOf(meat) };
    }),
};

function sumOfLogs(values: Float64Array, count: number): number {
  let total = 0;
  for (let i = 0; i < count; i++) total += Math.log(values[i]);
  return total;
}

/** HC3's w · error / (1 − leverage) for each row, and 0 below the last. */
function robustFactors({ errors, leverage, tile: { rootWeights } }: ResidualTile, into: Float64Array): Float64Array {
  for (let i = 0; i < into.length; i++) {
    into[i] = leverage[i] > FULL_LEVERAGE ? 0 : (rootWeights[i] * rootWeights[i] * errors[i]) / (1 - leverage[i]);
  }
  return into;
}
