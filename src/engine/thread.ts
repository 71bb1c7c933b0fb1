// A helper thread: it does steps of whatever pass it is sent.
import { workerData } from "node:worker_threads";
import { TASKS } from "../core/pipeline/tasks";
import { collectGarbage } from "./memory";
import { inlineRunner } from "./inline-runner";
import {
  COLLECT,
  NEXT_STEP,
  STEPS_POSTED,
  type PassMessage,
  type StepMessage,
  type ThreadSetup,
} from "./thread-messages";

const { port } = workerData as ThreadSetup;

port.on("message", (message: PassMessage | typeof COLLECT) => {
  if (message === COLLECT) void collectGarbage();
  else doSteps(message);
});

function doSteps({ id, task: name, input, count, control }: PassMessage): void {
  const task = TASKS.find((candidate) => candidate.name === name);
  for (let index; task && (index = Atomics.add(control, NEXT_STEP, 1)) < count;) {
    try {
      port.postMessage({ id, index, result: task.run(input as never, index, inlineRunner) } satisfies StepMessage);
    } catch {
      port.postMessage({ id, index, failed: true } satisfies StepMessage);
    }
    Atomics.add(control, STEPS_POSTED, 1);
    Atomics.notify(control, STEPS_POSTED);
  }
}
