import { finiteOrNull } from "../arrays";
import { levelName } from "../design/levels";
import { extrapolation } from "../findings/fit/extrapolation";
import { formatValue, quote } from "../format";
import { predictedName } from "../model/inverse";
import { inOwnUnits, notesOn, predict } from "../model/predict";
import { makePredictor } from "../model/predictor";
import type { Assessment } from "../pipeline/assessment";
import { describeCause } from "../report/rows";
import type { PredictView } from "../report/views";
import { requireColumn } from "../table/names";
import { parseCell } from "../table/parse-cell";
import type { Column } from "../table/table";
import { typicalValues, whatIfTable } from "./what-if";

export function predictView(assessment: Assessment, typed: { name: string; value: string }[]): PredictView {
  const { model } = assessment;
  const predictor = makePredictor(assessment);
  const { basis } = predictor;
  const texts = new Map(typed.map(({ name, value }) => [name, value]));
  const ranges = new Map(predictor.inputs.map(({ name, range }) => [name, range]));
  const levels = new Map(basis.categories.map((category) => [category.column, category.levels]));
  const entries = [...typicalValues(model)].map(([name, typical]) => {
    const column = model.table.columns[requireColumn(model.table, name)];
    const usual = writeCell(column, typical);
    const text = texts.get(name) ?? usual;
    return { name, column, text, value: text === usual ? typical : parseCell(column, text) };
  });

  const table = whatIfTable(model, 1, new Map(entries.map(({ name, value }) => [name, [value]])));
  const predictions = predict(model.runner, predictor, table);
  const { prediction, lower, upper } = inOwnUnits(predictor, predictions);
  const causes = [
    ...predictions.selection.leftOut.flatMap((entry) => {
      const isStranger = entry.cause === "not-a-number" && table.columns[entry.column ?? 0].type === "category";
      const unseen = isStranger ? neverSeen(table.columns[entry.column ?? 0].name) : null;
      return entry.count > 0 ? (unseen ?? describeCause(table, entry)) : [];
    }),
    ...predictions.unseen.map(({ column }) => neverSeen(column)),
  ];
  return {
    target: predictedName(basis.target.expression),
    inputs: entries.map(({ name, column: { type }, text }) => {
      const range = ranges.get(name);
      const shown = (value: number): string => formatValue(value, type === "date");
      return {
        name,
        type,
        value: text,
        levels: levels.get(name) ?? [],
        range: range ? `${shown(range.min)} to ${shown(range.max)}` : null,
      };
    }),
    prediction: finiteOrNull(prediction[0]),
    lower: finiteOrNull(lower[0]),
    upper: finiteOrNull(upper[0]),
    notes: [
      ...causes.map((cause) => ({ severity: "error" as const, message: `No prediction, as ${cause}.` })),
      ...extrapolation
        .check({ table, rows: predictions.rows, predictor })
        .map(({ severity, message }) => ({ severity, message })),
      ...notesOn(predictor, predictions).map((message) => ({ severity: "info" as const, message })),
    ],
  };
}

function neverSeen(name: string): string {
  return `the model has never seen this level of ${quote(name)}`;
}

/** Text that reads back as the value, in this column. */
function writeCell(column: Column, value: number): string {
  if (column.type !== "number") return levelName(column, value);
  const text = String(Number.isInteger(value) ? value : Number(value.toPrecision(12)));
  return column.readAs === "decimal-comma" ? text.replace(".", ",") : text;
}
