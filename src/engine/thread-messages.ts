import type { MessagePort } from "node:worker_threads";

/** What a helper thread starts with. */
export interface ThreadSetup {
  port: MessagePort;
}

/** A pass. Threads claim its steps one at a time from the counter in `control`. */
export interface PassMessage {
  id: number;
  task: string;
  input: unknown;
  count: number;
  control: Int32Array;
}

/** Sent in place of a pass, it asks for a garbage collection. */
export const COLLECT = "collect";

/** Places in `control`. */
export const NEXT_STEP = 0;
export const STEPS_POSTED = 1;

/** A step that failed has no result, and is done again by the coordinator, which then meets the fault itself. */
export type StepMessage = { id: number; index: number } & ({ result: unknown } | { failed: true });
