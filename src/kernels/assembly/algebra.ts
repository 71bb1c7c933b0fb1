// Dense linear algebra on column-major float64 matrices. Arguments of type usize are addresses or byte counts.
// The heavy loops take four columns against two, which keeps the arithmetic units busier than the memory.
// Their multiply-adds are fused where the processor can; nothing relies on which rounding they get.
import { addLaneSums, addScaled, dot, fill, RUN_BYTES, standardise } from "./vectors";

export { addGramProduct, multiply } from "./products";
export { tallyResiduals } from "./residuals";
export { takeStep, visitRows } from "./steps";
export { addScaled, dot, fill, indicate, multiplyBy, pick, standardise, sumRowSquares } from "./vectors";

/** A column whose squares sum to less than this is rounding dust, and reflecting it would overflow. */
const NEGLIGIBLE: f64 = 1e-290;

// The state of the four reflections in hand. Reflection a is I − τ·v·vᵀ, where v is `head` over the tile's column.
const taus = memory.data(32, 16);
const heads = memory.data(32, 16);
/** The dot products of the four columns with each other, 4 × 4. */
const overlaps = memory.data(128, 16);
/** A 4 × 2 block of dot products or multipliers. */
const block = memory.data(64, 16);

/** Where the caller's memory may begin. */
export function heapBase(): usize {
  return __heap_base;
}

/**
 * Folds a tile into the upper triangular `r`, so that rᵀr grows by tileᵀtile, and destroys the tile.
 * Householder reflections are orthogonal, so they amplify no error.
 */
export function fold(r: usize, size: i32, tile: usize, height: i32): void {
  const step = (height as usize) << 3;
  for (let first = 0; first < size; first += 4) {
    const next = min(first + 4, size);
    if (!reflectPanel(r, size, tile, height, first, next) || next === size) continue;
    const panel = cell(tile, height, 0, first);
    let column = next;
    if ((size - next) & 1) {
      for (let j = first; j < next; j++) applyReflection(r, size, tile, height, j, column);
      column++;
    }
    for (; column < size; column += 2) {
      const pair = cell(tile, height, 0, column);
      dotBlock(panel, pair, step);
      chainReflections(block, cell(r, size, first, column));
      chainReflections(block + 32, cell(r, size, first, column + 1));
      subtractBlock(panel, pair, step);
    }
  }
}

/** tile = tile · r⁻¹ by substitution, for an upper triangular `r`. */
export function solveRows(r: usize, size: i32, tile: usize, height: i32): void {
  const step = (height as usize) << 3;
  for (let first = 0; first < size; first += 4) {
    const next = min(first + 4, size);
    // An odd column out is solved along with the panel.
    const firstPair = next + ((size - next) & 1);
    for (let j = first; j < next; j++) {
      const solved = cell(tile, height, 0, j);
      standardise(solved, solved, 0, 1 / load<f64>(cell(r, size, j, j)), height);
      for (let k = j + 1; k < firstPair; k++) {
        addScaled(cell(tile, height, 0, k), solved, -load<f64>(cell(r, size, j, k)), height);
      }
    }
    for (let column = firstPair; column < size; column += 2) {
      copyFour(block, cell(r, size, first, column));
      copyFour(block + 32, cell(r, size, first, column + 1));
      subtractBlock(cell(tile, height, 0, first), cell(tile, height, 0, column), step);
    }
  }
}

/** x = r⁻¹ · x, for the leading `size` columns of an upper triangular `r` that has `rows` rows. */
export function backSubstitute(r: usize, rows: i32, size: i32, x: usize): void {
  for (let j = size - 1; j >= 0; j--) {
    const value = load<f64>(x + (j << 3)) / load<f64>(cell(r, rows, j, j));
    store<f64>(x + (j << 3), value);
    if (value !== 0) addScaled(x, cell(r, rows, 0, j), -value, j);
  }
}

function cell(matrix: usize, rows: i32, row: i32, column: i32): usize {
  return matrix + (((column * rows + row) as usize) << 3);
}

function copyFour(into: usize, source: usize): void {
  v128.store(into, v128.load(source));
  v128.store(into, v128.load(source, 16), 16);
}

/** Makes the reflections of columns `first` to `next` − 1. Returns false when those columns are all zero. */
function reflectPanel(r: usize, size: i32, tile: usize, height: i32, first: i32, next: i32): bool {
  let any = false;
  for (let j = first; j < next; j++) {
    const slot = (j & 3) << 3;
    const column = cell(tile, height, 0, j);
    const squares = dot(column, column, height);
    const diagonal = load<f64>(cell(r, size, j, j));
    // The sign opposite to the diagonal's keeps `head` free of cancellation.
    const pivot = -copysign(sqrt(diagonal * diagonal + squares), diagonal);
    const head = diagonal - pivot;
    const negligible = squares < NEGLIGIBLE;
    store<f64>(heads + slot, head);
    store<f64>(taus + slot, negligible ? 0 : -1 / (pivot * head));
    for (let earlier = first; earlier < j; earlier++) {
      const overlap = negligible || next === size ? 0 : dot(cell(tile, height, 0, earlier), column, height);
      store<f64>(overlaps + (slot << 2) + ((earlier & 3) << 3), overlap);
    }
    if (negligible) continue;
    any = true;
    store<f64>(cell(r, size, j, j), pivot);
    for (let k = j + 1; k < next; k++) applyReflection(r, size, tile, height, j, k);
  }
  return any;
}

function applyReflection(r: usize, size: i32, tile: usize, height: i32, j: i32, column: i32): void {
  const head = load<f64>(heads + ((j & 3) << 3));
  const vector = cell(tile, height, 0, j);
  const target = cell(tile, height, 0, column);
  const top = cell(r, size, j, column);
  const weight = load<f64>(taus + ((j & 3) << 3)) * (head * load<f64>(top) + dot(vector, target, height));
  store<f64>(top, load<f64>(top) - weight * head);
  addScaled(target, vector, -weight, height);
}

/** Turns a column's four dot products into the multipliers of the four reflections in turn, and updates its `top` in r. */
function chainReflections(dots: usize, top: usize): void {
  for (let slot: usize = 0; slot < 32; slot += 8) {
    const head = load<f64>(heads + slot);
    let product = head * load<f64>(top + slot) + load<f64>(dots + slot);
    for (let earlier: usize = 0; earlier < slot; earlier += 8) {
      product -= load<f64>(overlaps + (slot << 2) + earlier) * load<f64>(dots + earlier);
    }
    const weight = load<f64>(taus + slot) * product;
    store<f64>(dots + slot, weight);
    store<f64>(top + slot, load<f64>(top + slot) - weight * head);
  }
}

/** block = panelᵀ · pair */
function dotBlock(panel: usize, pair: usize, step: usize): void {
  inline.always(fill(block, 0, 8));
  for (let at: usize = 0; at < step; at += RUN_BYTES) addDots(panel + at, pair + at, step, min(RUN_BYTES, step - at));
}

/** Sums are named for the panel's column (a to d) and the pair's (0 or 1). */
function addDots(panel: usize, pair: usize, step: usize, length: usize): void {
  const zero = f64x2.splat(0);
  // prettier-ignore
  let a0 = zero, b0 = zero, c0 = zero, d0 = zero, a1 = zero, b1 = zero, c1 = zero, d1 = zero;
  for (const end = panel + length; panel < end; panel += 16, pair += 16) {
    const left = v128.load(pair);
    const right = v128.load(pair + step);
    const a = v128.load(panel);
    a0 = f64x2.relaxed_madd(a, left, a0);
    a1 = f64x2.relaxed_madd(a, right, a1);
    const b = v128.load(panel + step);
    b0 = f64x2.relaxed_madd(b, left, b0);
    b1 = f64x2.relaxed_madd(b, right, b1);
    const c = v128.load(panel + 2 * step);
    c0 = f64x2.relaxed_madd(c, left, c0);
    c1 = f64x2.relaxed_madd(c, right, c1);
    const d = v128.load(panel + 3 * step);
    d0 = f64x2.relaxed_madd(d, left, d0);
    d1 = f64x2.relaxed_madd(d, right, d1);
  }
  inline.always(addLaneSums(block, a0, b0));
  inline.always(addLaneSums(block + 16, c0, d0));
  inline.always(addLaneSums(block + 32, a1, b1));
  inline.always(addLaneSums(block + 48, c1, d1));
}

/** pair −= panel · block */
function subtractBlock(panel: usize, pair: usize, step: usize): void {
  const a0 = v128.load64_splat(block);
  const b0 = v128.load64_splat(block, 8);
  const c0 = v128.load64_splat(block, 16);
  const d0 = v128.load64_splat(block, 24);
  const a1 = v128.load64_splat(block, 32);
  const b1 = v128.load64_splat(block, 40);
  const c1 = v128.load64_splat(block, 48);
  const d1 = v128.load64_splat(block, 56);
  for (const end = panel + step; panel < end; panel += 16, pair += 16) {
    const a = v128.load(panel);
    const b = v128.load(panel + step);
    const c = v128.load(panel + 2 * step);
    const d = v128.load(panel + 3 * step);
    const left = f64x2.relaxed_nmadd(b, b0, f64x2.relaxed_nmadd(a, a0, v128.load(pair)));
    v128.store(pair, f64x2.relaxed_nmadd(d, d0, f64x2.relaxed_nmadd(c, c0, left)));
    const right = f64x2.relaxed_nmadd(b, b1, f64x2.relaxed_nmadd(a, a1, v128.load(pair + step)));
    v128.store(pair + step, f64x2.relaxed_nmadd(d, d1, f64x2.relaxed_nmadd(c, c1, right)));
  }
}
