// Up to 16 bytes of a decimal number as one integer, by vector instructions.
import { ZERO } from "./scan-bytes";

/**
 * There is a shape for each length and place of the decimal mark, with and without a leading minus. It holds the
 * shuffle that keeps the digits alone and aligns them right, the signed divisor, and the count of digits.
 */
const SHAPE_BYTES: u32 = 32;
const DIVISOR = 16;
const DIGIT_COUNT = 24;
/** Lengths and places run from 0 to 16. */
const PLACES: u32 = 17;
const shapes = memory.data(SHAPE_BYTES * 2 * PLACES * PLACES, 32);

/** V8 builds a vector constant anew at each use, in four instructions. Loading one takes a single instruction. */
const vectors = memory.data(16 * 5, 16);
const ZEROS = 0;
const NINES = 16;
const PAIR_WEIGHTS = 32;
const FOUR_WEIGHTS = 48;
const EIGHT_WEIGHTS = 64;
fillTables();

/** `point` is at most 16. From `length` on, it means that there is no mark. */
export function shapeOf(length: u32, point: u32, negative: u32): usize {
  return shapes + SHAPE_BYTES * (2 * (PLACES * length + point) + negative);
}

export function digitCount(shape: usize): u32 {
  return load<u32>(shape, DIGIT_COUNT);
}

export function divisorOf(shape: usize): f64 {
  return load<f64>(shape, DIVISOR);
}

/** The value of each byte that the shape takes for a digit. */
export function digitsOf(chunk: v128, shape: usize): v128 {
  return i8x16.swizzle(i8x16.sub(chunk, v128.load(vectors + ZEROS)), v128.load(shape));
}

export function hasNonDigit(digits: v128): bool {
  return v128.any_true(i8x16.sub_sat_u(digits, v128.load(vectors + NINES)));
}

/** One bit for each of the 16 bytes that is a digit. */
export function digitPositions(chunk: v128): u32 {
  const values = i8x16.sub(chunk, v128.load(vectors + ZEROS));
  return i8x16.bitmask(i8x16.le_u(values, v128.load(vectors + NINES)));
}

/** Joins the digits in pairs, fours and eights. */
export function joinDigits(digits: v128): u64 {
  const pairs = i16x8.shr_u(i16x8.mul(digits, v128.load(vectors + PAIR_WEIGHTS)), 8);
  const fours = i32x4.dot_i16x8_s(pairs, v128.load(vectors + FOUR_WEIGHTS));
  const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_u(fours, fours), v128.load(vectors + EIGHT_WEIGHTS));
  const both = <u64>i64x2.extract_lane(eights, 0);
  return (both & 0xffffffff) * 100_000_000 + (both >> 32);
}

function fillTables(): void {
  v128.store(vectors + ZEROS, i8x16.splat(<i8>ZERO));
  v128.store(vectors + NINES, i8x16.splat(9));
  v128.store(vectors + PAIR_WEIGHTS, i16x8.splat(10 * 256 + 1));
  v128.store(vectors + FOUR_WEIGHTS, i32x4.splat(100 | (1 << 16)));
  v128.store(vectors + EIGHT_WEIGHTS, i32x4.splat(10000 | (1 << 16)));
  for (let length = 0; length <= 16; length++) {
    for (let point = 0; point <= 16; point++) {
      fillShape(length, point, 0);
      fillShape(length, point, 1);
    }
  }
}

function fillShape(length: i32, point: i32, negative: i32): void {
  const shape = shapeOf(length, point, negative);
  // A negative index makes the lane zero.
  v128.store(shape, i8x16.splat(-1));
  let count = 0;
  let divisor: f64 = negative ? -1 : 1;
  for (let source = length - 1; source >= negative; source--) {
    if (source === point) continue;
    store<i8>(shape + 15 - count++, <i8>source);
    if (source > point) divisor *= 10;
  }
  store<f64>(shape, divisor, DIVISOR);
  store<u32>(shape, count, DIGIT_COUNT);
}
