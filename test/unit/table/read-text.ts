import { RULES } from "../../../src/core/findings/rules";
import { changeSettings } from "../../../src/core/settings";
import { locate } from "../../../src/core/table/locate";
import { readTable } from "../../../src/core/table/read";
import { valueAt } from "../../../src/core/table/rows";
import { inlineRunner } from "../../../src/engine/inline-runner";

export function read(text, settings = {}, blockBytes?) {
  const bytes = typeof text === "string" ? new TextEncoder().encode(text) : text;
  return readTable(inlineRunner, { bytes }, settings, blockBytes);
}

/** Each column's cells by its name, with a category's as their text. */
export function columnsOf(table) {
  const cell = (row, column) => {
    const value = valueAt(table, row, column);
    return table.columns[column].levels[value] ?? value;
  };
  const cells = (column) => Array.from({ length: table.rowCount }, (_, row) => cell(row, column));
  return Object.fromEntries(table.columns.map(({ name }, column) => [name, cells(column)]));
}

/** What the file rules say when every column is in use. */
export function findingsOf(text, settings = {}) {
  const table = read(text, settings);
  const losses = table.columns.map(({ missingCount, unreadableCount }, column) => ({
    column,
    missing: missingCount,
    unreadable: unreadableCount,
    recoverable: missingCount,
  }));
  const context = {
    runner: inlineRunner,
    table,
    settings,
    columnsInUse: [...table.columns.keys()],
    selection: { rows: new Int32Array(), losses, leftOut: [] },
    leaveOut: () => [{ title: "Leave out", safe: false, change: {} }],
  };
  return RULES.file.flatMap(({ code, check }) =>
    check(context).map((problem) => ({ code, ...problem, ...locate(inlineRunner, table, problem.places[0]) })),
  );
}

/** The text and the settings after a fix. */
export function applyFix(text, fix) {
  if (fix.change) return [text, changeSettings({}, fix.change)];
  const lines = text.split(/(?<=\n)/);
  const offset = (line, column) => lines.slice(0, line - 1).join("").length + column - 1;
  const apply = (edited, { location: at, text: written }) =>
    edited.slice(0, offset(at.line, at.column)) + written + edited.slice(offset(at.endLine, at.endColumn));
  return [fix.edits.reduceRight(apply, text), {}];
}
