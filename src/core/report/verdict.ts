import type { Assessment } from "../pipeline/assessment";
import { printExpression } from "../design/expression";
import { formatCount, formatNumber, formatPercent, quote, statePValue } from "../format";
import type { Statistics, ValidationSummary } from "./report";

/** The usual bar for "more than chance". */
const SIGNIFICANT = 0.05;

export function verdictOf(
  assessment: Assessment,
  statistics: Statistics,
  validation: ValidationSummary | null,
): string {
  const { table, rows } = assessment.model;
  const used = `${formatNumber(rows.length, 12)} of ${formatCount(table.rowCount, "row")}.`;
  return `${quality(assessment, statistics, validation)} ${used}`;
}

function quality({ fit, model }: Assessment, statistics: Statistics, validation: ValidationSummary | null): string {
  const { rSquared, residualSd, rmse, fPValue, degreesOfFreedom } = statistics;
  const target = quote(printExpression(model.formula.target));
  if (rSquared === null) return `${target} is the same in every row, so there is nothing to explain.`;
  if (fit.reached?.perfect) {
    return degreesOfFreedom
      ? `Fits ${target} exactly.`
      : `Fits ${target} exactly, as any model with this many terms would.`;
  }

  const variation = model.design.basis.intercept ? `the variation in ${target}` : `the size of ${target} (uncentred)`;
  const chance = fPValue !== null && fPValue > SIGNIFICANT ? `, which chance could do (${statePValue(fPValue)})` : "";
  const share =
    rSquared < 0
      ? `Does worse than the mean of ${target}`
      : `Explains ${formatPercent(rSquared)} of ${variation}${chance}`;
  // With weights the figures are for a row of weight 1, which may be like no real row.
  const typical = (error: number | null): string =>
    formatNumber(error === null ? null : error * Math.sqrt(model.rows.length / model.moments.totalWeight), 3);
  const error =
    fit.lambda > 0 && validation ? `${typical(validation.rmse)} on held-out rows` : typical(residualSd ?? rmse);
  return `${share}. Typical error ${error}.`;
}
