// What passes between the client and its worker. One request is in flight at a time.
import type { Query } from "../core/report/queries";
import type { Job } from "./job";

export interface WorkerSetup {
  /** Its one element is 1 when the request in flight is no longer wanted. Shared, as a busy worker reads no messages. */
  cancelFlag: Int32Array;
}

export interface Request {
  job: Job;
  query: Query;
}

export interface Progress {
  activity: string;
  fraction: number;
}

/** Any number of `progress` replies, then exactly one of the others. */
export type Reply =
  | ({ type: "progress" } & Progress)
  | { type: "answer"; answer: unknown }
  | { type: "refusal"; message: string }
  | { type: "cancelled" };
