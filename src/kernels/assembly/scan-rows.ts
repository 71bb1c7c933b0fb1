// Reads records into columns of doubles.
import { byteAt, MINUS, QUOTE, SPACE, wordAt } from "./scan-bytes";
import { cellEnd, cellEndsRecord, cellQuoted, cellStart, cellUnclosed, delimiter } from "./scan-cells";
import { isCellEnd, lineCount, passLineBreak, readCell } from "./scan-cells";
import { parseClock, parseDate } from "./scan-dates";
import { recall } from "./scan-memo";
import { numberEnd, parseNumber } from "./scan-numbers";
import { cellsRead, scanKnownLevel, scanShortNumbers } from "./scan-shortcuts";

// A column's plan is 16 bytes: its kind, decimal mark, thousands mark, date order, the length of its unit,
// whether the unit comes first, two bytes for how many columns from here are numbers with the same decimal mark,
// and from byte 8 the unit. The host holds the same numbers.
const PLAN_BYTES: usize = 16;
const NUMBER: u32 = 0;
const PERCENTAGE: u32 = 1;
const DATE: u32 = 2;
const CLOCK: u32 = 3;
const CATEGORY: u32 = 4;
const TEXT: u32 = 5;

// What makes a row worth the host's attention.
const RAGGED = 1;
const UNREADABLE = 2;
const NO_VALUES = 4;
const UNCLOSED = 8;
const MULTILINE = 16;

/** After a number of this length that is not a short one, the next is unlikely to be. */
const LONG_NUMBER_BYTES: usize = 10;

let plans: usize = 0;
let width: i32 = 0;
let leastWidth: i32 = 0;
let values: usize = 0;
let capacity: i32 = 0;

/** A mark is set about this often, so that finding a row again reads little. */
const MARK_BYTES: usize = 8192;
let marks: usize = 0;
let nextMark: usize = 0;
export let markCount: i32 = 0;

export let rowCount: i32 = 0;
// About the row last read.
export let faults: i32 = 0;
export let rowStart: usize = 0;
export let rowLine: i32 = 0;
export let openColumn: i32 = 0;
let missingCells: i32 = 0;

/**
 * A row of `least` to `columns` cells is whole. Each column has room for `rows` values, from `output` on, and
 * `markList` for as many triples of row, address and line.
 */
export function setRows(columnPlans: usize, columns: i32, least: i32, output: usize, rows: i32, markList: usize): void {
  plans = columnPlans;
  width = columns;
  leastWidth = least;
  values = output;
  capacity = rows;
  marks = markList;
  nextMark = 0;
  rowCount = markCount = 0;
}

/** Reads the records that start before `limit`, and stops after one with faults. Returns where the next starts. */
export function scanRows(at: usize, limit: usize): usize {
  faults = 0;
  while (at < limit && rowCount < capacity && faults === 0) {
    if (at >= nextMark) setMark(at);
    rowStart = at;
    rowLine = lineCount;
    missingCells = 0;
    at = inline.always(scanRow(at));
    if (lineCount > rowLine + 1) faults |= MULTILINE;
    rowCount++;
  }
  return at;
}

export function dropRow(): void {
  rowCount--;
  if (load<i32>(marks + 12 * (markCount - 1)) === rowCount) markCount--;
  // From one mark to the next, every record must be a row.
  nextMark = 0;
}

function setMark(at: usize): void {
  const mark = marks + 12 * markCount++;
  store<i32>(mark, rowCount);
  store<u32>(mark, at, 4);
  store<i32>(mark, lineCount, 8);
  nextMark = at + MARK_BYTES;
}

function scanRow(at: usize): usize {
  const stride = <usize>capacity * 8;
  const firstOutput = values + <usize>rowCount * 8;
  const separator = delimiter;
  let expectsShort = true;
  let column = 0;
  while (column < width) {
    const plan = plans + <usize>column * PLAN_BYTES;
    const output = firstOutput + <usize>column * stride;
    // Each shortcut returns the address of the separator or line break after the cells that it read, or 0.
    let end: usize = 0;
    let count = 1;
    // Runs of blanks need the general reader.
    if (separator !== SPACE) {
      if (byteAt(plan) === NUMBER) {
        if (expectsShort) end = scanShortNumbers(at, load<u16>(plan, 6), byteAt(plan + 1), output, stride);
        if (end !== 0) count = cellsRead;
        else {
          end = inline.always(scanBareNumber(at, byteAt(plan + 1), output));
          expectsShort = end < at + LONG_NUMBER_BYTES;
        }
      } else if (byteAt(plan) === CATEGORY) end = scanKnownLevel(at, column, output);
    }

    if (end === 0) {
      at = scanCell(at, column++, output);
      if (!cellEndsRecord) continue;
      finishRow(column);
      return at;
    }
    column += count;
    if (byteAt(end) !== separator) return endRow(end, column);
    at = end + 1;
  }
  return scanExtraCells(at);
}

/** A number of any length, perhaps in quotes. Only there can a mark be the separator too. */
function scanBareNumber(at: usize, mark: u32, output: usize): usize {
  const quotes = <usize>(byteAt(at) === QUOTE);
  const value = parseNumber(at + quotes, mark, 0);
  if (isNaN(value)) return 0;
  if (quotes ? byteAt(numberEnd) !== QUOTE : mark === delimiter) return 0;
  store<f64>(output, value);
  const end = numberEnd + quotes;
  return inline.always(isCellEnd(byteAt(end))) ? end : 0;
}

function endRow(lineBreak: usize, cellCount: i32): usize {
  if (cellCount < width || missingCells > 0) finishRow(cellCount);
  return inline.always(passLineBreak(lineBreak));
}

function scanCell(start: usize, column: i32, output: usize): usize {
  const next = inline.always(readCell(start));
  if (cellUnclosed) {
    faults |= UNCLOSED;
    openColumn = column;
  }
  const value = inline.always(cellValue(column));
  store<f64>(output, value);
  if (isNaN(value)) missingCells++;
  else if (value === Infinity) faults |= UNREADABLE;
  return next;
}

function cellValue(column: i32): f64 {
  const start = cellStart + <usize>cellQuoted;
  let end = cellEnd - <usize>cellQuoted;
  while (end > start && byteAt(end - 1) === SPACE) end--;
  if (start === end) return NaN;

  const plan = plans + <usize>column * PLAN_BYTES;
  const kind = byteAt(plan);
  if (kind === TEXT) return 0;
  let value: f64 = NaN;
  if (kind === NUMBER || kind === PERCENTAGE) value = parseAmount(start, end, plan);
  else if (kind === DATE) value = parseDate(start, end, byteAt(plan + 3));
  else if (kind === CLOCK) value = parseClock(start, end);
  return isNaN(value) ? inline.always(recall(column, cellStart, cellEnd)) : value;
}

/** A number with its column's thousands marks and unit. Only a percentage cannot do without the unit. */
function parseAmount(start: usize, end: usize, plan: usize): f64 {
  const unitLength = <usize>byteAt(plan + 4);
  const unit = load<u64>(plan, 8);
  let sign: f64 = 1;
  let hasUnit = false;
  if (unitLength > 0 && byteAt(plan + 5) !== 0) {
    const negative = byteAt(start) === MINUS;
    const after = start + <usize>negative + unitLength;
    hasUnit = after < end && wordAt(after - unitLength, unitLength) === unit;
    if (hasUnit) start = after + <usize>(byteAt(after) === SPACE);
    if (hasUnit && negative) sign = byteAt(start) === MINUS ? NaN : -1;
  } else if (unitLength > 0 && end - start > unitLength) {
    hasUnit = wordAt(end - unitLength, unitLength) === unit;
    if (hasUnit) end -= unitLength + <usize>(byteAt(end - unitLength - 1) === SPACE);
  }
  if (!hasUnit && byteAt(plan) === PERCENTAGE) return NaN;

  // Outside quotes, the separator ends the cell whatever else it could mean.
  const mark = byteAt(plan + 1);
  const group = byteAt(plan + 2);
  const noMark = u32.MAX_VALUE;
  const stop = cellQuoted ? noMark : delimiter;
  const value = parseNumber(start, mark === stop ? noMark : mark, group === stop ? 0 : group);
  return numberEnd === end ? sign * value : NaN;
}

/** Cells past the last column do no harm while they are empty. */
function scanExtraCells(at: usize): usize {
  do {
    at = readCell(at);
    if (cellEnd - cellStart > 2 * <usize>cellQuoted) faults |= RAGGED;
  } while (!cellEndsRecord);
  finishRow(width);
  return at;
}

function finishRow(cellCount: i32): void {
  if (cellCount < leastWidth) faults |= RAGGED;
  if (missingCells === cellCount) faults |= NO_VALUES;
  const ragged = (faults & RAGGED) !== 0;
  for (let column = ragged ? 0 : cellCount; column < width; column++) {
    store<f64>(values + 8 * (<usize>column * <usize>capacity + <usize>rowCount), ragged ? -Infinity : NaN);
  }
}
