// The thread that holds one file's session. An unexpected error ends it, and the client starts another.
import { join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { Cancelled, InputError } from "../core/errors";
import { collectGarbage } from "./memory";
import type { Reply, Request, WorkerSetup } from "./messages";
import { Session } from "./session";
import { ThreadedRunner } from "./threaded-runner";

const PROGRESS_INTERVAL_MS = 100;
/** Less garbage than this is not worth the pause of a collection. */
const MOST_GROWTH_BYTES = 2 * 2 ** 20;

const { cancelFlag }: WorkerSetup = workerData;
const runner = new ThreadedRunner({ script: join(__dirname, "thread.js"), checkpoint });
const session = new Session(runner);
let bytesKept = 0;
let nextProgressAt = 0;

parentPort?.on("message", (request: Request) => {
  nextProgressAt = performance.now() + PROGRESS_INTERVAL_MS;
  try {
    sendAnswer(request);
  } catch (error) {
    if (error instanceof Cancelled) send({ type: "cancelled" });
    else if (error instanceof InputError) send({ type: "refusal", message: error.message });
    else throw error;
  }
  void freeGarbage();
});

async function freeGarbage(): Promise<void> {
  if (process.memoryUsage().arrayBuffers - bytesKept < MOST_GROWTH_BYTES) return;
  runner.collectGarbage();
  await collectGarbage();
  bytesKept = process.memoryUsage().arrayBuffers;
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
