// The thread that holds one file's session. An unexpected error ends it, and the client starts another.
import { join } from "node:path";
import { measureMemory } from "node:vm";
import { parentPort, workerData } from "node:worker_threads";
import { Cancelled, InputError } from "../core/errors";
import type { Reply, Request, WorkerSetup } from "./messages";
import { Session } from "./session";
import { ThreadedRunner } from "./threaded-runner";

const PROGRESS_INTERVAL_MS = 100;
const FITS_BETWEEN_COLLECTIONS = 8;

const { cancelFlag }: WorkerSetup = workerData;
const runner = new ThreadedRunner({ script: join(__dirname, "thread.js"), checkpoint });
const session = new Session(runner);
let fits = 0;
let nextProgressAt = 0;

// Node would print that measureMemory is experimental, once for each worker.
process.removeAllListeners("warning");

parentPort?.on("message", (request: Request) => {
  nextProgressAt = performance.now() + PROGRESS_INTERVAL_MS;
  try {
    sendAnswer(request);
  } catch (error) {
    if (error instanceof Cancelled) send({ type: "cancelled" });
    else if (error instanceof InputError) send({ type: "refusal", message: error.message });
    else throw error;
  }
  if (request.query.kind === "fit" && ++fits % FITS_BETWEEN_COLLECTIONS === 0) freeSharedMemory();
});

/** V8 does not count shared memory when it decides to collect, so replaced tables would pile up in every thread. */
function freeSharedMemory(): void {
  // Helpers start again when there is work for them.
  runner.close();
  // An eager measurement is the one way to ask for a collection that needs no flag on the whole process.
  void measureMemory({ execution: "eager" });
}

function sendAnswer({ job, query }: Request): void {
  if (query.kind !== "predictTable") return send({ type: "answer", answer: session.answer(job, query) });
  // Handed over, because receiving a copy of a large table would stall the other thread.
  const answer = session.answer<"predictTable">(job, query);
  send({ type: "answer", answer }, [answer.csv.buffer as ArrayBuffer]);
}

function checkpoint(activity: string, fraction: number): void {
  if (Atomics.load(cancelFlag, 0) === 1) throw new Cancelled();
  const now = performance.now();
  if (now < nextProgressAt) return;
  nextProgressAt = now + PROGRESS_INTERVAL_MS;
  send({ type: "progress", activity, fraction });
}

function send(reply: Reply, transfer: ArrayBuffer[] = []): void {
  parentPort?.postMessage(reply, transfer);
}
