// What the Data tab and the hovers say about a table.
import type { CellFormat } from "../../kernels/scan-rows";
import type { ColumnProfile, DataView } from "../report/views";
import type { SourceReader } from "../runner";
import { cellsOf, recordOf } from "./rows";
import type { Table } from "./table";

const PAGE_COLUMNS = 50;
const FIRST_ROWS = 10;
const MOST_SKIPPED = 50;
const LONGEST_CELL = 200;
const BINS = 16;
const COMMONEST_LEVELS = 5;

export function dataView(reader: SourceReader, table: Table, firstColumn: number): DataView {
  const first = Math.max(0, Math.min(firstColumn, table.columns.length - 1));
  const page = [...table.columns.keys()].slice(first, first + PAGE_COLUMNS);
  const writtenWith = (mark: string): number => table.columns.filter(({ readAs }) => readAs === mark).length;
  return {
    delimiter: table.delimiter,
    decimal: writtenWith("decimal-comma") > writtenWith("decimal-point") ? "," : ".",
    headerLine: table.header?.line ?? null,
    skipped: table.skipped.slice(0, MOST_SKIPPED),
    rowCount: table.rowCount,
    columnCount: table.columns.length,
    firstColumn: first,
    columns: page.map((column) => profileColumn(table, column)),
    firstRows: Array.from({ length: Math.min(FIRST_ROWS, table.rowCount) }, (_, row) => {
      const record = recordOf(reader, table, row);
      return { row, line: record.line, cells: page.map((column) => record.cell(column).slice(0, LONGEST_CELL)) };
    }),
  };
}

export function profileColumn(table: Table, column: number): ColumnProfile {
  const { name, type, readAs, format, missingCount, unreadableCount, levels, min } = table.columns[column];
  const hasSpread = (type === "number" || type === "date") && Number.isFinite(min);
  return {
    name,
    type,
    readAs,
    format: describeFormat(format, readAs),
    missing: missingCount,
    unreadable: unreadableCount,
    spread: hasSpread ? spreadOf(table, column) : null,
    levels: levels.length > 0 ? { count: levels.length, commonest: commonestLevels(table, column) } : null,
  };
}

/** The rows of each of a category's levels. */
export function countLevels(table: Table, column: number): number[] {
  return countBins(table, column, table.columns[column].levels.length, (level) => level);
}

function commonestLevels(table: Table, column: number): { level: string; rows: number }[] {
  const { levels } = table.columns[column];
  const counted = countLevels(table, column).map((rows, index) => ({ level: levels[index], rows }));
  return counted.sort((a, b) => b.rows - a.rows).slice(0, COMMONEST_LEVELS);
}

function spreadOf(table: Table, column: number): NonNullable<ColumnProfile["spread"]> {
  const { min, max, sum } = table.columns[column];
  // Dividing first keeps the width finite for values near the largest double.
  const width = max / BINS - min / BINS;
  const bins = width > 0 ? BINS : 1;
  const counts = countBins(table, column, bins, (value) =>
    Math.min(bins - 1, Math.floor(value / width - min / width) || 0),
  );
  const edges = Array.from({ length: bins + 1 }, (_, edge) => min * (1 - edge / bins) + max * (edge / bins));
  const mean = Math.max(min, Math.min(max, sum / counts.reduce((total, count) => total + count) || 0));
  return { min, max, mean, histogram: { edges, counts } };
}

function countBins(table: Table, column: number, bins: number, binOf: (value: number) => number): number[] {
  const counts = new Array<number>(bins).fill(0);
  for (const block of table.blocks) {
    const cells = cellsOf(block, column);
    for (let row = 0; row < cells.length; row++) if (Number.isFinite(cells[row])) counts[binOf(cells[row])]++;
  }
  return counts;
}

export const ORDER_NAMES = { dmy: "day first", mdy: "month first", ymd: "year first" } as const;

function describeFormat(format: CellFormat, readAs: string): string | null {
  if (format.kind === "clock") return "times, in hours";
  if (format.kind === "date") return readAs === "date" ? null : ORDER_NAMES[format.order];
  if (format.kind !== "number") return null;
  const parts = [
    readAs === "decimal-comma" && "decimal commas",
    format.grouped && `thousands ${format.decimal === "." ? "commas" : "points"}`,
    format.unit !== "" && `in ${format.unit}`,
  ];
  return parts.filter(Boolean).join(", ") || null;
}
