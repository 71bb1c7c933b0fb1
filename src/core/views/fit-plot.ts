import { evaluateRows } from "../assess/residual-tile";
import { SAMPLE_ROWS } from "../assess/sample";
import { Cells } from "../design/cells";
import { columnsIn, printExpression, type Expression } from "../design/expression";
import { predict } from "../model/predict";
import { makePredictor, type Predictor } from "../model/predictor";
import type { Assessment } from "../pipeline/assessment";
import type { Model } from "../pipeline/model";
import { sampleOf } from "../random";
import type { Axis, Band, FitPlot } from "../report/views";
import { requireColumn } from "../table/names";
import { curvePoints, whatIfTable } from "./what-if";

export function fitPlot(assessment: Assessment): FitPlot {
  const { model, fit } = assessment;
  const rows = plottedRows(assessment);
  // Intervals are drawn only round a curve, and making them is not free.
  const predictor =
    curveColumn(model) === null ? barePredictor(model, fit.solution.weights) : makePredictor(assessment);
  return plotOf(model, predictor, rows);
}

/** A sample of the rows in use, and the extreme ones. */
export function plottedRows({ model, extremes }: Assessment): Int32Array {
  return Int32Array.from(new Set([...sampleOf(model.rows, SAMPLE_ROWS), ...extremes.map(({ row }) => row)])).sort();
}

export function barePredictor({ design: { basis } }: Model, weights: Float64Array): Predictor {
  return { basis, weights: [...weights], inputs: [], interval: { unavailable: "" }, dependency: null };
}

export function plotOf(model: Model, predictor: Predictor, rows: Int32Array): FitPlot {
  const { table, design, formula } = model;
  const target = axisOf(model, formula.target);
  const column = curveColumn(model);
  const common = { rows: [...rows], total: model.rows.length };
  if (column === null) {
    const { actual, predicted } = evaluateRows(
      { design, weights: Float64Array.from(predictor.weights), hat: null },
      rows,
    );
    const [xAxis, yAxis] = ["Actual", "Predicted"].map((kind) => ({ ...target, label: `${kind} ${target.label}` }));
    return { ...common, xAxis, yAxis, x: [...actual], y: [...predicted], curve: null };
  }
  const cells = new Cells(table, rows);
  const x = [...cells.column(requireColumn(table, column))];
  return {
    ...common,
    xAxis: axisOf(model, { kind: "column", name: column }),
    yAxis: target,
    x,
    y: [...cells.evaluate(formula.target)],
    curve: curveOver(model, predictor, column, curvePoints(x)),
  };
}

/** The prediction as one column moves over `points`, with the others at their typical values. */
export function curveOver(
  model: Model,
  predictor: Predictor,
  column: string,
  points: number[],
): NonNullable<FitPlot["curve"]> {
  const table = whatIfTable(model, points.length, new Map([[column, points]]));
  const { values, confidence, prediction, rows } = predict(model.runner, predictor, table);
  const drawn = [...rows];
  const band = (margins: Float64Array): Band | null =>
    drawn.every((i) => Number.isFinite(margins[i]))
      ? { lower: drawn.map((i) => values[i] - margins[i]), upper: drawn.map((i) => values[i] + margins[i]) }
      : null;
  return {
    x: drawn.map((i) => points[i]),
    y: drawn.map((i) => values[i]),
    confidence: band(confidence),
    // With weights, each row has an interval of its own.
    prediction: predictor.basis.weights === null ? band(prediction) : null,
  };
}

export function axisOf({ table }: Model, expression: Expression): Axis {
  const isDate = expression.kind === "column" && table.columns[requireColumn(table, expression.name)].type === "date";
  return { label: printExpression(expression), isDate };
}

/** The one numeric column that the whole model is a function of, if there is one. */
function curveColumn(model: Model): string | null {
  const { variables, categories } = model.design.basis;
  const columns = new Set(variables.flatMap(({ expression }) => columnsIn(expression)));
  return categories.length === 0 && columns.size === 1 ? [...columns][0] : null;
}
