// A column-major matrix times a vector. Four columns at a time share each load and store of the vector.
import { addLaneSums, addScaled, dot, fill } from "./vectors";

/** into = matrix · x */
export function multiply(into: usize, matrix: usize, rows: i32, columns: i32, x: usize): void {
  const step = (rows as usize) << 3;
  const end = x + ((columns as usize) << 3);
  fill(into, 0, rows);
  for (; x + 32 <= end; x += 32, matrix += 4 * step) {
    // The columns of a triangular factor's inverse are half zeros.
    if (v128.any_true(v128.or(v128.load(x), v128.load(x, 16)))) inline.always(addFour(into, matrix, step, x));
  }
  for (; x < end; x += 8, matrix += step) addScaled(into, matrix, load<f64>(x), rows);
}

/** into += matrixᵀ · matrix · x, through `image` = matrix · x. Returns ‖image‖². */
export function addGramProduct(into: usize, matrix: usize, rows: i32, columns: i32, x: usize, image: usize): f64 {
  multiply(image, matrix, rows, columns, x);
  const step = (rows as usize) << 3;
  const end = into + ((columns as usize) << 3);
  for (; into + 32 <= end; into += 32, matrix += 4 * step) inline.always(addFourDots(into, matrix, step, image));
  for (; into < end; into += 8, matrix += step) store<f64>(into, load<f64>(into) + dot(matrix, image, rows));
  return dot(image, image, rows);
}

/** into += four columns · their four factors */
function addFour(into: usize, columns: usize, step: usize, factors: usize): void {
  const a = v128.load64_splat(factors);
  const b = v128.load64_splat(factors, 8);
  const c = v128.load64_splat(factors, 16);
  const d = v128.load64_splat(factors, 24);
  for (const end = into + (step & ~15); into < end; into += 16, columns += 16) {
    const left = f64x2.add(f64x2.mul(a, v128.load(columns)), f64x2.mul(b, v128.load(columns + step)));
    const right = f64x2.add(f64x2.mul(c, v128.load(columns + 2 * step)), f64x2.mul(d, v128.load(columns + 3 * step)));
    v128.store(into, f64x2.add(v128.load(into), f64x2.add(left, right)));
  }
  for (let k: usize = 0; step & 8 && k < 4; k++) {
    store<f64>(into, load<f64>(into) + load<f64>(factors + 8 * k) * load<f64>(columns + k * step));
  }
}

/** Adds the dot product of each of four columns with a vector to its place in `into`. */
function addFourDots(into: usize, columns: usize, step: usize, vector: usize): void {
  const zero = f64x2.splat(0);
  // prettier-ignore
  let a = zero, b = zero, c = zero, d = zero;
  for (const end = vector + (step & ~15); vector < end; vector += 16, columns += 16) {
    const values = v128.load(vector);
    a = f64x2.add(a, f64x2.mul(values, v128.load(columns)));
    b = f64x2.add(b, f64x2.mul(values, v128.load(columns + step)));
    c = f64x2.add(c, f64x2.mul(values, v128.load(columns + 2 * step)));
    d = f64x2.add(d, f64x2.mul(values, v128.load(columns + 3 * step)));
  }
  inline.always(addLaneSums(into, a, b));
  inline.always(addLaneSums(into + 16, c, d));
  for (let k: usize = 0; step & 8 && k < 4; k++) {
    store<f64>(into + 8 * k, load<f64>(into + 8 * k) + load<f64>(vector) * load<f64>(columns + k * step));
  }
}
