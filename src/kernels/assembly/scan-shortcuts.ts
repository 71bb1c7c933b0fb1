// The commonest cells, read in few instructions. Each function returns the address of the separator or line break after
// the last cell that it read, or 0 if it read none, and leaves whatever is unusual to the general reader.
import { byteAt, CR, MINUS, QUOTE } from "./scan-bytes";
import { delimiter, isCellEnd, isLineBreak } from "./scan-cells";
import { digitCount, digitsOf, divisorOf, hasNonDigit, joinDigits, shapeOf } from "./scan-digits";
import { lookUp } from "./scan-memo";

/** How many cells `scanShortNumbers` read. */
export let cellsRead: i32 = 0;

/** Up to `most` numbers of under 16 bytes, all bare or all in quotes. Their values go `stride` bytes apart. */
export function scanShortNumbers(at: usize, most: i32, mark: u32, output: usize, stride: usize): usize {
  if (byteAt(at) === QUOTE) return inline.always(scanRun(at, most, mark, output, stride, 1));
  return inline.always(scanRun(at, most, mark, output, stride, 0));
}

/**
 * A cell's end is found apart from its value, so the processor can work on several at once. The tests stand one to a
 * line, because V8 turns `||` into more instructions than two branches.
 */
function scanRun(start: usize, most: i32, mark: u32, output: usize, stride: usize, quotes: usize): usize {
  const separator = delimiter;
  // Outside quotes, a mark that is also the separator ends the cell, as it should.
  const closers = i8x16.splat(<i8>(quotes ? QUOTE : separator));
  const marks = i8x16.splat(<i8>mark);
  const aboveBreaks = i8x16.splat(<i8>(CR + 1));
  let at = start;
  let left = most;
  do {
    if (quotes) if (byteAt(at) !== QUOTE) break;
    const chunk = v128.load(at + quotes);
    const stops = i8x16.bitmask(v128.or(i8x16.eq(chunk, closers), i8x16.lt_s(chunk, aboveBreaks)));
    if (stops === 0) break;
    const length = ctz(stops);
    const point = ctz(i8x16.bitmask(i8x16.eq(chunk, marks)) | 0x10000);
    const shape = shapeOf(length, point, <u32>(byteAt(at + quotes) === MINUS));
    const digits = digitsOf(chunk, shape);
    if (hasNonDigit(digits)) break;
    if (digitCount(shape) === 0) break;
    const end = at + length + 2 * quotes;
    if (quotes) if (byteAt(end - 1) !== QUOTE) break;
    // The digits and the divisor are exact, so one rounding occurs.
    store<f64>(output, <f64>(<i64>inline.always(joinDigits(digits))) / divisorOf(shape));
    if (byteAt(end) !== separator) {
      if (!isLineBreak(byteAt(end))) break;
      cellsRead = most - left + 1;
      return end;
    }
    at = end + 1;
    output += stride;
  } while (--left);
  cellsRead = most - left;
  return at === start ? 0 : at - 1;
}

/** A category's cell of under 32 bytes, spelt exactly as one that the general reader has met in this column. */
export function scanKnownLevel(at: usize, column: i32, output: usize): usize {
  const quotes = <usize>(byteAt(at) === QUOTE);
  const closers = i8x16.splat(<i8>select(QUOTE, delimiter, quotes));
  const stops = stopsIn(v128.load(at + quotes), closers) | (stopsIn(v128.load(at + quotes, 16), closers) << 16);
  const end = at + ctz(stops) + 2 * quotes;
  if (end === at) return 0;
  if (!inline.always(isCellEnd(byteAt(end)))) return 0;
  // A quote that is not closed is for the general reader to report, each time.
  if (quotes & (<usize>(byteAt(end - 1) !== QUOTE))) return 0;
  const value = inline.always(lookUp(column, at, end - at));
  if (isNaN(value)) return 0;
  store<f64>(output, value);
  return end;
}

/** The closers, and the bytes up to a carriage return, among which are both line breaks. */
function stopsIn(chunk: v128, closers: v128): u32 {
  return i8x16.bitmask(v128.or(i8x16.eq(chunk, closers), i8x16.le_u(chunk, i8x16.splat(<i8>CR))));
}
