// Cuts text into cells and records by RFC 4180. The host puts a line feed and some padding after the text,
// so a search for a line's end needs no bounds check.
import { byteAt, CR, LF, positionsOf, QUOTE, SPACE, TAB } from "./scan-bytes";

/** A space stands for runs of blanks. */
export let delimiter: u32 = 0;
let textEnd: usize = 0;
let longestCell: usize = 0;

/** Line breaks passed since `setText`. */
export let lineCount: i32 = 0;
/** The text ended inside quotes, so more of the file might be read differently. */
export let ranOut = false;
export let tooLong = false;

// The cell last read, with its quotes and without the blanks around it.
export let cellStart: usize = 0;
export let cellEnd: usize = 0;
export let cellQuoted = false;
export let cellUnclosed = false;
export let cellEndsRecord = false;

export function setText(end: usize, separator: u32, cellLimit: usize): void {
  textEnd = end;
  delimiter = separator;
  longestCell = cellLimit;
  lineCount = 0;
  ranOut = false;
  tooLong = false;
}

/**
 * Lists up to `most` records, each as its width, its line, the address after it, and the start and end of each cell.
 * Returns the end of the list, which needs at most 20 bytes for each byte of text.
 */
export function splitRecords(start: usize, most: i32, list: usize): usize {
  let at = start;
  for (let count = 0; count < most && at < textEnd; count++) {
    const head = list;
    store<i32>(head, lineCount, 4);
    list += 12;
    do {
      at = readCell(at);
      store<u32>(list, cellStart - start);
      store<u32>(list, cellEnd - start, 4);
      list += 8;
    } while (!cellEndsRecord);
    store<u32>(head, (list - head - 12) / 8);
    store<u32>(head, at - start, 8);
  }
  return list;
}

/** Reads one cell, and returns where the next begins. A quote that is not properly closed is an ordinary character. */
export function readCell(start: usize): usize {
  cellStart = inline.always(skipBlanks(start));
  const opens = byteAt(cellStart) === QUOTE;
  let end: usize = opens ? inline.always(endOfQuoted(cellStart)) : 0;
  cellQuoted = end !== 0;
  if (cellQuoted) {
    cellEnd = end;
    end = inline.always(skipBlanks(end));
  } else {
    end = inline.always(endOfUnquoted(cellStart));
    cellEnd = end;
    while (cellEnd > cellStart && inline.always(isBlank(byteAt(cellEnd - 1)))) cellEnd--;
    if (delimiter === SPACE) end = skipBlanks(end);
  }
  cellUnclosed = opens && !cellQuoted && findQuote(cellStart + 1, cellEnd) >= cellEnd;
  if (end - start > longestCell) tooLong = true;

  cellEndsRecord = isLineBreak(byteAt(end));
  if (cellEndsRecord) return inline.always(passLineBreak(end));
  return delimiter === SPACE ? end : end + 1;
}

export function isLineBreak(byte: u32): bool {
  return byte === LF || byte === CR;
}

export function isCellEnd(byte: u32): bool {
  return byte === delimiter || isLineBreak(byte);
}

export function passLineBreak(at: usize): usize {
  lineCount++;
  return at + (load<u16>(at) === <u16>(CR | (LF << 8)) ? 2 : 1);
}

/** The start of the next line, whether or not quotes are open. */
export function nextLine(at: usize): usize {
  while (!isLineBreak(byteAt(at))) at++;
  return passLineBreak(at);
}

function isBlank(byte: u32): bool {
  return byte === SPACE || (byte === TAB && delimiter !== TAB);
}

function skipBlanks(at: usize): usize {
  while (inline.always(isBlank(byteAt(at)))) at++;
  return at;
}

function endOfUnquoted(at: usize): usize {
  let stops: u32 = 0;
  for (; stops === 0; at += 16) {
    const chunk = v128.load(at);
    stops = positionsOf(chunk, delimiter) | positionsOf(chunk, LF) | positionsOf(chunk, CR);
    if (delimiter === SPACE) stops |= positionsOf(chunk, TAB);
  }
  return at - 16 + ctz(stops);
}

/** The address after the closing quote, or 0 when no quote closes the cell. */
function endOfQuoted(opening: usize): usize {
  const limit = min(textEnd, opening + longestCell);
  let breaks = 0;
  let at = opening + 1;
  while (at < limit) {
    const chunk = v128.load(at);
    const stops = positionsOf(chunk, QUOTE) | positionsOf(chunk, LF) | positionsOf(chunk, CR);
    if (stops === 0) {
      at += 16;
      continue;
    }
    at += ctz(stops);
    if (at >= limit) break;
    const byte = byteAt(at++);
    if (byte !== QUOTE) {
      if (byte === LF || byteAt(at) !== LF) breaks++;
    } else if (byteAt(at) === QUOTE) {
      at++;
    } else {
      if (at >= textEnd) ranOut = true;
      if (byteAt(at) !== delimiter && !endsCell(at)) return 0;
      lineCount += breaks;
      return at;
    }
  }
  if (limit === textEnd) ranOut = true;
  return 0;
}

function endsCell(at: usize): bool {
  const end = skipBlanks(at);
  if (end >= textEnd) ranOut = true;
  return isCellEnd(byteAt(end)) || (delimiter === SPACE && end > at);
}

function findQuote(at: usize, end: usize): usize {
  while (at < end && byteAt(at) !== QUOTE) at++;
  return at;
}

/** The first byte that is not UTF-8, or that begins U+FFFD; `end` when there is none. */
export function findUndecodable(at: usize, end: usize): usize {
  while (at < end) {
    const low = v128.load(at);
    const high = v128.load(at, 16);
    if (i8x16.bitmask(v128.or(low, high)) === 0) {
      at += 32;
      continue;
    }
    at += ctz(i8x16.bitmask(low) | (i8x16.bitmask(high) << 16));
    const length = sequenceLength(at);
    if (length === 0) break;
    at += length;
  }
  return min(at, end);
}

/** The length of the multi-byte character at an address, or 0 for a malformed one or U+FFFD. */
function sequenceLength(at: usize): usize {
  const lead = byteAt(at);
  if (lead < 0xc2 || lead > 0xf4) return 0;
  const length: usize = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  let code = lead & (0x7f >> (<u32>length));
  for (let index: usize = 1; index < length; index++) {
    if ((byteAt(at + index) & 0xc0) !== 0x80) return 0;
    code = (code << 6) | (byteAt(at + index) & 0x3f);
  }
  const overlong = (length === 3 && code < 0x800) || (length === 4 && code < 0x10000);
  const surrogate = code >= 0xd800 && code < 0xe000;
  return overlong || surrogate || code === 0xfffd || code > 0x10ffff ? 0 : length;
}
