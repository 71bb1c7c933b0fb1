import { Worker, type ResourceLimits } from "node:worker_threads";
import { Cancelled, InputError } from "../core/errors";
import type { Answer, Queries, Query } from "../core/report/queries";
import type { Job } from "./job";
import { HEAP_LIMITS } from "./memory";
import type { Progress, Reply, Request, WorkerSetup } from "./messages";

/** Some steps cannot be interrupted. A worker is ended when it has not stopped this long after the user's Cancel… */
const CANCEL_GRACE_MS = 100;
/** …or this long after newer work replaced its own, where its cached table is worth a longer wait. */
const REPLACED_GRACE_MS = 1000;
/** A worker frees an old table only after the next fit. A larger one is freed at once, by changing workers. */
const MOST_DISCARDED_BYTES = 32 * 2 ** 20;

export interface AskOptions {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

interface Call extends AskOptions {
  request: Request;
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

/** Asks one file's questions of a worker, in turn. A worker that has died is replaced at the next question. */
export class EngineClient {
  private readonly cancelFlag = new Int32Array(new SharedArrayBuffer(4));
  private worker: Worker | undefined;
  private waiting: Call[] = [];
  private running: Call | undefined;
  private deadline: NodeJS.Timeout | undefined;
  private readonly onTurnEnded: (() => void)[] = [];
  private holdsGarbage = false;
  private closed = false;

  constructor(
    private readonly script: string,
    private readonly resourceLimits: ResourceLimits = HEAP_LIMITS,
  ) {}

  /** Always settles: with the answer, an `InputError`, `Cancelled`, or an error that says how the worker ended. */
  ask<Kind extends keyof Queries>(job: Job, query: Query<Kind>, options: AskOptions = {}): Promise<Answer<Kind>> {
    const { signal } = options;
    if (this.closed || signal?.aborted) return Promise.reject(new Cancelled());
    let abandon: () => void;
    const answer = new Promise((resolve, reject) => {
      const call: Call = { ...options, request: { job, query: query as Query }, resolve, reject };
      abandon = () => this.abandon(call, REPLACED_GRACE_MS);
      signal?.addEventListener("abort", abandon);
      this.waiting.push(call);
      this.advance();
    });
    return answer.finally(() => signal?.removeEventListener("abort", abandon)) as Promise<Answer<Kind>>;
  }

  /** Starts the worker ahead of the first question. */
  warmUp(): void {
    this.worker ??= this.startWorker();
  }

  /** Says that a table of this size has been replaced, so that what the worker holds of it is garbage. */
  discard(bytes: number): void {
    this.holdsGarbage ||= bytes > MOST_DISCARDED_BYTES;
    this.advance();
  }

  /** Resolves when the worker has finished with every question asked so far, and so reads none of their inputs. */
  async idle(): Promise<void> {
    while (this.running) await new Promise<void>((resolve) => this.onTurnEnded.push(resolve));
  }

  /** Cancels every question, running or waiting. */
  cancel(): void {
    for (const call of this.waiting.splice(0)) call.reject(new Cancelled());
    if (this.running) this.abandon(this.running, CANCEL_GRACE_MS);
  }

  dispose(): void {
    this.closed = true;
    this.cancel();
    this.endWorker();
  }

  private advance(): void {
    if (this.running || this.closed) return;
    if (this.holdsGarbage) {
      this.endWorker();
      this.warmUp();
    }
    this.running = this.waiting.shift();
    if (!this.running) return;
    Atomics.store(this.cancelFlag, 0, 0);
    this.worker ??= this.startWorker();
    this.worker.postMessage(this.running.request);
  }

  /** The caller is released at once; the worker's turn ends when it replies, or at the deadline. */
  private abandon(call: Call, graceMs: number): void {
    call.reject(new Cancelled());
    call.onProgress = undefined;
    this.waiting = this.waiting.filter((other) => other !== call);
    if (call !== this.running) return;
    Atomics.store(this.cancelFlag, 0, 1);
    clearTimeout(this.deadline);
    this.deadline = setTimeout(() => this.loseWorker(new Cancelled()), graceMs);
  }

  private startWorker(): Worker {
    const workerData: WorkerSetup = { cancelFlag: this.cancelFlag };
    const worker = new Worker(this.script, { workerData, resourceLimits: this.resourceLimits });
    // A worker that has been replaced can still deliver events.
    worker.on("message", (reply: Reply) => worker === this.worker && this.receive(reply));
    worker.on("error", (error: Error) => worker === this.worker && this.loseWorker(describeCrash(error)));
    worker.on("exit", (code) => worker === this.worker && this.loseWorker(describeCrash(new Error(`exit ${code}`))));
    return worker;
  }

  private receive(reply: Reply): void {
    if (reply.type === "progress") return this.running?.onProgress?.(reply);
    if (reply.type === "answer") this.running?.resolve(reply.answer);
    else this.running?.reject(reply.type === "refusal" ? new InputError(reply.message) : new Cancelled());
    this.endTurn();
    this.advance();
  }

  private loseWorker(reason: Error): void {
    this.running?.reject(reason);
    this.endWorker();
    this.advance();
  }

  private endWorker(): void {
    void this.worker?.terminate();
    this.worker = undefined;
    this.holdsGarbage = false;
    this.endTurn();
  }

  private endTurn(): void {
    clearTimeout(this.deadline);
    this.running = undefined;
    for (const notify of this.onTurnEnded.splice(0)) notify();
  }
}

function describeCrash(cause: Error): Error {
  const outOfMemory = /memory|allocation failed/i.test(cause.message);
  const message = outOfMemory
    ? "Theta ran out of memory. Try fewer terms, or close other fitted files."
    : `Theta's worker stopped unexpectedly (${cause.message}). The next fit starts a new one.`;
  return new Error(message, { cause });
}
