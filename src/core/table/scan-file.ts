import { encodePlans } from "../../kernels/scan-rows";
import { InputError } from "../errors";
import { sizeOf, type Runner } from "../runner";
import { MOST_LEVEL_SPELLINGS } from "./rare-cells";
import { ROW_COUNT_MARGIN, scanBlock, scanTask, type ScannedBlock, type ScanPlan } from "./scan-block";

/**
 * Reads every block. Each guesses that a record starts after its first line break, which is wrong only inside
 * quotes; a block that does not start where the last one ended is read again from there.
 */
export function scanFile(runner: Runner, plan: ScanPlan, mayHoldFreeText: boolean): ScannedBlock[] {
  const count = Math.ceil((sizeOf(plan.source) - plan.start) / plan.blockBytes);
  // Listing every value of a free-text column is slow, so a few blocks go first to find such columns.
  const trial = mayHoldFreeText
    ? Math.ceil((ROW_COUNT_MARGIN * MOST_LEVEL_SPELLINGS * plan.rowBytes) / plan.blockBytes)
    : 0;
  const blocks: ScannedBlock[] = [];
  appendBlocks(runner, plan, blocks, Math.min(trial, count));
  if (trial > 0 && trial < count) plan = withFreeText(plan, blocks);
  appendBlocks(runner, plan, blocks, count);
  return blocks;
}

function appendBlocks(runner: Runner, plan: ScanPlan, blocks: ScannedBlock[], total: number): void {
  const firstBlock = blocks.length;
  if (total <= firstBlock) return;
  for (const guess of runner.map(scanTask, { plan, firstBlock }, total - firstBlock)) {
    const start = blocks.at(-1)?.end ?? plan.start;
    if (guess.start !== start) runner.checkpoint(scanTask.name, blocks.length / total);
    const block = guess.start === start ? guess : scanBlock(runner, plan, blocks.length, start);
    if (block.refusal) throw new InputError(block.refusal);
    blocks.push(block);
  }
}

function withFreeText(plan: ScanPlan, blocks: ScannedBlock[]): ScanPlan {
  const formats = plan.formats.map((format, column) => {
    if (format.kind !== "category") return format;
    const spellings = new Set(blocks.flatMap((block) => block.levels.get(column)?.texts ?? []));
    return spellings.size > MOST_LEVEL_SPELLINGS ? { kind: "text" as const } : format;
  });
  return { ...plan, formats, kernelPlans: encodePlans(formats) };
}
