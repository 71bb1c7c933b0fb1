// Speaks the worker's protocol, and misbehaves as the job's formula says.
import { parentPort, threadId, workerData } from "node:worker_threads";

const behaviours = {
  answer: () => ({ type: "answer", answer: threadId }),
  refuse: () => ({ type: "refusal", message: "The file is empty." }),
  exit: () => process.exit(3),
  throw() {
    throw new Error("a bug");
  },
  hoard() {
    const hoard = [];
    for (;;) hoard.push(new Array(100_000).fill(0.5));
  },
  "work until cancelled"() {
    parentPort.postMessage({ type: "progress", activity: "Reading", fraction: 0.5 });
    while (Atomics.load(workerData.cancelFlag, 0) === 0);
    return { type: "cancelled" };
  },
  "work for ever"() {
    parentPort.postMessage({ type: "progress", activity: "Reading", fraction: 0.5 });
    for (;;);
  },
};

parentPort.on("message", ({ job }) => parentPort.postMessage(behaviours[job.settings.formula]()));
