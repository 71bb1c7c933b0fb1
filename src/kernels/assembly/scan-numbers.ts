// Decimal text to the nearest double. Where the nearest is not certain the result is NaN, and the host decides.
import { byteAt, digitAt, LOWER_CASE, MINUS, PLUS, ZERO } from "./scan-bytes";
import { leadingBitsOfPower } from "./scan-host";

const LETTER_E: u32 = 0x65;
/** 10²² is the last power of ten that a double holds exactly. */
const LAST_EXACT_POWER = 22;
/** Any 19 digits fit in 64 bits. */
const MOST_DIGITS = 19;
/** Within these exponents, 19 digits neither overflow nor become subnormal. */
const LEAST_EXPONENT = -307;
const GREATEST_EXPONENT = 289;

const exactPowers = memory.data(8 * (LAST_EXACT_POWER + 1), 8);
const wholePowers = memory.data(8 * (MOST_DIGITS + 1), 8);
const powerBits = memory.data(8 * (GREATEST_EXPONENT - LEAST_EXPONENT + 1), 8);
/** For each length and place of the decimal mark, the shuffle that drops the mark and aligns the digits right. */
const shuffles = memory.data(16 * 17 * 17, 16);
/** V8 builds a vector constant anew at each use, in four instructions. Loading one takes a single instruction. */
const vectors = memory.data(16 * 7, 16);
const DIGIT_SHIFT = 0;
const LEAST_SHIFTED_DIGIT = 16;
const ZEROS = 32;
const MINUSES = 48;
const PAIR_WEIGHTS = 64;
const FOUR_WEIGHTS = 80;
const EIGHT_WEIGHTS = 96;
fillTables();

/** Where the number last parsed ends. */
export let numberEnd: usize = 0;

/**
 * Whether the first `length` of 16 bytes are digits, with at most a leading minus and one decimal mark. `marks` has a
 * bit for each decimal mark in the chunk.
 */
export function isShortNumber(chunk: v128, marks: u32, length: u32): bool {
  const within = ((<u32>1) << length) - 1;
  const others = nonDigits(chunk) & within;
  const allowed = (marks & (0 - marks)) | leadingMinus(chunk);
  return length < 16 && (others & ~allowed) === 0 && others !== within;
}

/** The value of such a number. Its digits and the divisor are exact, so one rounding occurs. */
export function shortValue(chunk: v128, marks: u32, length: u32): f64 {
  const point = ctz(marks | ((<u32>1) << length));
  const decimals = length - point - <u32>(point < length);
  const size = <f64>(<i64>inline.always(joinDigits(chunk, length, point))) / load<f64>(exactPowers + 8 * decimals);
  const sign = (<u64>leadingMinus(chunk)) << 63;
  return reinterpret<f64>(reinterpret<u64>(size) | sign);
}

// The number being parsed is `significand` × 10^`exponent`, or a little more when `truncated`.
let significand: u64 = 0;
let exponent: i32 = 0;
let truncated = false;

/** A signed number of any length, with an exponent and with `group` between its thousands (0 for none). */
export function parseNumber(start: usize, mark: u32, group: u32): f64 {
  const negative = byteAt(start) === MINUS;
  const first = start + <usize>((<u32>negative) | (<u32>(byteAt(start) === PLUS)));
  significand = 0;
  exponent = 0;
  truncated = false;

  let at = inline.always(appendDigits(first));
  if (group !== 0 && at > first && at - first <= 3 && byteAt(first) !== ZERO) {
    while (byteAt(at) === group && ctz(nonDigits(v128.load(at + 1))) === 3) at = appendDigits(at + 1);
  }
  let digitCount = at - first;
  if (byteAt(at) === mark) {
    const end = inline.always(appendDigits(at + 1));
    exponent -= <i32>(end - at - 1);
    digitCount += end - at - 1;
    at = end;
  }
  numberEnd = (byteAt(at) | LOWER_CASE) === LETTER_E ? inline.always(appendExponent(at)) : at;
  if (digitCount === 0) return NaN;
  const size = inline.always(nearestDouble());
  return reinterpret<f64>(reinterpret<u64>(size) | ((<u64>negative) << 63));
}

function appendDigits(at: usize): usize {
  const chunk = v128.load(at);
  const length = ctz(nonDigits(chunk) | 0x10000);
  if (significand < load<u64>(wholePowers + 8 * (MOST_DIGITS - length))) {
    significand = significand * load<u64>(wholePowers + 8 * length) + inline.always(joinDigits(chunk, length, length));
    at += length;
  }
  for (; digitAt(at) <= 9; at++) {
    if (significand < load<u64>(wholePowers + 8 * (MOST_DIGITS - 1))) {
      significand = significand * 10 + digitAt(at);
    } else {
      exponent++;
      truncated = true;
    }
  }
  return at;
}

/** Reads up to three digits after the `e` at `letter`. With none, the number ends before the letter. */
function appendExponent(letter: usize): usize {
  const sign = byteAt(letter + 1);
  const first = letter + 1 + <usize>((<u32>(sign === MINUS)) | (<u32>(sign === PLUS)));
  let at = first;
  let power = 0;
  for (; digitAt(at) <= 9 && at < first + 3; at++) power = power * 10 + digitAt(at);
  exponent += select(-power, power, sign === MINUS);
  return at > first ? at : letter;
}

function nearestDouble(): f64 {
  if (significand < (<u64>1) << 53 && abs(exponent) <= LAST_EXACT_POWER) {
    const power = load<f64>(exactPowers + 8 * abs(exponent));
    return exponent <= 0 ? <f64>(<i64>significand) / power : <f64>(<i64>significand) * power;
  }
  if (significand === 0) return 0;
  if (exponent < LEAST_EXPONENT || exponent > GREATEST_EXPONENT) return NaN;
  return inline.always(roundProduct());
}

/**
 * The first step of Eisel and Lemire's method: multiply by the leading 64 bits of the power of ten. The true product
 * exceeds this one by under 2 in its 64th bit (under 32 if digits were cut), which matters only just below a tie.
 */
function roundProduct(): f64 {
  const slot = powerBits + 8 * (exponent - LEAST_EXPONENT);
  if (load<u64>(slot) === 0) store<u64>(slot, leadingBitsOfPower(exponent));
  const shift = clz(significand);
  const product = inline.always(highProduct(significand << shift, load<u64>(slot)));

  const spareBits = 10 + (product >> 63);
  const tie = (<u64>1) << (spareBits - 1);
  const rest = product & (2 * tie - 1);
  const doubt: u64 = truncated ? 32 : 2;
  if (doubt > tie - rest) return NaN;
  const rounded = (product >> spareBits) + <u64>(rest > tie);
  // 217706 / 2¹⁶ is log₂10. The leading bit of `rounded` adds the last 1 to the biased exponent.
  const biased = <u64>(((217706 * exponent) >> 16) + 1075) + spareBits - shift;
  return reinterpret<f64>((biased << 52) + rounded);
}

function highProduct(a: u64, b: u64): u64 {
  const low: u64 = 0xffffffff;
  const first = (a >> 32) * (b & low) + (((a & low) * (b & low)) >> 32);
  const second = (a & low) * (b >> 32) + (first & low);
  return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

function leadingMinus(chunk: v128): u32 {
  return i8x16.bitmask(i8x16.eq(chunk, v128.load(vectors + MINUSES))) & 1;
}

function nonDigits(chunk: v128): u32 {
  // The shift takes the digits, and nothing else, to the ten largest signed bytes.
  return i8x16.bitmask(
    i8x16.lt_s(i8x16.add(chunk, v128.load(vectors + DIGIT_SHIFT)), v128.load(vectors + LEAST_SHIFTED_DIGIT)),
  );
}

/** The digits among the first `length` bytes as one integer, joined in pairs, fours and eights. A sign counts as 0. */
function joinDigits(chunk: v128, length: u32, point: u32): u64 {
  const values = i8x16.sub_sat_u(chunk, v128.load(vectors + ZEROS));
  const digits = i8x16.swizzle(values, v128.load(shuffles + 16 * (17 * length + point)));
  const pairs = i16x8.shr_u(i16x8.mul(digits, v128.load(vectors + PAIR_WEIGHTS)), 8);
  const fours = i32x4.dot_i16x8_s(pairs, v128.load(vectors + FOUR_WEIGHTS));
  const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_u(fours, fours), v128.load(vectors + EIGHT_WEIGHTS));
  const both = <u64>i64x2.extract_lane(eights, 0);
  return (both & 0xffffffff) * 100_000_000 + (both >> 32);
}

function fillTables(): void {
  v128.store(vectors + DIGIT_SHIFT, i8x16.splat(0x46));
  v128.store(vectors + LEAST_SHIFTED_DIGIT, i8x16.splat(0x76));
  v128.store(vectors + ZEROS, i8x16.splat(<i8>ZERO));
  v128.store(vectors + PAIR_WEIGHTS, i16x8.splat(10 * 256 + 1));
  v128.store(vectors + FOUR_WEIGHTS, i32x4.splat(100 | (1 << 16)));
  v128.store(vectors + EIGHT_WEIGHTS, i32x4.splat(10000 | (1 << 16)));
  v128.store(vectors + MINUSES, i8x16.splat(<i8>MINUS));

  let exact: f64 = 1;
  for (let power = 0; power <= LAST_EXACT_POWER; power++, exact *= 10) store<f64>(exactPowers + 8 * power, exact);
  let whole: u64 = 1;
  for (let power = 0; power <= MOST_DIGITS; power++, whole *= 10) store<u64>(wholePowers + 8 * power, whole);
  for (let length = 0; length <= 16; length++) {
    for (let point = 0; point <= length; point++) {
      let source = length - 1;
      for (let lane = 15; lane >= 0; lane--, source--) {
        if (source === point) source--;
        // A negative index makes the lane zero.
        store<i8>(shuffles + 16 * (17 * length + point) + lane, <i8>source);
      }
    }
  }
}
