// What the panel, the extension and the CLI all read from the outcome of a fit.
import type { ColumnChoice, Failure, Outcome, Report } from "./report";

/** Either has a formula and findings. */
export function reportOrFailure(outcome: Outcome): Report | Failure {
  return "report" in outcome ? outcome.report : outcome.failure;
}

/** False after a divergence, which leaves a report with no estimates. */
export function hasModel({ coefficients }: Report): boolean {
  return coefficients.some(({ estimate }) => estimate !== null);
}

export function canBeTarget({ type }: ColumnChoice): boolean {
  return type === "number" || type === "date" || type === "boolean";
}

export function canBeFeature(column: ColumnChoice): boolean {
  return canBeTarget(column) || column.type === "category";
}
