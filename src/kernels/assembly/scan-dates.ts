// Dates and times written in digits. Each function reads all of its text or returns NaN.
import { byteAt, COLON, COMMA, digitAt, LOWER_CASE, MINUS, PLUS, POINT, SLASH, SPACE } from "./scan-bytes";

const DAY_FIRST = 0;
const YEAR_FIRST = 2;
const LETTER_A: u32 = 0x61;
const LETTER_M: u32 = 0x6d;
const LETTER_P: u32 = 0x70;
const LETTER_T: u32 = 0x74;
const LETTER_Z: u32 = 0x7a;
const SECONDS_PER_DAY: f64 = 86_400;
/** As in POSIX, 69 is 1969 and 68 is 2068. */
const FIRST_YEAR_OF_1900S = 69;

let cursor: usize = 0;
/** The length of the whole number last read. */
let digitCount: i32 = 0;

/** Days since 1970-01-01. `order` is 0, 1 or 2 for day, month or year first; a four-digit year may always lead. */
export function parseDate(start: usize, end: usize, order: i32): f64 {
  cursor = start;
  const days = inline.always(readDay(order));
  if (cursor === end) return days;
  if (cursor > end) return NaN;

  if (byteAt(cursor) !== SPACE && (byteAt(cursor) | LOWER_CASE) !== LETTER_T) return NaN;
  cursor++;
  let seconds = readTime(end);
  if (seconds > SECONDS_PER_DAY) return NaN;
  if (cursor < end) seconds -= readZone();
  return cursor === end ? (days * SECONDS_PER_DAY + seconds) / SECONDS_PER_DAY : NaN;
}

/** A time of day or a duration, in hours. */
export function parseClock(start: usize, end: usize): f64 {
  cursor = start;
  const seconds = readTime(end);
  return cursor === end ? seconds / 3600 : NaN;
}

function readDay(order: i32): f64 {
  const first = inline.always(readWhole());
  const firstLength = digitCount;
  const separator = byteAt(cursor);
  if (separator !== MINUS && separator !== SLASH && separator !== POINT) return NaN;
  cursor++;
  const second = inline.always(readWhole());
  if (digitCount > 2 || byteAt(cursor) !== separator) return NaN;
  cursor++;
  const third = inline.always(readWhole());

  if (firstLength === 4 || order === YEAR_FIRST) {
    return digitCount > 2 ? NaN : daysSinceEpoch(first, firstLength, second, third);
  }
  if (firstLength > 2) return NaN;
  if (order === DAY_FIRST) return daysSinceEpoch(third, digitCount, second, first);
  return daysSinceEpoch(third, digitCount, first, second);
}

function daysSinceEpoch(year: u32, yearLength: i32, month: u32, day: u32): f64 {
  if (yearLength === 2) year += year < <u32>FIRST_YEAR_OF_1900S ? 2000 : 1900;
  else if (yearLength !== 4 || year === 0) return NaN;
  if (month < 1 || month > 12 || day < 1 || (day > 28 && day > daysInMonth(year, month))) return NaN;
  // Counting from March puts the leap day last. 719,469 is this count at the epoch.
  const years = year - <u32>(month <= 2);
  const months = (month + 9) % 12;
  return <f64>(<i32>(365 * years + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day) - 719_469);
}

function daysInMonth(year: u32, month: u32): u32 {
  if (month === 2) return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
  return month === 4 || month === 6 || month === 9 || month === 11 ? 30 : 31;
}

/** h:mm, h:mm:ss or h:mm:ss.fff, perhaps with AM or PM, in seconds. */
function readTime(end: usize): f64 {
  let hours = inline.always(readWhole());
  if (digitCount === 0 || byteAt(cursor) !== COLON) return NaN;
  let seconds = 60 * inline.always(readSixtieths());
  if (cursor < end && byteAt(cursor) === COLON) {
    seconds += inline.always(readSixtieths());
    if (cursor < end && (byteAt(cursor) === POINT || byteAt(cursor) === COMMA)) seconds += readFraction();
  }
  if (cursor < end && byteAt(cursor) === SPACE) cursor++;
  const half = byteAt(cursor) | LOWER_CASE;
  if (cursor < end && (half === LETTER_A || half === LETTER_P) && (byteAt(cursor + 1) | LOWER_CASE) === LETTER_M) {
    if (hours > 12) return NaN;
    hours = (hours % 12) + (half === LETTER_P ? 12 : 0);
    cursor += 2;
    if (cursor < end && byteAt(cursor) === SPACE) cursor++;
  }
  return <f64>hours * 3600 + seconds;
}

/** The two digits after a colon. */
function readSixtieths(): f64 {
  const tens = digitAt(cursor + 1);
  const ones = digitAt(cursor + 2);
  if (tens > 5 || ones > 9) return NaN;
  cursor += 3;
  return <f64>(10 * tens + ones);
}

function readFraction(): f64 {
  let digits: f64 = 0;
  let scale: f64 = 1;
  for (cursor++; digitAt(cursor) <= 9; cursor++, scale *= 10) digits = digits * 10 + <f64>digitAt(cursor);
  return digits / scale;
}

/** Z, ±hh, ±hhmm or ±hh:mm, in seconds ahead of UTC. */
function readZone(): f64 {
  const sign = byteAt(cursor++);
  if ((sign | LOWER_CASE) === LETTER_Z) return 0;
  if (sign !== PLUS && sign !== MINUS) return NaN;
  const digits = readWhole();
  if (digitCount !== 2 && digitCount !== 4) return NaN;
  let minutes = <f64>(digitCount === 4 ? (digits / 100) * 60 + (digits % 100) : digits * 60);
  if (digitCount === 2 && byteAt(cursor) === COLON) minutes += readSixtieths();
  return (sign === MINUS ? -60 : 60) * minutes;
}

/** Up to four digits. */
function readWhole(): u32 {
  const start = cursor;
  let at = start;
  let value: u32 = 0;
  for (; digitAt(at) <= 9 && at < start + 4; at++) value = value * 10 + digitAt(at);
  digitCount = <i32>(at - start);
  cursor = at;
  return value;
}
