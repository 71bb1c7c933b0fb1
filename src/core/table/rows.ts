// The way back from a row to its text, and from a kind of cell to its rows.
import { InputError } from "../errors";
import { sizeOf, type SourceReader } from "../runner";
import { splitRecords, type TextRecord } from "./split";
import type { Block, Position, Table } from "./table";

/** The rows from one of a block's marks to the next. */
export interface RowRun {
  firstRow: number;
  records: TextRecord[];
}

/** A report visits a few dozen places. */
const CACHED_RUNS = 64;
const headers = new WeakMap<Table, TextRecord>();
const caches = new WeakMap<Table, Map<number, RowRun>>();

export function recordOf(reader: SourceReader, table: Table, row: number): TextRecord {
  const block = blockOf(table, row);
  const mark = lastAtMost(block.marks.length / 3, (index) => block.firstRow + block.marks[3 * index], row);
  const { firstRow, records } = cachedRun(reader, table, block, mark);
  return records[row - firstRow];
}

/** The last row that starts at or before a line or an offset. */
export function rowAt(
  reader: SourceReader,
  table: Table,
  key: keyof Position,
  target: number,
): { row: number; record: TextRecord } | undefined {
  const block = table.blocks.findLast((candidate) => markPosition(candidate, 0)[key] <= target);
  if (!block) return undefined;
  const mark = lastAtMost(block.marks.length / 3, (index) => markPosition(block, index)[key], target);
  const { firstRow, records } = cachedRun(reader, table, block, mark);
  const index = records.findLastIndex((record) => record[key] <= target);
  return index < 0 ? undefined : { row: firstRow + index, record: records[index] };
}

/** All of a block's rows, a run at a time. */
export function* runsOf(reader: SourceReader, table: Table, block: Block): Generator<RowRun> {
  for (let mark = 0; mark < block.marks.length / 3; mark++) yield readRun(reader, table, block, mark);
}

export function headerRecord(reader: SourceReader, table: Table, header: Position): TextRecord {
  const end = table.blocks[0]?.start.offset ?? sizeOf(table.source);
  const record = headers.get(table) ?? splitRecords(reader, table, header, end - header.offset, 1)[0];
  headers.set(table, record);
  return record;
}

export function cellsOf(block: Pick<Block, "values" | "rowCount">, column: number): Float64Array {
  return block.values.subarray(column * block.rowCount, (column + 1) * block.rowCount);
}

/** A column's part of a block's `gaps`. */
function gapsOf({ gaps, rowCount }: Block, column: number): Int32Array {
  const countBelow = (place: number): number => lastAtMost(gaps.length + 1, (count) => gaps[count - 1], place - 1);
  return gaps.subarray(countBelow(column * rowCount), countBelow((column + 1) * rowCount));
}

/** The first `most` rows in which a column is MISSING, UNREADABLE or RAGGED, whichever `value` is. */
function emptyRows(table: Table, column: number, value: number, most: number): number[] {
  const { missingCount, unreadableCount } = table.columns[column];
  // Where all of the gaps are of one kind, their cells need not be fetched from memory.
  const areAllMissing = missingCount > 0 && unreadableCount + table.raggedCount === 0;
  if (areAllMissing && !Number.isNaN(value)) return [];
  const rows: number[] = [];
  for (const block of table.blocks) {
    const gaps = gapsOf(block, column);
    const base = block.firstRow - column * block.rowCount;
    for (let at = 0; at < gaps.length; at++) {
      if (!areAllMissing && !Object.is(block.values[gaps[at]], value)) continue;
      if (rows.push(base + gaps[at]) >= most) return rows;
    }
  }
  return rows;
}

export function valueAt(table: Table, row: number, column: number): number {
  const block = blockOf(table, row);
  return block.values[column * block.rowCount + row - block.firstRow];
}

/** The first `most` rows that hold a value, which may be MISSING, UNREADABLE or RAGGED. */
export function rowsHolding(table: Table, column: number, value: number, most: number): number[] {
  if (!Number.isFinite(value)) return emptyRows(table, column, value, most);
  const rows: number[] = [];
  for (const block of table.blocks) {
    const cells = cellsOf(block, column);
    for (let at = cells.indexOf(value); at >= 0; at = cells.indexOf(value, at + 1)) {
      if (rows.push(block.firstRow + at) >= most) return rows;
    }
  }
  return rows;
}

export function blockOf({ blocks }: Table, row: number): Block {
  return blocks[lastAtMost(blocks.length, (index) => blocks[index].firstRow, row)];
}

function markPosition({ start, marks }: Block, mark: number): Position {
  return { offset: start.offset + marks[3 * mark + 1], line: start.line + marks[3 * mark + 2] };
}

function cachedRun(reader: SourceReader, table: Table, block: Block, mark: number): RowRun {
  const cache = caches.get(table) ?? new Map<number, RowRun>();
  caches.set(table, cache);
  const { offset } = markPosition(block, mark);
  const run = cache.get(offset) ?? readRun(reader, table, block, mark);
  if (cache.size >= CACHED_RUNS) cache.clear();
  cache.set(offset, run);
  return run;
}

function readRun(reader: SourceReader, table: Table, block: Block, mark: number): RowRun {
  const isLast = 3 * mark + 3 === block.marks.length;
  const start = markPosition(block, mark);
  const end = isLast ? block.end : markPosition(block, mark + 1).offset;
  const count = (isLast ? block.rowCount : block.marks[3 * mark + 3]) - block.marks[3 * mark];
  const records = splitRecords(reader, table, start, end - start.offset, count);
  if (records.length < count) throw new InputError("The file changed while it was being read.");
  return { firstRow: block.firstRow + block.marks[3 * mark], records };
}

/** The last index whose key, which never falls, is at most the target; 0 if there is none. */
export function lastAtMost(count: number, keyAt: (index: number) => number, target: number): number {
  let low = 0;
  let high = count - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (keyAt(middle) <= target) low = middle;
    else high = middle - 1;
  }
  return low;
}
