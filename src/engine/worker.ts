// The thread that holds one file's session. An unexpected error ends it, and the client starts another.
import { join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { Cancelled, InputError } from "../core/errors";
import type { Reply, Request, WorkerSetup } from "./messages";
import { Session } from "./session";
import { ThreadedRunner } from "./threaded-runner";

const PROGRESS_INTERVAL_MS = 100;

const { cancelFlag }: WorkerSetup = workerData;
const session = new Session(new ThreadedRunner({ script: join(__dirname, "thread.js"), checkpoint }));
let nextProgressAt = 0;

parentPort?.on("message", (request: Request) => {
  nextProgressAt = performance.now() + PROGRESS_INTERVAL_MS;
  send(replyTo(request));
});

function replyTo({ job, query }: Request): Reply {
  try {
    return { type: "answer", answer: session.answer(job, query) };
  } catch (error) {
    if (error instanceof Cancelled) return { type: "cancelled" };
    if (error instanceof InputError) return { type: "refusal", message: error.message };
    throw error;
  }
}

function checkpoint(activity: string, fraction: number): void {
  if (Atomics.load(cancelFlag, 0) === 1) throw new Cancelled();
  const now = performance.now();
  if (now < nextProgressAt) return;
  nextProgressAt = now + PROGRESS_INTERVAL_MS;
  send({ type: "progress", activity, fraction });
}

function send(reply: Reply): void {
  parentPort?.postMessage(reply);
}
