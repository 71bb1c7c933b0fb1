import type { Assessment } from "../pipeline/assessment";
import { printExpression } from "../design/expression";
import { formatCount, formatNumber, formatPercent, quote, statePValue } from "../format";
import { rootMeanSquare } from "../solve/summary";
import type { Statistics, ValidationSummary } from "./report";
import { totalSquares } from "./statistics";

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

  // With weights the figures are for a row of weight 1, which may be like no real row.
  const typical = (error: number | null): string =>
    formatNumber(error === null ? null : error * Math.sqrt(model.rows.length / model.moments.totalWeight), 3);
  const variation = model.design.basis.intercept ? `the variation in ${target}` : `the size of ${target} (uncentred)`;
  // With so few rows any model fits its own, so it is judged on the others.
  if (fit.lambda > 0 && validation && model.rows.length <= model.design.basis.parameters.length) {
    const heldOut =
      1 - (validation.rmse / rootMeanSquare(model.design.basis, totalSquares(model), model.rows.length)) ** 2;
    const share =
      heldOut > 0 ? `explains ${formatPercent(heldOut)} of ${variation}` : `does no better than the mean of ${target}`;
    return `On held-out rows it ${share}. Typical error ${typical(validation.rmse)}.`;
  }

  const chance = fPValue !== null && fPValue > SIGNIFICANT ? `, which chance could do (${statePValue(fPValue)})` : "";
  const share =
    rSquared < 0
      ? `Does worse than the mean of ${target}`
      : `Explains ${formatPercent(rSquared)} of ${variation}${chance}`;
  const error =
    fit.lambda > 0 && validation ? `${typical(validation.rmse)} on held-out rows` : typical(residualSd ?? rmse);
  return `${share}. Typical error ${error}.`;
}
