// Finds the rows that hold totals or notes, which shows only once the whole table has been read.
import type { SourceReader } from "../runner";
import { findColumn } from "./names";
import { kindOfCell } from "./parse-cell";
import { cellsOf, recordOf, rowsHolding, valueAt } from "./rows";
import { isExportDetail, summaryLabel } from "./spellings";
import type { TextRecord } from "./split";
import { RAGGED, UNREADABLE, type SkipReason, type Table } from "./table";

/** A footer is at most this many rows, and a label stands in one of this many columns. */
const FOOTER_ROWS = 30;
const LABEL_COLUMNS = 8;
/** With fewer rows, a last row may be the sum of the others by chance: 1, 2, 3. */
const ROWS_FOR_BARE_TOTAL = 6;
/** Totals are often rounded, or summed before rounding. */
const TOTAL_TOLERANCE = 0.005;
const BARE_TOTAL_TOLERANCE = 1e-6;
const MOST_SUBTOTALS = 1000;
/** Each row that is set aside is listed, so a longer second table is only reported, as cells that are not numbers. */
const MOST_SECOND_ROWS = 50_000;

export function findNonData(reader: SourceReader, table: Table): Map<TextRecord, SkipReason> {
  const numeric = table.columns.flatMap(({ type }, column) => (type === "number" ? [column] : []));
  const found = new Map<number, SkipReason>();
  const second = findSecondTable(reader, table, numeric);
  if (second !== undefined) {
    for (let row = second; row < table.rowCount; row++) found.set(row, "second table");
  } else if (numeric.length > 0) {
    findSubtotals(reader, table, numeric, found);
    findFooter(reader, table, numeric, found);
  }
  return new Map([...found].map(([row, reason]) => [recordOf(reader, table, row), reason]));
}

/** The row where another table begins: after an empty line, other names over every column of numbers. */
function findSecondTable(reader: SourceReader, table: Table, numeric: number[]): number | undefined {
  const { header, columns, rowCount } = table;
  const judged = numeric.slice(0, LABEL_COLUMNS);
  if (!header || judged.length < 2 || judged.some((column) => columns[column].unreadableCount === 0)) return undefined;
  return rowsHolding(table, judged[0], UNREADABLE, FOOTER_ROWS).find((row) => {
    if (row < 2 || row > rowCount - 3 || rowCount - row > MOST_SECOND_ROWS) return false;
    const record = recordOf(reader, table, row);
    const isName = (column: number): boolean =>
      /^\D/.test(record.cell(column)) && valueAt(table, row, column) === UNREADABLE;
    const isRenamed = judged.some((column) => findColumn(table, record.cell(column)) !== column);
    const above = recordOf(reader, table, row - 1);
    return judged.every(isName) && isRenamed && above.end < record.offset && hasNumbers(table, judged, row + 1);
  });
}

/** Works up from the last row. A row that is neither plainly data nor a footer goes with what is above it. */
function findFooter(reader: SourceReader, table: Table, numeric: number[], found: Map<number, SkipReason>): void {
  const first = Math.max(1, table.rowCount - FOOTER_ROWS);
  let pending: number[] = [];
  for (let row = table.rowCount - 1; row >= first; row--) {
    const record = recordOf(reader, table, row);
    const labels = record.cells(LABEL_COLUMNS).map(summaryLabel);
    const column = labels.findIndex((label) => label !== undefined);
    const isLabelled = column >= 0 && isAlone(table, row, column);
    const afterGap = recordOf(reader, table, row - 1).end < record.offset;
    const totals = (): boolean => sumsTheRest(table, numeric, row, [row, ...pending, ...found.keys()], isLabelled);

    let reason = found.get(row);
    if (isLabelled && (labels[column] === "total" || afterGap || table.columns[column].type === "number"))
      reason = "totals";
    else if (isNote(table, row, record, afterGap)) reason = "note";
    else if (!reason && (isLabelled || mayBeBareTotal(table, numeric, row, record)) && totals()) reason = "totals";

    if (reason) {
      for (const below of pending) found.set(below, reason);
      found.set(row, reason);
      pending = [];
    } else if (isLabelled || valueAt(table, row, 0) === RAGGED || !hasNumbers(table, numeric, row)) pending.push(row);
    else break;
    if (!reason && isLabelled && found.get(row + 1) === "totals") found.set(row, "totals");
  }
}

/** Rows labelled as totals anywhere, which equal the sum of the rows since the last one or of all the others. */
function findSubtotals(reader: SourceReader, table: Table, numeric: number[], found: Map<number, SkipReason>): void {
  const candidates = table.columns.slice(0, LABEL_COLUMNS).flatMap(({ levels, unreadableCount }, column) => {
    const labelled = levels.flatMap((text, level) => (summaryLabel(text) === "total" ? [level] : []));
    const rows = labelled
      .slice(0, MOST_SUBTOTALS)
      .flatMap((level) => rowsHolding(table, column, level, MOST_SUBTOTALS));
    const unreadable = unreadableCount > 0 ? rowsHolding(table, column, UNREADABLE, FOOTER_ROWS) : [];
    return [
      ...rows,
      ...unreadable.filter((row) => summaryLabel(recordOf(reader, table, row).cell(column)) === "total"),
    ];
  });
  if (candidates.length >= MOST_SUBTOTALS) return;
  const judged = numeric.slice(0, LABEL_COLUMNS);
  let from = 0;
  for (const row of new Set(candidates.sort((a, b) => a - b))) {
    const sumsRun = row - from > 1 && mostAgree(table, judged, row, (column) => [sumOfRows(table, column, from, row)]);
    if (sumsRun || sumsTheRest(table, judged, row, candidates, true)) found.set(row, "totals");
    from = row + 1;
  }
}

function isNote(table: Table, row: number, record: TextRecord, afterGap: boolean): boolean {
  const cells = record.cells(LABEL_COLUMNS).filter((cell) => cell !== "");
  // `(3 rows)` is no negative amount.
  if (cells.length === 0 || (kindOfCell(cells[0]) !== "text" && !/^\(\d+ [a-z]{3}/.test(cells[0]))) return false;
  const isRagged = valueAt(table, row, 0) === RAGGED;
  const readsAsNote = isExportDetail(cells[0]) || /^[*†(©[]|: |(\S+ ){4}/.test(cells[0]);
  if (cells.length === 1)
    return readsAsNote || afterGap || isRagged || (cells[0].includes(" ") && valueAt(table, row, 0) === UNREADABLE);
  if (readsAsNote && afterGap && valueAt(table, row, 0) === UNREADABLE) return true;
  const allWords = cells.every((cell) => kindOfCell(cell) === "text");
  return isRagged
    ? readsAsNote || afterGap
    : allWords && (readsAsNote || afterGap) && record.cell(0) !== "" && cells.length <= 2;
}

/** A label that other rows share is a category. */
function isAlone(table: Table, row: number, column: number): boolean {
  const value = valueAt(table, row, column);
  const isLevel = table.columns[column]?.type === "category" && Number.isFinite(value);
  return column < table.columns.length && (!isLevel || rowsHolding(table, column, value, 2).length === 1);
}

function mayBeBareTotal(table: Table, numeric: number[], row: number, record: TextRecord): boolean {
  if (record.cell(0).trim() === "") return row > 2;
  const filled = numeric.filter((column) => Math.abs(valueAt(table, row, column)) > 1);
  return row >= ROWS_FOR_BARE_TOTAL && filled.length > 1;
}

function hasNumbers(table: Table, numeric: number[], row: number): boolean {
  return numeric.some((column) => Number.isFinite(valueAt(table, row, column)));
}

/** Whether a row holds the sums of the rows that are not set aside; with a label, their means will do. */
function sumsTheRest(table: Table, numeric: number[], row: number, aside: number[], isLabelled: boolean): boolean {
  const judged = numeric.slice(0, LABEL_COLUMNS);
  const rows = [...new Set(aside)];
  const expected = (column: number): number[] => {
    const { sum, missingCount, unreadableCount } = table.columns[column];
    const values = rows.map((other) => valueAt(table, other, column)).filter(Number.isFinite);
    const total = values.reduce((rest, value) => rest - value, sum);
    const count = table.rowCount - table.raggedCount - missingCount - unreadableCount - values.length;
    return isLabelled ? [total, total / count] : [total];
  };
  return mostAgree(table, judged, row, expected, isLabelled);
}

/** With a label, half of the columns are enough. Without one, all must agree closely. */
function mostAgree(
  table: Table,
  numeric: number[],
  row: number,
  expected: (column: number) => number[],
  isLabelled: boolean = true,
): boolean {
  const filled = numeric.filter(
    (column) => Number.isFinite(valueAt(table, row, column)) && valueAt(table, row, column) !== 0,
  );
  const tolerance = isLabelled ? TOTAL_TOLERANCE : BARE_TOTAL_TOLERANCE;
  const agreeing = filled.filter((column) => {
    const value = valueAt(table, row, column);
    return expected(column).some((total) => Math.abs(total - value) <= tolerance * Math.abs(value));
  });
  return agreeing.length > 0 && agreeing.length >= filled.length / (isLabelled ? 2 : 1);
}

function sumOfRows(table: Table, column: number, from: number, to: number): number {
  let sum = 0;
  for (const block of table.blocks) {
    const cells = cellsOf(block, column).subarray(Math.max(0, from - block.firstRow), Math.max(0, to - block.firstRow));
    for (const value of cells) if (Number.isFinite(value)) sum += value;
  }
  return sum;
}
