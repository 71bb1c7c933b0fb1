// Joins what the blocks found into one description of each column.
import { renumber, SUMMARY } from "../../kernels/scan-rows";
import { LIMITS } from "../limits";
import type { Reading } from "./formats";
import { booleanValue } from "./parse-cell";
import { MOST_LEVEL_SPELLINGS } from "./rare-cells";
import { cellsOf } from "./rows";
import type { ScannedBlock } from "./scan-block";
import { byCodePoint, isMissingLevel, truthOf } from "./spellings";
import { MISSING, UNREADABLE, type Column } from "./table";

type Description = Omit<Column, "name" | "named">;

/** Also renumbers a category's cells, from each block's own numbers to the table's levels. */
export function describeColumn(
  blocks: ScannedBlock[],
  index: number,
  reading: Reading,
  missing: string[],
): Description {
  const { format, readAs, ambiguity } = reading;
  const column: Description = {
    type: format.kind === "clock" ? "number" : format.kind,
    readAs,
    format,
    ambiguity,
    levels: [],
    missingSpellings: [],
    missingCount: 0,
    unreadableCount: 0,
    min: Infinity,
    max: -Infinity,
    sum: 0,
  };
  const at = index * SUMMARY.length;
  for (const { summaries, missingSpellings } of blocks) {
    column.min = Math.min(column.min, summaries[at + SUMMARY.min]);
    column.max = Math.max(column.max, summaries[at + SUMMARY.max]);
    column.sum += summaries[at + SUMMARY.sum];
    column.missingCount += summaries[at + SUMMARY.missing];
    column.unreadableCount += summaries[at + SUMMARY.unreadable];
    const spellings = missingSpellings.get(index);
    if (spellings) column.missingSpellings = [...new Set([...column.missingSpellings, ...spellings])];
  }
  if (format.kind === "category") assignLevels(column, blocks, index, reading, missing);
  if (column.min > column.max) {
    column.min = column.max = NaN;
    if (column.unreadableCount === 0 && !reading.forced) column.type = "empty";
  }
  return column;
}

function assignLevels(
  column: Description,
  blocks: ScannedBlock[],
  index: number,
  reading: Reading,
  missing: string[],
): void {
  const counts = new Map<string, number>();
  for (const block of blocks) {
    if (counts.size > MOST_LEVEL_SPELLINGS) break;
    const own = block.levels.get(index);
    own?.texts.forEach((text, number) => counts.set(text, own.counts[number] + (counts.get(text) ?? 0)));
  }
  const hasTooMany = counts.size > MOST_LEVEL_SPELLINGS;
  // A spelling met only in a ragged or skipped row has no cells.
  for (const [text, count] of counts) if (count === 0) counts.delete(text);
  const isMissing = (text: string): boolean => isMissingLevel(text) || missing.includes(text);
  const present = [...counts.keys()].filter((text) => !isMissing(text));
  if (hasTooMany || present.length > LIMITS.levels) {
    Object.assign(column, { type: "text", readAs: "text", min: 0, max: 0, sum: 0 });
    for (const block of blocks) renumberBlock(block, index, new Float64Array(MOST_LEVEL_SPELLINGS + 1));
    return;
  }

  const isBoolean = reading.forced ? reading.readAs === "boolean" : spellsBooleans(present);
  if (isBoolean) {
    present.sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0) || byCodePoint(a, b));
    const spelling = (truth: number): string =>
      present.find((text) => booleanValue(text) === truth) ?? String(truth === 1);
    Object.assign(column, { type: "boolean", readAs: "boolean", levels: [spelling(0), spelling(1)] });
  } else column.levels = present.sort(byCodePoint);

  const values = new Map(present.map((text, level) => [text, isBoolean ? (booleanValue(text) ?? UNREADABLE) : level]));
  Object.assign(column, { min: Infinity, max: -Infinity, sum: 0 });
  for (const [text, count] of counts) tally(column, text, values.get(text) ?? MISSING, count);
  for (const block of blocks) {
    const numbers = Float64Array.from(block.levels.get(index)?.texts ?? [], (text) => values.get(text) ?? MISSING);
    renumberBlock(block, index, numbers);
  }
}

function renumberBlock(block: ScannedBlock, column: number, numbers: Float64Array): void {
  if (numbers.every((value, number) => value === number)) return;
  const gaps = renumber(cellsOf(block, column), numbers, column * block.rowCount);
  if (!numbers.every(Number.isFinite)) block.laterGaps.push(gaps);
}

function tally(column: Description, text: string, value: number, count: number): void {
  if (Number.isNaN(value)) {
    column.missingCount += count;
    column.missingSpellings.push(text);
  } else if (value === UNREADABLE) column.unreadableCount += count;
  else {
    column.min = Math.min(column.min, value);
    column.max = Math.max(column.max, value);
    column.sum += value * count;
  }
}

/** Both truths must be there: a column of `F` alone is more likely one of sexes. */
function spellsBooleans(spellings: string[]): boolean {
  const truths = new Set(spellings.map(truthOf));
  return truths.size === 2 && !truths.has(undefined);
}
