// Reads records into columns of doubles.
import { byteAt, CR, LF, MINUS, QUOTE, SPACE, wordAt } from "./scan-bytes";
import { cellEnd, cellEndsRecord, cellQuoted, cellStart, cellUnclosed, delimiter } from "./scan-cells";
import { isLineBreak, lineCount, passLineBreak, readCell } from "./scan-cells";
import { parseClock, parseDate } from "./scan-dates";
import { recall } from "./scan-memo";
import { isShortNumber, numberEnd, parseNumber, shortValue } from "./scan-numbers";

// A column's plan is 16 bytes: its kind, decimal mark, thousands mark, date order, the length of its unit,
// whether the unit comes first, and from byte 8 the unit. The host holds the same numbers.
const PLAN_BYTES: usize = 16;
const NUMBER: u32 = 0;
const PERCENTAGE: u32 = 1;
const DATE: u32 = 2;
const CLOCK: u32 = 3;
const TEXT: u32 = 5;

// What makes a row worth the host's attention.
const RAGGED = 1;
const UNREADABLE = 2;
const NO_VALUES = 4;
const UNCLOSED = 8;
const MULTILINE = 16;

let plans: usize = 0;
let width: i32 = 0;
let leastWidth: i32 = 0;
let values: usize = 0;
let capacity: i32 = 0;

export let rowCount: i32 = 0;
// About the row last read.
export let faults: i32 = 0;
export let rowStart: usize = 0;
export let rowLine: i32 = 0;
export let openColumn: i32 = 0;
let missingCells: i32 = 0;

/** A row of `least` to `columns` cells is whole. Each column has room for `rows` values, from `output` on. */
export function setRows(columnPlans: usize, columns: i32, least: i32, output: usize, rows: i32): void {
  plans = columnPlans;
  width = columns;
  leastWidth = least;
  values = output;
  capacity = rows;
  rowCount = 0;
}

/** Reads the records that start before `limit`, and stops after one with faults. Returns where the next starts. */
export function scanRows(at: usize, limit: usize): usize {
  faults = 0;
  while (at < limit && rowCount < capacity && faults === 0) {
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
}

function scanRow(at: usize): usize {
  const stride = <usize>capacity * 8;
  // Runs of blanks need the general reader, so no byte is their separator here.
  const separator = delimiter === SPACE ? u32.MAX_VALUE : delimiter;
  const firstOutput = values + <usize>rowCount * 8;

  for (let column = 0; column < width; column++) {
    let plan = plans + <usize>column * PLAN_BYTES;
    if (byteAt(plan) === NUMBER && delimiter !== SPACE) {
      at = scanShortNumbers(at, column, firstOutput + <usize>column * stride, stride);
      column = nextColumn;
      if (column === width && byteAt(at - 1) === separator) break;
      if (isLineBreak(byteAt(at - 1)) && at > rowStart) return endRow(at - 1, column);
      plan = plans + <usize>column * PLAN_BYTES;
    }

    const output = firstOutput + <usize>column * stride;
    if (byteAt(plan) === NUMBER) {
      // A bare number of any length, perhaps in quotes. Only there can a mark be the separator too.
      const quoted = byteAt(at) === QUOTE;
      const value = parseNumber(at + <usize>quoted, byteAt(plan + 1), 0);
      const end = numberEnd + <usize>quoted;
      if (!isNaN(value) && (quoted ? byteAt(numberEnd) === QUOTE : byteAt(plan + 1) !== separator)) {
        store<f64>(output, value);
        if (isLineBreak(byteAt(end))) return endRow(end, column + 1);
        if (byteAt(end) === separator) {
          at = end + 1;
          continue;
        }
      }
    }

    at = scanCell(at, column, output);
    if (cellEndsRecord) {
      finishRow(column + 1);
      return at;
    }
  }
  return scanExtraCells(at);
}

/** The column that `scanShortNumbers` stopped before. */
let nextColumn: i32 = 0;

/**
 * The common case: a run of cells that are short numbers, all bare or all in quotes. Returns the address after the separator or line break
 * that ends the last of them. A cell's end is found apart from its value, so the processor can work on several at
 * once, and the loop makes no calls, so it stays in registers.
 */
function scanShortNumbers(at: usize, column: i32, output: usize, stride: usize): usize {
  let plan = plans + <usize>column * PLAN_BYTES;
  const end = plans + <usize>width * PLAN_BYTES;
  const kindAndMark = load<u16>(plan);
  const separator = delimiter;
  const quotes = <usize>(byteAt(at) === QUOTE);
  const closers = i8x16.splat(<i8>(quotes ? QUOTE : separator));
  const decimalMarks = v128.load8_splat(plan, 1);
  const lineFeeds = i8x16.splat(<i8>LF);
  const returns = i8x16.splat(<i8>CR);
  // Outside quotes, a mark that is also the separator ends the cell, as it should.
  do {
    const chunk = v128.load(at + quotes);
    const breaks = v128.or(i8x16.eq(chunk, lineFeeds), i8x16.eq(chunk, returns));
    const length = ctz(i8x16.bitmask(v128.or(i8x16.eq(chunk, closers), breaks)) | 0x10000);
    const marks = i8x16.bitmask(i8x16.eq(chunk, decimalMarks));
    if (!inline.always(isShortNumber(chunk, marks, length))) break;
    const after = at + length + 2 * quotes;
    const isLast = byteAt(after) !== separator;
    if (quotes && (byteAt(at) !== QUOTE || byteAt(after - 1) !== QUOTE || (isLast && !isLineBreak(byteAt(after)))))
      break;
    store<f64>(output, inline.always(shortValue(chunk, marks, length)));
    at = after + 1;
    output += stride;
    plan += PLAN_BYTES;
    if (isLast) break;
  } while (plan < end && load<u16>(plan) === kindAndMark);
  nextColumn = <i32>((plan - plans) / PLAN_BYTES);
  return at;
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
