import type { Finding, FindingCode } from "../findings/finding";
import { Linter } from "../findings/linter";
import { MOST_PLACES } from "../findings/rule";
import { RULES } from "../findings/rules";
import { formatCount, quote } from "../format";
import type { LeftOutCause } from "../report/report";
import { describeCause } from "../report/rows";
import type { Runner } from "../runner";
import { cellText, writtenName } from "../table/locate";
import { findColumn, requireColumn } from "../table/names";
import type { Table } from "../table/table";
import { csvCell } from "./csv";
import { checkColumns } from "./new-data";
import { notesOn, predict, type Predictions } from "./predict";
import type { ModelInput, Predictor } from "./predictor";
import { writeTask } from "./write-rows";

export interface PredictedTable {
  /** The table's rows as UTF-8 CSV, with three more columns. */
  pieces: Uint8Array[];
  /** Why any row's prediction is empty or doubtful. */
  findings: Finding[];
  /** What holds for every row. */
  notes: string[];
}

export function predictTable(runner: Runner, predictor: Predictor, read: Table): PredictedTable {
  const table = withFeatureNames(read, predictor.inputs);
  checkColumns(table, predictor.inputs, "The file to predict");
  const predictions = predict(runner, predictor, table);
  const added = ["prediction", "lower", "upper"].map((name) => unusedName(table, name));
  const names = table.columns.map((_, column) => writtenName(runner, table, column));
  const header = new TextEncoder().encode(`${[...names.map(csvCell), ...added].join()}\n`);
  const input = { table, basis: predictor.basis, values: predictions.values, prediction: predictions.prediction };
  return {
    pieces: [header, ...runner.map(writeTask, input, table.blocks.length)],
    findings: explainPredictions(runner, predictor, table, predictions),
    notes: notesOn(predictor, predictions),
  };
}

const CODES: Partial<Record<LeftOutCause, FindingCode>> = {
  missing: "missing-values",
  "not-a-number": "not-a-number",
  ragged: "ragged-row",
  "out-of-domain": "out-of-domain",
};

function explainPredictions(runner: Runner, predictor: Predictor, table: Table, predictions: Predictions): Finding[] {
  const { selection, unseen, rows } = predictions;
  const linter = new Linter(runner, table, {});
  const noPrediction = (
    code: FindingCode,
    count: number,
    why: string,
    examples: ArrayLike<number>,
    column: number,
  ): void =>
    linter.add(code, {
      severity: "warning",
      message: `No prediction for ${formatCount(count, "row")}, as ${why}.`,
      places: Array.from(examples, (row) => ({ row, column })),
      fixes: [],
    });
  for (const entry of selection.leftOut) {
    const code = CODES[entry.cause];
    if (code && entry.count > 0)
      noPrediction(code, entry.count, describeCause(table, entry), entry.rows, entry.column ?? 0);
  }
  for (const { column: name, rows: strangers } of unseen) {
    const column = requireColumn(table, name);
    const why = `${quote(name)} has a level that the model has never seen, such as ${quote(cellText(runner, table, strangers[0], column))}`;
    noPrediction("extrapolation", strangers.length, why, strangers.subarray(0, MOST_PLACES), column);
  }
  linter.run(RULES.prediction, { table, rows, predictor });

  const columnsInUse = predictor.inputs.map(({ name }) => requireColumn(table, name));
  const aboutReading = RULES.file.filter(({ code }) => !Object.values(CODES).includes(code));
  linter.run(aboutReading, { runner, table, settings: {}, columnsInUse, selection, leaveOut: () => [] });
  // Fixes change the settings of a fitted file, which this is not.
  return linter.findings.map((finding) => ({ ...finding, fixes: [] }));
}

/** With no header the last column is named as a target, but a file of features alone has none. */
function withFeatureNames(table: Table, inputs: ModelInput[]): Table {
  const name = `x${table.columns.length}`;
  const isFeature = table.columns.every(({ named }) => !named) && inputs.some((input) => input.name === name);
  if (!isFeature || findColumn(table, name) !== undefined) return table;
  return { ...table, columns: table.columns.with(-1, { ...table.columns[table.columns.length - 1], name }) };
}

function unusedName(table: Table, name: string): string {
  let candidate = name;
  for (let copy = 2; findColumn(table, candidate) !== undefined; copy++) candidate = `${name}_${copy}`;
  return candidate;
}
