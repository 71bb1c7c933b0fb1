import { readSync } from "node:fs";
import type { Runner, Source, Task } from "../core/runner";

/** Does every step on the calling thread. */
export const inlineRunner: Runner = {
  read(source: Source, offset: number, target: Uint8Array): number {
    if ("bytes" in source) {
      const part = source.bytes.subarray(offset, offset + target.length);
      target.set(part);
      return part.length;
    }
    const length = Math.max(0, Math.min(target.length, source.size - offset));
    return readSync(source.descriptor, target, 0, length, offset);
  },

  map<Input, Result>(task: Task<Input, Result>, input: Input, count: number): Result[] {
    return Array.from({ length: count }, (_, index) => task.run(input, index, inlineRunner));
  },

  checkpoint(): void {},
};
