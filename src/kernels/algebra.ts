import bytes from "../../build/algebra.wasm";

/** A byte offset into the kernel's memory: the `byteOffset` of a vector from `allocate`. */
type Address = number;

/** Documented where `assembly/algebra.ts` takes them from. */
interface AlgebraKernel {
  memory: WebAssembly.Memory;
  heapBase(): Address;
  dot(a: Address, b: Address, length: number): number;
  addScaled(into: Address, source: Address, factor: number, length: number): void;
  standardise(into: Address, source: Address, centre: number, factor: number, height: number): void;
  multiplyBy(into: Address, source: Address, height: number): void;
  indicate(into: Address, source: Address, value: number, height: number): void;
  addSquares(into: Address, source: Address, height: number): void;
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

/** A tile of this many rows and a few hundred columns stays in the processor's cache. */
export const TILE_ROWS = 264;

/** The height of a tile that holds `rows` rows: the kernels take four at a time. */
export function tileHeight(rows: number, most: number = TILE_ROWS): number {
  return Math.min(most, Math.max(4, Math.ceil(rows / 4) * 4));
}

const PAGE_BYTES = 65_536;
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
  const start = Math.ceil(top / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
  top = start + length * 8;
  const shortfall = top - kernel.memory.buffer.byteLength;
  if (shortfall > 0) kernel.memory.grow(Math.ceil(shortfall / PAGE_BYTES));
  return new Float64Array(kernel.memory.buffer, start, length).fill(0);
}

export function copyIn(values: ArrayLike<number>): Float64Array {
  const vector = allocate(values.length);
  vector.set(values);
  return vector;
}
