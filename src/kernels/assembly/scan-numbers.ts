// Decimal text to the nearest double. Where the nearest is not certain the result is NaN, and the host decides.
import { byteAt, digitAt, LOWER_CASE, MINUS, PLUS, ZERO } from "./scan-bytes";
import { digitCount, digitPositions, digitsOf, joinDigits, shapeOf } from "./scan-digits";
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
fillPowers();

/** Where the number last parsed ends. */
export let numberEnd: usize = 0;

/**
 * A signed number of any length, with an exponent and with `group` between its thousands (0 for none). Up to 19
 * significant digits are joined as two vectors, with no branch on their number, which would often be mispredicted.
 */
export function parseNumber(start: usize, mark: u32, group: u32): f64 {
  const first = afterSign(start);
  const chunk = v128.load(first);
  const others = ~(digitPositions(chunk) | (digitPositions(v128.load(first, 16)) << 16));
  const point = ctz(others);
  const afterWhole = byteAt(first + point);
  const hasMark = <u32>(afterWhole === mark);
  const length = ctz(others & (others - hasMark));
  if (length === hasMark) return NaN;
  if (length === 32) return parseDigitByDigit(start, first, mark, group);
  if (afterWhole === group) return parseDigitByDigit(start, first, mark, group);

  // The tail is the last 16 bytes, and the head is what comes before them.
  const tailLength = min<u32>(length, 16);
  const headLength = length - tailLength;
  const tailShape = shapeOf(tailLength, min<u32>(point - headLength, 16), 0);
  let significand = inline.always(joinDigits(digitsOf(v128.load(first + headLength), tailShape)));
  if (headLength > 0) {
    const head = inline.always(joinDigits(digitsOf(chunk, shapeOf(headLength, min<u32>(point, 16), 0))));
    if (head >= wholePower(MOST_DIGITS - digitCount(tailShape))) return parseDigitByDigit(start, first, mark, group);
    significand += head * wholePower(digitCount(tailShape));
  }
  const exponent = inline.always(readExponent(first + length)) - <i32>(length - point - hasMark);
  return withSign(inline.always(nearestDouble(significand, exponent, false)), start);
}

function withSign(size: f64, start: usize): f64 {
  return reinterpret<f64>(reinterpret<u64>(size) | ((<u64>(byteAt(start) === MINUS)) << 63));
}

/** For a number with thousands marks, or with more digits than are kept. */
function parseDigitByDigit(start: usize, first: usize, mark: u32, group: u32): f64 {
  const wholeDigits = ctz(~digitPositions(v128.load(first)));
  const mayGroup = group !== 0 && wholeDigits > 0 && wholeDigits <= 3 && byteAt(first) !== ZERO;
  let significand: u64 = 0;
  let exponent = 0;
  let truncated = false;
  let isFraction = false;
  let at = first;
  for (; ; at++) {
    if (digitAt(at) <= 9) {
      const fits = significand < wholePower(MOST_DIGITS - 1);
      if (fits) significand = significand * 10 + digitAt(at);
      else truncated = true;
      exponent += <i32>!fits - <i32>isFraction;
    } else if (isFraction) break;
    else if (byteAt(at) === mark) isFraction = true;
    else if (!mayGroup || byteAt(at) !== group || ctz(~digitPositions(v128.load(at + 1))) !== 3) break;
  }
  return withSign(nearestDouble(significand, exponent + readExponent(at), truncated), start);
}

/** The power in up to three digits after an `e`, or 0 if there is none. The number ends after it. */
function readExponent(letter: usize): i32 {
  numberEnd = letter;
  if ((byteAt(letter) | LOWER_CASE) !== LETTER_E) return 0;
  const first = afterSign(letter + 1);
  let at = first;
  let power = 0;
  for (; digitAt(at) <= 9 && at < first + 3; at++) power = power * 10 + digitAt(at);
  if (at > first) numberEnd = at;
  return select(-power, power, byteAt(letter + 1) === MINUS);
}

function afterSign(at: usize): usize {
  // The two signs differ in one bit, once the lower is taken away.
  return at + <usize>(((byteAt(at) - PLUS) & ~(MINUS - PLUS)) === 0);
}

function wholePower(exponent: u32): u64 {
  return load<u64>(wholePowers + 8 * exponent);
}

/** The double nearest to `significand` × 10^`exponent`, or to a little more when digits were `truncated`. */
function nearestDouble(significand: u64, exponent: i32, truncated: bool): f64 {
  if (significand < (<u64>1) << 53) {
    if (abs(exponent) <= LAST_EXACT_POWER) {
      const power = load<f64>(exactPowers + 8 * abs(exponent));
      return exponent <= 0 ? <f64>(<i64>significand) / power : <f64>(<i64>significand) * power;
    }
    if (significand === 0) return 0;
  }
  if (<u32>(exponent - LEAST_EXPONENT) > <u32>(GREATEST_EXPONENT - LEAST_EXPONENT)) return NaN;
  return inline.always(roundProduct(significand, exponent, truncated));
}

/**
 * The first step of Eisel and Lemire's method: multiply by the leading 64 bits of the power of ten. The true product
 * exceeds this one by under 2 in its 64th bit (under 32 if digits were cut), which matters only just below a tie.
 */
function roundProduct(significand: u64, exponent: i32, truncated: bool): f64 {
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

function fillPowers(): void {
  let exact: f64 = 1;
  for (let power = 0; power <= LAST_EXACT_POWER; power++, exact *= 10) store<f64>(exactPowers + 8 * power, exact);
  let whole: u64 = 1;
  for (let power = 0; power <= MOST_DIGITS; power++, whole *= 10) store<u64>(wholePowers + 8 * power, whole);
}
