// Loops over float64 vectors. Arguments of type usize are addresses.

export function dot(a: usize, b: usize, length: i32): f64 {
  const end = (length as usize) << 3;
  let even = f64x2.splat(0);
  let odd = f64x2.splat(0);
  let at: usize = 0;
  for (; at + 32 <= end; at += 32) {
    even = f64x2.add(even, f64x2.mul(v128.load(a + at), v128.load(b + at)));
    odd = f64x2.add(odd, f64x2.mul(v128.load(a + at, 16), v128.load(b + at, 16)));
  }
  let sum = sumLanes(f64x2.add(even, odd));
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

/** into += source² */
export function addSquares(into: usize, source: usize, height: i32): void {
  for (let at: usize = 0; at < (height as usize) << 3; at += 16) {
    const values = v128.load(source + at);
    v128.store(into + at, f64x2.add(v128.load(into + at), f64x2.mul(values, values)));
  }
}

export function sumLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}
