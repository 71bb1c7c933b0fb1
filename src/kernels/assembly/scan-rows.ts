// Reads records into columns of doubles.
import { byteAt, LOWER_CASE, MINUS, QUOTE, SPACE, wordAt } from "./scan-bytes";
import { cellEnd, cellEndsRecord, cellQuoted, cellStart, cellUnclosed, delimiter } from "./scan-cells";
import { isLineBreak, lineCount, passLineBreak, readCell } from "./scan-cells";
import { parseClock, parseDate } from "./scan-dates";
import { recall } from "./scan-memo";
import { LETTER_E, numberEnd, parseNumber, shortLength, shortValue } from "./scan-numbers";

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
  const columns = width;
  const stride = <usize>capacity * 8;
  // Runs of blanks need the general reader, so no byte is their separator here.
  const separator = delimiter === SPACE ? u32.MAX_VALUE : delimiter;
  let output = values + <usize>rowCount * 8;
  let plan = plans;

  for (let column = 0; column < columns; column++, output += stride, plan += PLAN_BYTES) {
    if (byteAt(plan) === NUMBER) {
      // The common case: a bare number, perhaps in quotes, and then the separator or the line's end.
      const mark = byteAt(plan + 1);
      let first = at;
      if (byteAt(at) === QUOTE) first++;
      const chunk = v128.load(first);
      const length = inline.always(shortLength(chunk, mark));
      let end = first + length;
      let readable = length !== 0;
      if (length < 16 && (byteAt(end) | LOWER_CASE) !== LETTER_E) {
        store<f64>(output, inline.always(shortValue(chunk, mark, length)));
      } else {
        const value = parseNumber(first, mark, 0);
        store<f64>(output, value);
        readable = !isNaN(value);
        end = numberEnd;
      }
      if (first !== at) readable = readable && byteAt(end++) === QUOTE;
      // A mark that is also the separator is part of a number only inside quotes.
      else if (mark === separator) readable = false;

      if (readable && byteAt(end) === separator) {
        at = end + 1;
        continue;
      }
      if (readable && isLineBreak(byteAt(end))) {
        if (column + 1 < columns || missingCells > 0) finishRow(column + 1);
        return inline.always(passLineBreak(end));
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
