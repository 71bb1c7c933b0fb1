import { best, dot, extent, range, sum } from "../arrays";
import type { Basis } from "../design/basis";
import type { Design } from "../design/design";
import { formatNumber } from "../format";
import type { Runner, Task } from "../runner";
import { rung, rungBelow } from "../solve/curvature";
import { columnOf, type Matrix } from "../solve/matrix";
import { findRanges, mergeRanges, type Ranges } from "../solve/moments";
import { needsRanges } from "../solve/scaling";
import { mergeSummaries, rootMeanSquare, squaredErrors, type Summary } from "../solve/summary";
import type { Splits } from "./splits";
import { Trainer, type Candidates, type TrainingSettings } from "./trainer";

/** Mean squared errors in the basis's units, pooled over the splits. */
export interface Score {
  lambda: number;
  training: number;
  validation: number;
}

/** One of a score's errors, as a message gives it: its root, in the file's units. */
export function formatError(basis: Basis, meanSquare: number): string {
  return formatNumber(rootMeanSquare(basis, meanSquare, 1), 3);
}

/** One list of scores for each of `candidates`. Rank and scaling are learned from each training part alone. */
export function validate(
  runner: Runner,
  design: Design,
  splits: Splits,
  candidates: Candidates[],
  settings: TrainingSettings,
): Score[][] {
  const scaled = needsRanges(settings) && candidates.some(({ lambdas }) => lambdas.some((lambda) => lambda > 0));
  const input = {
    basis: design.basis,
    parts: splits.parts.map(({ rows, summary }) => ({
      summary,
      ranges: scaled ? findRanges(runner, design, rows) : null,
    })),
    tests: splits.tests.map(({ without, heldOut }) => ({ without, heldOut })),
    candidates,
    settings,
  };
  const results = runner.map(validationTask, input, splits.tests.length);
  const trained = sum(results.map(({ count }) => count));
  const heldOut = heldOutCount(splits);
  return candidates.map(({ lambdas }, c) =>
    lambdas.map((lambda, l) => ({
      lambda,
      training: sum(results.map(({ squares }) => squares[c][l].training)) / trained,
      validation: sum(results.map(({ squares }) => squares[c][l].validation)) / heldOut,
    })),
  );
}

export function heldOutCount({ tests }: Splits): number {
  return sum(tests.map(({ heldOut }) => heldOut.count));
}

export function bestScore(scores: Score[]): Score {
  return best(scores, ({ validation }) => -validation) ?? scores[0];
}

const MOST_RUNGS = 40;
/** λ as a multiple of the terms' squares: here it leaves a thirtieth of any slope, and here it changes none. */
const FLATTENING = 30;
const NEGLIGIBLE = 1e-6;

/** The course's ladder, from a λ too small to matter to one that flattens the model. `scaled` is [A b]. */
export function lambdaLadder(scaled: Matrix, intercept: boolean): number[] {
  const first = intercept ? 1 : 0;
  const squares = range(first, scaled.columns - 1)
    .map((j) => columnOf(scaled, j).subarray(first))
    .map((column) => dot(column, column))
    .filter((value) => value > 0 && value < Infinity);
  if (squares.length === 0) return [1];
  const top = rungBelow(FLATTENING * sum(squares));
  const bottom = Math.max(top - MOST_RUNGS, rungBelow(NEGLIGIBLE * extent(squares).min));
  return range(bottom, top + 1).map(rung);
}

interface ValidationInput {
  basis: Basis;
  parts: { summary: Summary; ranges: Ranges | null }[];
  tests: { without: number | null; heldOut: Summary }[];
  candidates: Candidates[];
  settings: TrainingSettings;
}

export const validationTask: Task<ValidationInput, { count: number; squares: Omit<Score, "lambda">[][] }> = {
  name: "Validating",
  run({ basis, parts, tests, candidates, settings }, index) {
    const { without, heldOut } = tests[index];
    const own = parts.filter((_, part) => part !== without);
    const summary = mergeSummaries(own.map((part) => part.summary));
    const known = own.flatMap(({ ranges }) => ranges ?? []);
    const ranges = known.length > 0 ? mergeRanges(known) : null;
    const trainer = new Trainer(basis, summary, ranges, settings);
    const squares = candidates.map((candidate) => {
      const models = trainer.train(candidate);
      const validation = squaredErrors(heldOut, models);
      return squaredErrors(summary, models).map((training, k) => ({ training, validation: validation[k] }));
    });
    return { count: summary.count, squares };
  },
};
