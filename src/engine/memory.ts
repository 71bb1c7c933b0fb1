// Keeps a long-lived thread near the size that it had after its first fit.
import { measureMemory } from "node:vm";
import type { ResourceLimits } from "node:worker_threads";

/** Left alone, V8 grows a busy thread's space for new objects to 48 MB, and keeps it. */
export const HEAP_LIMITS: ResourceLimits = { maxYoungGenerationSizeMb: 12 };

/**
 * Frees what this thread no longer uses. V8 does not count shared memory when it decides to collect, so replaced
 * tables would pile up. An eager measurement is the one way to ask that needs no flag on the whole process.
 */
export async function collectGarbage(): Promise<void> {
  // Node would print that measureMemory is experimental, once for each thread.
  process.removeAllListeners("warning");
  await measureMemory({ execution: "eager" });
}
