/** A table's UTF-8 bytes: in memory, or in an open file. Either can be sent to another thread without a copy. */
export type Source = { bytes: Uint8Array } | { descriptor: number; size: number };

export interface SourceReader {
  /** Fills `target` from `offset` on. Returns the bytes read, which are fewer only at the end of the source. */
  read(source: Source, offset: number, target: Uint8Array): number;
}

/**
 * One step of a parallel pass. `run` must be pure, as it may run on any thread, in any order, or twice.
 * Input and result are cloned between threads, so bulk data belongs in a SharedArrayBuffer.
 */
export interface Task<Input, Result> {
  /** Names the task between threads, and in the progress message: "Reading". */
  name: string;
  run(input: Input, index: number, reader: SourceReader): Result;
}

/** All that the core needs from outside. Calls block, so the core is plain synchronous code. */
export interface Runner extends SourceReader {
  /** Runs steps 0 to `count` − 1, and returns their results in that order. */
  map<Input, Result>(task: Task<Input, Result>, input: Input, count: number): Result[];
  /** A hint that it is worth getting more threads ready. */
  expectLongWork?(): void;
  /** Reports progress from a long loop, and throws `Cancelled` when the work is no longer wanted. Cheap. */
  checkpoint(activity: string, fraction: number): void;
}

export function sizeOf(source: Source): number {
  return "bytes" in source ? source.bytes.length : source.size;
}
