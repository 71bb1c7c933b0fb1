import { residualTask } from "../assess/residuals";
import { validationTask } from "../assess/validation";
import { predictTask } from "../model/predict";
import { writeTask } from "../model/write-rows";
import type { Task } from "../runner";
import { columnSumsTask } from "../solve/moments";
import { gradientTask } from "../solve/objective";
import { refineTask } from "../solve/refine";
import { foldTask } from "../solve/summary";
import { scanTask } from "../table/scan-block";

/** Every step that a helper thread can be asked to do. */
export const TASKS: Task<never, unknown>[] = [
  scanTask,
  foldTask,
  refineTask,
  columnSumsTask,
  gradientTask,
  residualTask,
  validationTask,
  predictTask,
  writeTask,
];
