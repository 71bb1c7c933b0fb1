import { allRows, range, shareableBuffer } from "../arrays";
import { evaluateRows, type Fitted, type RowResults } from "../assess/residual-tile";
import { featureExpressions } from "../design/basis";
import { Cells } from "../design/cells";
import { bindBasis, splitRows, type Part } from "../design/design";
import { evaluate, printExpression } from "../design/expression";
import { levelsOfRows } from "../design/levels";
import { selectRows, type Selection } from "../design/selection";
import { quote } from "../format";
import type { Runner, Task } from "../runner";
import { zeros } from "../solve/matrix";
import { invert } from "../solve/triangular";
import { findColumn } from "../table/names";
import type { Table } from "../table/table";
import { inverseOf } from "./inverse";
import type { Interval, Predictor } from "./predictor";

/** Arrays run over all of the table's rows, with NaN where there is no value. They are in the model's units. */
export interface Predictions {
  values: Float64Array;
  /** Half the width of the 95% interval for the mean, and of the one for a new row. */
  confidence: Float64Array;
  prediction: Float64Array;
  /** Why there are no intervals at all. */
  withoutInterval: string | null;
  /** The rows with every cell that is needed. */
  selection: Selection;
  /** Those of them that have a level which the model has never seen. */
  unseen: { column: string; rows: Int32Array }[];
  /** The rows that were predicted. */
  rows: Int32Array;
}

export function predict(runner: Runner, { basis, weights, interval }: Predictor, table: Table): Predictions {
  const selection = selectRows(table, { expressions: featureExpressions(basis), weights: null, excluded: [] });
  let { rows } = selection;
  const unseen = basis.categories.flatMap((category) => {
    const levels = levelsOfRows(table, category, rows);
    if (!levels.includes(-1)) return [];
    const strangers = rows.filter((_, i) => levels[i] < 0);
    rows = rows.filter((_, i) => levels[i] >= 0);
    return { column: category.column, rows: strangers };
  });

  const known = "unavailable" in interval ? null : interval;
  const design = bindBasis(basis, table, null);
  const fitted: Fitted = {
    design,
    weights: Float64Array.from(weights),
    hat: known && hatOf(known),
    withoutTarget: true,
  };
  const parts = splitRows(design, rows);
  const weightOf = rowWeights(table, basis.weights);
  const [values, confidence, prediction] = range(0, 3).map(() =>
    new Float64Array(shareableBuffer(table.rowCount * 8)).fill(NaN),
  );
  runner.map(predictTask, { fitted, parts }, parts.length).forEach(({ predicted, leverage }, part) => {
    const own = parts[part].rows;
    for (let i = 0; i < own.length; i++) {
      values[own[i]] = predicted[i];
      if (!known) continue;
      confidence[own[i]] = known.critical * known.sd * Math.sqrt(leverage[i]);
      prediction[own[i]] = known.critical * known.sd * Math.sqrt(leverage[i] + 1 / (weightOf?.(own[i]) ?? NaN));
    }
  });
  const needsWeights = `There is no interval, as a row's error depends on its weight, ${quote(basis.weights ?? "")}.`;
  const withoutInterval = "unavailable" in interval ? interval.unavailable : weightOf ? null : needsWeights;
  return { values, confidence, prediction, withoutInterval, selection, unseen, rows };
}

export const predictTask: Task<{ fitted: Fitted; parts: Part[] }, Pick<RowResults, "predicted" | "leverage">> = {
  name: "Predicting",
  run({ fitted, parts }, index) {
    const { predicted, leverage } = evaluateRows(fitted, parts[index].rows, parts[index].terms);
    return { predicted, leverage };
  },
};

export interface Bounds {
  prediction: Float64Array;
  lower: Float64Array;
  upper: Float64Array;
}

/** Rows `from` to `to` − 1 with their prediction intervals, in the target column's own units where that can be. */
export function inOwnUnits(
  { basis }: Pick<Predictor, "basis">,
  { values, prediction: margins }: Pick<Predictions, "values" | "prediction">,
  from: number = 0,
  to: number = values.length,
): Bounds {
  const inverse = inverseOf(basis.target.expression);
  const [lower, prediction, upper] = [-1, 0, 1].map((side) => {
    const bound = values.slice(from, to).map((value, i) => (side === 0 ? value : value + side * margins[from + i]));
    return inverse ? evaluate(inverse, (_, into) => into.set(bound), new Float64Array(bound.length)) : bound;
  });
  for (let i = 0; i < prediction.length; i++) {
    if (lower[i] > upper[i]) [lower[i], upper[i]] = [upper[i], lower[i]];
    // As with 1 / y across zero, where the interval is not one piece.
    if (!(lower[i] <= prediction[i] && prediction[i] <= upper[i])) lower[i] = upper[i] = NaN;
  }
  return { prediction, lower, upper };
}

/** What the reader of any of these predictions should know. */
export function notesOn({ basis }: Predictor, { withoutInterval }: Predictions): string[] {
  const { expression } = basis.target;
  const stuck = `Predictions are of ${quote(printExpression(expression))}, which cannot be turned back into one column.`;
  return [...(withoutInterval ? [withoutInterval] : []), ...(inverseOf(expression) ? [] : [stuck])];
}

function hatOf({ terms, factor }: Interval): Fitted["hat"] {
  const r = zeros(terms.length, terms.length);
  factor.forEach((column, j) => r.data.set(column, j * r.rows));
  return { kept: terms, r, inverse: invert(r) };
}

/** Null when the model has weights and this table does not. */
function rowWeights(table: Table, name: string | null): ((row: number) => number) | null {
  if (name === null) return () => 1;
  const column = findColumn(table, name);
  if (column === undefined || table.columns[column].type !== "number") return null;
  const weights = new Cells(table, allRows(table.rowCount)).column(column);
  return (row) => (weights[row] > 0 && weights[row] < Infinity ? weights[row] : NaN);
}
