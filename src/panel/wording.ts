// Words and figures that several parts of the panel share.
import { formatCount, formatNumber, formatQuantity } from "../core/format";
import type { DescentSummary } from "../core/report/report";
import type { Solver } from "../core/settings";

export const SOLVER_NAMES: Record<Solver, string> = {
  auto: "Automatic",
  normal: "Normal equation",
  batch: "Batch descent",
  steepest: "Steepest descent",
  stochastic: "Stochastic descent",
  minibatch: "Mini-batch descent",
};

/** For a list or a table of solvers, where room is short. */
export function shortSolverName(solver: Solver): string {
  return SOLVER_NAMES[solver].replace(" descent", "");
}

/** "converged after 24 iterations at α = 0.3" */
export function describeEnding({ status, iterations, alpha }: DescentSummary): string {
  return `${status} after ${formatCount(iterations, "iteration")} at α\u00a0=\u00a0${formatNumber(alpha, 3)}`;
}

/** "1.2 to 3.4", with enough digits to tell the two ends apart. */
export function formatRange(lower: number | null, upper: number | null, isDate: boolean = false): string {
  if (lower === null || upper === null) return formatNumber(null);
  const digits = Math.max(4, digitsToResolve(Math.max(Math.abs(lower), Math.abs(upper)), upper - lower));
  return `${formatQuantity(lower, isDate, digits)} to ${formatQuantity(upper, isDate, digits)}`;
}

/** Beyond this, digits are rounding noise or more than anyone reads. */
const MOST_DIGITS = 12;

/** The significant digits that show a difference of `step` in a number of this `size`. */
export function digitsToResolve(size: number, step: number): number {
  if (!(size > 0 && step > 0)) return 1;
  const needed = Math.floor(Math.log10(size)) - Math.floor(Math.log10(step)) + 2;
  return Math.min(MOST_DIGITS, Math.max(1, needed));
}

export function describeSample(shown: number, total: number): string | undefined {
  if (shown >= total) return undefined;
  return `A sample: ${formatNumber(shown)} of ${formatCount(total, "row")}.`;
}
