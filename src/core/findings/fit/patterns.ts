// What the rules about the shape of the residuals have in common.
import type { ResidualSample } from "../../assess/sample";
import { Cells } from "../../design/cells";
import { columnsIn, printExpression } from "../../design/expression";
import { quote } from "../../format";
import { sharesOf } from "../../report/statistics";
import { requireColumn } from "../../table/names";
import type { FitContext } from "../rule";

/** With fewer, the residuals show no pattern that chance could not make. */
const LEAST_DEGREES_OF_FREEDOM = 3;
/** Below this share of the variation, the residuals are the rounding of the file's own digits. */
const ROUNDING_SHARE = 1e-24;

/** Whether the residuals are those of a least-squares fit, and have something to say. */
export function residualsAreTelling({ fit, assessment, found, settings }: FitContext): boolean {
  return (
    fit.reached !== null &&
    assessment.errorScale.degreesOfFreedom >= LEAST_DEGREES_OF_FREEDOM &&
    sharesOf(assessment).unexplained > ROUNDING_SHARE &&
    !found.has("binary-target") &&
    !found.has("target-leak") &&
    // Stand-ins make outliers and curves of their own, unless the user has said that they are real values.
    (!found.has("sentinel-value") || Boolean(settings.silence?.includes("sentinel-value")))
  );
}

/** Something that the residuals may depend on: one of the basis's variables, or with no `variable` the prediction. */
export interface Axis {
  variable?: number;
  label: string;
  column: number;
  /** For the sample's rows. */
  values(into?: Float64Array): Float64Array;
}

export function axesOf({ model, table }: FitContext, sample: ResidualSample): Axis[] {
  const { variables, categories } = model.design.basis;
  const cells = new Cells(table, sample.rows);
  const axes = variables.map(({ expression }, variable): Axis => ({
    variable,
    label: quote(printExpression(expression)),
    column: requireColumn(table, columnsIn(expression)[0]),
    values: (into) => cells.evaluate(expression, into),
  }));
  if (variables.length === 1 && categories.length === 0) return axes;
  const predictions = (into: Float64Array = new Float64Array(sample.rows.length)): Float64Array => {
    into.set(sample.predicted);
    return into;
  };
  return [...axes, { label: "the prediction", column: model.targetColumn, values: predictions }];
}
