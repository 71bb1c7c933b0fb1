import bytes from "../../build/algebra.wasm";

/** A byte offset into the kernel's memory: the `byteOffset` of a vector from `allocate`. */
type Address = number;

/** Documented where `assembly/algebra.ts` takes them from. */
interface AlgebraKernel {
  memory: WebAssembly.Memory;
  heapBase(): Address;
  dot(a: Address, b: Address, length: number): number;
  fill(into: Address, value: number, length: number): void;
  pick(into: Address, source: Address, rows: Address, first: number, count: number): void;
  addScaled(into: Address, source: Address, factor: number, length: number): void;
  standardise(into: Address, source: Address, centre: number, factor: number, height: number): void;
  multiplyBy(into: Address, source: Address, height: number): void;
  indicate(into: Address, source: Address, value: number, height: number): void;
  sumRowSquares(into: Address, tile: Address, height: number, columns: number): void;
  fold(r: Address, size: number, tile: Address, height: number): void;
  solveRows(r: Address, size: number, tile: Address, height: number): void;
  backSubstitute(r: Address, rows: number, size: number, x: Address): void;
  multiply(into: Address, matrix: Address, rows: number, columns: number, x: Address): void;
  addGramProduct(into: Address, matrix: Address, rows: number, columns: number, x: Address, image: Address): number;
  visitRows(
    state: Address,
    size: number,
    tile: Address,
    height: number,
    order: Address,
    count: number,
    alpha: number,
    batchSize: number,
    inBatch: number,
  ): number;
  takeStep(state: Address, size: number, alpha: number, rows: number): void;
  tallyResiduals(
    tally: Address,
    errors: Address,
    leverage: Address,
    weights: Address,
    target: Address,
    first: number,
    count: number,
    full: number,
    outlying: number,
  ): void;
}

export const kernel = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as unknown as AlgebraKernel;

/** A tile of up to this many cells stays in the processor's cache, and the taller it is, the fewer calls it takes. */
const TILE_CELLS = 2 ** 18;
const LEAST_TILE_ROWS = 256;
/** Rounding errors grow with the length of a sum. */
const MOST_TILE_ROWS = 8192;

/** The height of the equal tiles that hold `rows` rows of `width` columns. */
export function tileHeight(rows: number, width: number): number {
  const tileCount = Math.ceil(rows / Math.max(LEAST_TILE_ROWS, Math.min(MOST_TILE_ROWS, TILE_CELLS / width)));
  return paddedHeight(rows / Math.max(1, tileCount));
}

/** The kernels take four rows at a time, and columns an odd number of cache lines apart do not evict each other. */
export function paddedHeight(rows: number): number {
  return rows < LEAST_TILE_ROWS / 2 ? 4 * Math.max(1, Math.ceil(rows / 4)) : 8 * (Math.ceil(rows / 8) | 1);
}

const PAGE_BYTES = 65_536;
/** In pages. Growing is slow, and a page costs nothing until it is used. */
const LEAST_GROWTH = 64;
const CACHE_LINE_BYTES = 64;
let top = kernel.heapBase();

/** Runs `work`, then frees all that it has allocated. Its result must not be a view of that memory. */
export function withScratch<Result>(work: () => Result): Result {
  const mark = top;
  try {
    return work();
  } finally {
    top = mark;
  }
}

/** A zeroed vector that the kernel can address, valid until the enclosing `withScratch` ends. */
export function allocate(length: number): Float64Array {
  return fill(reserve(length), 0);
}

/** As `allocate`, for a vector that will be written before it is read. */
export function reserve(length: number): Float64Array {
  const start = Math.ceil(top / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
  top = start + length * 8;
  const shortfall = top - kernel.memory.buffer.byteLength;
  if (shortfall > 0) kernel.memory.grow(Math.max(LEAST_GROWTH, Math.ceil(shortfall / PAGE_BYTES)));
  return new Float64Array(kernel.memory.buffer, start, length);
}

export function reserveRows(length: number): Int32Array {
  const { buffer, byteOffset } = reserve(Math.ceil(length / 2));
  return new Int32Array(buffer, byteOffset, length);
}

/** For a vector in the kernel's memory, where the built-in `fill` is several times slower. */
export function fill(vector: Float64Array, value: number): Float64Array {
  kernel.fill(vector.byteOffset, value, vector.length);
  return vector;
}

export function copyIn(values: ArrayLike<number>): Float64Array {
  const vector = reserve(values.length);
  vector.set(values);
  return vector;
}
