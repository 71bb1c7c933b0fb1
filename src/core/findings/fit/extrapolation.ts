import { sum } from "../../arrays";
import { evaluateRows } from "../../assess/residual-tile";
import { bindBasis } from "../../design/design";
import { formatCount, formatValue, quote } from "../../format";
import type { Predictor } from "../../model/predictor";
import { Cells, inStretches } from "../../design/cells";
import { requireColumn } from "../../table/names";
import type { Table } from "../../table/table";
import { MOST_PLACES, type Problem, type Rule } from "../rule";

/** `rows` are those of `table` that get a prediction. */
export interface PredictionContext {
  table: Table;
  rows: Int32Array;
  predictor: Predictor;
}

export const extrapolation: Rule<PredictionContext> = {
  code: "extrapolation",
  explanation: {
    finds:
      "A prediction for a value outside the range that the model was fitted on, or for a combination of values that never occurred there.",
    matters:
      "Nothing in the data says that the pattern goes on there, and the interval assumes that it does. Powers go wrong fastest.",
    remedy: "Treat the prediction as a guess, or fit on rows that cover the range.",
  },

  check: (context) => [...outOfRange(context), ...unlikeTheRest(context)],
};

function outOfRange({ table, rows, predictor }: PredictionContext): Problem[] {
  return predictor.inputs.flatMap((input) => {
    const column = requireColumn(table, input.name);
    const { range } = input;
    if (!range || (table.columns[column].min >= range.min && table.columns[column].max <= range.max)) return [];
    const outside: { row: number; value: number }[] = [];
    let count = 0;
    inStretches(rows, (stretch) => {
      new Cells(table, stretch).column(column).forEach((value, i) => {
        if ((value < range.min || value > range.max) && count++ < MOST_PLACES) outside.push({ row: stretch[i], value });
      });
    });
    if (count === 0) return [];
    const shown = (value: number): string => formatValue(value, input.type === "date");
    const message =
      `${quote(input.name)} is ${shown(outside[0].value)}, outside the range that the model was fitted on ` +
      `(${shown(range.min)} to ${shown(range.max)})${count > 1 ? `; ${formatCount(count, "row")} are outside it` : ""}.`;
    return { severity: "warning", message, places: outside.map(({ row }) => ({ row, column })), fixes: [] };
  });
}

/** As a share of the weights' total size. The terms are about 1, and a true dependency holds far more closely. */
const DEPENDENCY_TOLERANCE = 1e-6;

function unlikeTheRest({ table, rows, predictor: { basis, dependency } }: PredictionContext): Problem[] {
  if (!dependency || rows.length === 0) return [];
  const design = bindBasis({ ...basis, target: { ...basis.target, centre: 0, unit: 1 } }, table, null);
  const { predicted } = evaluateRows(
    { design, weights: Float64Array.from(dependency), hat: null, withoutTarget: true },
    rows,
  );
  const bound = DEPENDENCY_TOLERANCE * sum(dependency.map(Math.abs));
  const unlike = rows.filter((_, i) => Math.abs(predicted[i]) > bound);
  if (unlike.length === 0) return [];
  const message =
    `In ${formatCount(unlike.length, "row")} the values do not go together as they did in every fitted row, where XᵀX ` +
    "was singular. The data cannot say what happens then, so the prediction is a guess.";
  return [
    {
      severity: "warning",
      message,
      places: Array.from(unlike.subarray(0, MOST_PLACES), (row) => ({ row, column: 0 })),
      fixes: [],
    },
  ];
}
