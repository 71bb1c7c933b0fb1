/** Below this, copying an array to another thread costs less than sharing it. */
const SHARE_FROM_BYTES = 65_536;

/** A buffer that other threads can read without a copy, where it is large enough for that to matter. */
export function shareableBuffer(bytes: number): ArrayBufferLike {
  return bytes < SHARE_FROM_BYTES ? new ArrayBuffer(bytes) : new SharedArrayBuffer(bytes);
}

/** `start`, `start` + 1, …, `end` − 1. */
export function range(start: number, end: number): number[] {
  const values: number[] = [];
  for (let value = start; value < end; value++) values.push(value);
  return values;
}

/** The row numbers 0 to `count` − 1. */
export function allRows(count: number): Int32Array {
  const rows = new Int32Array(shareableBuffer(count * 4));
  for (let row = 0; row < count; row++) rows[row] = row;
  return rows;
}

/** Sorts `rows` into `count` groups, keeping their order. `groups[i]` is the group of `rows[i]`, or −1 for none. */
export function groupRows(rows: Int32Array, groups: ArrayLike<number>, count: number): Int32Array[] {
  const starts = new Int32Array(count + 1);
  for (let i = 0; i < rows.length; i++) if (groups[i] >= 0) starts[groups[i] + 1]++;
  for (let group = 0; group < count; group++) starts[group + 1] += starts[group];
  const sorted = new Int32Array(shareableBuffer(starts[count] * 4));
  const parts = range(0, count).map((group) => sorted.subarray(starts[group], starts[group + 1]));
  for (let i = 0; i < rows.length; i++) if (groups[i] >= 0) sorted[starts[groups[i]]++] = rows[i];
  return parts;
}

export function concatenate(
  pieces: Uint8Array[],
  bufferOf: (bytes: number) => ArrayBufferLike = (bytes) => new ArrayBuffer(bytes),
): Uint8Array {
  const whole = new Uint8Array(bufferOf(sum(pieces.map(({ length }) => length))));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

export function norm(values: ArrayLike<number>): number {
  return Math.sqrt(dot(values, values));
}

/** The item with the highest score; the first of several. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  let winner: Item | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const value = score(item);
    if (value > highest) [winner, highest] = [item, value];
  }
  return winner;
}

export function extent(values: ArrayLike<number>): { min: number; max: number } {
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] < min) min = values[i];
    if (values[i] > max) max = values[i];
  }
  return { min, max };
}

export function finiteOrNull(value: number | undefined): number | null {
  // Adding zero turns −0 into 0.
  return value !== undefined && Number.isFinite(value) ? value + 0 : null;
}
