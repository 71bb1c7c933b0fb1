// The cells that a column's format is judged on: first the top rows, then, where there is doubt, the whole table.
import type { SourceReader } from "../runner";
import { cellText } from "./locate";
import { recordOf, rowsHolding, valueAt } from "./rows";
import { trimCell, type TextRecord } from "./split";
import type { Witness } from "./survey";
import { UNREADABLE, type Column, type Table } from "./table";

/** A wide table is judged on fewer rows, to keep to about this many cells. */
const CELL_BUDGET = 10_000;
const LEAST_ROWS = 4;
const TOP_ROWS = 24;
const SPREAD_ROWS = 200;

export function topWitnesses(rows: TextRecord[], width: number): Witness[][] {
  const sample = rows.slice(0, rowBudget(TOP_ROWS, width));
  return Array.from({ length: width }, (_, column) =>
    sample.map((record) => ({ text: trimCell(record.cell(column)), weight: 1 })),
  );
}

/** Whether the rest of the table may overturn what its top rows said about a column. */
export function isInDoubt(column: Column, wasBlank: boolean): boolean {
  if (column.type === "empty") return false;
  const mayBeNumbers = column.type === "text" || column.levels.some((level) => /^\W{0,2}\d/.test(level));
  return wasBlank || mayBeNumbers || column.unreadableCount > 0 || column.ambiguity !== null;
}

/** For each column, cells from rows spread over the table, and its unreadable cells in their true proportion. */
export function spreadWitnesses(reader: SourceReader, table: Table, columns: number[]): Witness[][] {
  const budget = rowBudget(SPREAD_ROWS, columns.length);
  const rows = spread([...Array(Math.min(budget, table.rowCount)).keys()], table.rowCount);
  const records = rows.map((row) => recordOf(reader, table, row));
  return columns.map((column) => {
    const { missingCount, unreadableCount } = table.columns[column];
    const readableCount = table.rowCount - table.raggedCount - missingCount - unreadableCount;
    let readable = records.flatMap((record, index) =>
      Number.isFinite(valueAt(table, rows[index], column)) ? [trimCell(record.cell(column))] : [],
    );
    if (readable.length === 0 && readableCount > 0) {
      readable = [cellText(reader, table, rowsHolding(table, column, table.columns[column].max, 1)[0] ?? 0, column)];
    }
    const badRows = unreadableCount > 0 ? rowsHolding(table, column, UNREADABLE, budget) : [];
    const unreadable = badRows.map((row) => cellText(reader, table, row, column));
    return [...weigh(readable, readableCount), ...weigh(unreadable, unreadableCount)];
  });
}

function rowBudget(most: number, columnCount: number): number {
  return Math.max(LEAST_ROWS, Math.min(most, Math.floor(CELL_BUDGET / columnCount)));
}

/** From the first row to the last, evenly. */
function spread(steps: number[], rowCount: number): number[] {
  return steps.map((step) => Math.round((step * (rowCount - 1)) / Math.max(1, steps.length - 1)));
}

function weigh(texts: string[], total: number): Witness[] {
  return texts.map((text) => ({ text, weight: total / texts.length }));
}
