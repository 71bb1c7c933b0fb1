import { availableParallelism } from "node:os";
import {
  MessageChannel,
  receiveMessageOnPort,
  SHARE_ENV,
  Worker,
  type MessagePort,
  type WorkerOptions,
} from "node:worker_threads";
import type { Runner, Task } from "../core/runner";
import { HEAP_LIMITS } from "./memory";
import { inlineRunner } from "./inline-runner";
import {
  COLLECT,
  NEXT_STEP,
  STEPS_POSTED,
  type PassMessage,
  type StepMessage,
  type ThreadSetup,
} from "./thread-messages";

export interface ThreadOptions {
  /** The bundle of `thread.ts`. */
  script: string;
  /** This one included. By default one for each core, up to `MOST_THREADS`. */
  threads?: number;
  checkpoint?: (activity: string, fraction: number) => void;
}

/** Beyond this, memory bandwidth is the limit and each thread only adds its own memory. */
const MOST_THREADS = 8;
/** A thread takes about this long to start, so less work than this is done without one. */
const START_MILLISECONDS = 40;
const POLL_MILLISECONDS = 20;
/** A helper prints nothing and opens nothing, so none of that need be set up. */
const QUICK_START: WorkerOptions = { env: SHARE_ENV, stdout: true, stderr: true, trackUnmanagedFds: false };

/**
 * Shares a pass between this thread and some helpers, and blocks until it is done. Steps are pure, so one that a
 * helper fails to deliver, even by dying, is simply done again here.
 */
export class ThreadedRunner implements Runner {
  readonly read = inlineRunner.read;
  readonly checkpoint: Runner["checkpoint"];
  private readonly helpers = new Map<Worker, MessagePort>();
  private passes = 0;

  constructor(private readonly options: ThreadOptions) {
    this.checkpoint = options.checkpoint ?? inlineRunner.checkpoint;
  }

  expectLongWork(): void {
    const threads = this.options.threads ?? Math.min(MOST_THREADS, availableParallelism());
    while (this.helpers.size < threads - 1) {
      const { port1, port2 } = new MessageChannel();
      const workerData: ThreadSetup = { port: port2 };
      const worker = new Worker(this.options.script, {
        workerData,
        transferList: [port2],
        resourceLimits: HEAP_LIMITS,
        ...QUICK_START,
      });
      const forget = (): boolean => this.helpers.delete(worker);
      worker.on("error", forget).on("exit", forget).unref();
      this.helpers.set(worker, port1);
    }
  }

  map<Input, Result>(task: Task<Input, Result>, input: Input, count: number): Result[] {
    const control = new Int32Array(new SharedArrayBuffer(8));
    const pass: PassMessage = { id: ++this.passes, task: task.name, input, count, control };
    const results = new Map<number, Result>();
    const began = performance.now();
    let shared = false;
    let quickest = Infinity;
    let slowest = 0;
    const runHere = (index: number): void => {
      const start = performance.now();
      results.set(index, task.run(input, index, this));
      quickest = Math.min(quickest, performance.now() - start);
      slowest = Math.max(slowest, performance.now() - start);
    };

    try {
      for (let index; (index = Atomics.add(control, NEXT_STEP, 1)) < count;) {
        this.checkpoint(task.name, index / count);
        const left = count - index - 1;
        const isLong = performance.now() - began > START_MILLISECONDS / 2 && quickest * left > START_MILLISECONDS;
        if (!shared && index > 0 && isLong && this.options.threads !== 1) this.expectLongWork();
        if (!shared && left > 0 && this.helpers.size > 0) {
          for (const port of this.helpers.values()) port.postMessage(pass);
          shared = true;
        }
        runHere(index);
      }
      // A helper that has taken several times as long as any step took here is taken for dead.
      if (shared) this.receiveSteps(pass, results, performance.now() + 4 * slowest + 5 * START_MILLISECONDS);
      for (let index = 0; index < count; index++) if (!results.has(index)) runHere(index);
      return Array.from({ length: count }, (_, index) => results.get(index) as Result);
    } finally {
      // After a cancellation, this stops the helpers too.
      Atomics.store(control, NEXT_STEP, count);
    }
  }

  /** A buffer is freed only when every thread that has seen it has collected. */
  collectGarbage(): void {
    for (const port of this.helpers.values()) port.postMessage(COLLECT);
  }

  close(): void {
    for (const [worker, port] of this.helpers) {
      port.close();
      void worker.terminate();
    }
    this.helpers.clear();
  }

  private receiveSteps<Result>(
    { id, task, count, control }: PassMessage,
    results: Map<number, Result>,
    deadline: number,
  ): void {
    let failures = 0;
    for (;;) {
      const posted = Atomics.load(control, STEPS_POSTED);
      for (const port of this.helpers.values()) {
        for (let received; (received = receiveMessageOnPort(port));) {
          const step = received.message as StepMessage;
          if (step.id !== id) continue;
          if ("result" in step) results.set(step.index, step.result as Result);
          else failures++;
        }
      }
      if (results.size + failures === count || performance.now() > deadline) return;
      this.checkpoint(task, results.size / count);
      Atomics.wait(control, STEPS_POSTED, posted, POLL_MILLISECONDS);
    }
  }
}
