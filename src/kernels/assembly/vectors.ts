// Loops over float64 vectors. Arguments of type usize are addresses.

/**
 * A long sum is made of runs of this many bytes. Adding up equal values, as in an indicator, rounds the same way each
 * time, and one long chain of that could hide a dependent column.
 */
export const RUN_BYTES: usize = 1024;

export function dot(a: usize, b: usize, length: i32): f64 {
  const end = (length as usize) << 3;
  const wholeEnd = end & ~31;
  let sums = f64x2.splat(0);
  let at: usize = 0;
  while (at < wholeEnd) {
    let even = f64x2.splat(0);
    let odd = f64x2.splat(0);
    for (const runEnd = min(wholeEnd, at + RUN_BYTES); at < runEnd; at += 32) {
      even = f64x2.add(even, f64x2.mul(v128.load(a + at), v128.load(b + at)));
      odd = f64x2.add(odd, f64x2.mul(v128.load(a + at, 16), v128.load(b + at, 16)));
    }
    sums = f64x2.add(sums, f64x2.add(even, odd));
  }
  let sum = sumLanes(sums);
  for (; at < end; at += 8) sum += load<f64>(a + at) * load<f64>(b + at);
  return sum;
}

/** into += factor · source */
export function addScaled(into: usize, source: usize, factor: f64, length: i32): void {
  const end = (length as usize) << 3;
  const factors = f64x2.splat(factor);
  let at: usize = 0;
  for (; at + 32 <= end; at += 32) {
    v128.store(into + at, f64x2.add(v128.load(into + at), f64x2.mul(factors, v128.load(source + at))));
    v128.store(into + at, f64x2.add(v128.load(into + at, 16), f64x2.mul(factors, v128.load(source + at, 16))), 16);
  }
  for (; at < end; at += 8) store<f64>(into + at, load<f64>(into + at) + factor * load<f64>(source + at));
}

export function fill(into: usize, value: f64, length: i32): void {
  const values = f64x2.splat(value);
  const end = into + ((length as usize) << 3);
  for (; into + 16 <= end; into += 16) v128.store(into, values);
  if (into < end) store<f64>(into, value);
}

/** into[i] = source[rows[i] − first], for 32-bit `rows` */
export function pick(into: usize, source: usize, rows: usize, first: i32, count: i32): void {
  const base = source - ((first as usize) << 3);
  for (const end = rows + ((count as usize) << 2); rows < end; rows += 4, into += 8) {
    store<f64>(into, load<f64>(base + ((load<u32>(rows) as usize) << 3)));
  }
}

// The rest work on a tile's columns, whose height is a multiple of four.

/** into = (source − centre) · factor */
export function standardise(into: usize, source: usize, centre: f64, factor: f64, height: i32): void {
  const centres = f64x2.splat(centre);
  const factors = f64x2.splat(factor);
  for (let at: usize = 0; at < (height as usize) << 3; at += 16) {
    v128.store(into + at, f64x2.mul(f64x2.sub(v128.load(source + at), centres), factors));
  }
}

/** into *= source */
export function multiplyBy(into: usize, source: usize, height: i32): void {
  for (let at: usize = 0; at < (height as usize) << 3; at += 16) {
    v128.store(into + at, f64x2.mul(v128.load(into + at), v128.load(source + at)));
  }
}

/** into = 1 where source equals value, else 0 */
export function indicate(into: usize, source: usize, value: f64, height: i32): void {
  const values = f64x2.splat(value);
  const ones = f64x2.splat(1);
  for (let at: usize = 0; at < (height as usize) << 3; at += 16) {
    v128.store(into + at, v128.and(f64x2.eq(v128.load(source + at), values), ones));
  }
}

/** into = the sum of the squares in each row of a tile */
export function sumRowSquares(into: usize, tile: usize, height: i32, columns: i32): void {
  const step = (height as usize) << 3;
  fill(into, 0, height);
  for (const end = tile + step * (columns as usize); tile < end; tile += step) {
    for (let at: usize = 0; at < step; at += 16) {
      const values = v128.load(tile + at);
      v128.store(into + at, f64x2.add(v128.load(into + at), f64x2.mul(values, values)));
    }
  }
}

/** Adds the sum of each vector's lanes to two neighbouring values. */
export function addLaneSums(into: usize, first: v128, second: v128): void {
  const sums = f64x2.add(v128.shuffle<f64>(first, second, 0, 2), v128.shuffle<f64>(first, second, 1, 3));
  v128.store(into, f64x2.add(v128.load(into), sums));
}

function sumLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}
