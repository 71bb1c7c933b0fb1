import { encodePlans } from "../../kernels/scan-rows";
import { InputError } from "../errors";
import { LIMITS } from "../limits";
import { sizeOf, type Runner, type Source } from "../runner";
import type { ReadSettings } from "../settings";
import { assemble } from "./assemble";
import { FormatJudge } from "./format-judge";
import { readHead, type Head } from "./head";
import { findLayout, type Layout } from "./layout";
import { findNonData } from "./non-data";
import type { ScannedBlock, ScanPlan } from "./scan-block";
import { scanFile } from "./scan-file";
import { asLevel, trimCell } from "./split";
import type { Table } from "./table";

/** A block's text fits in a core's cache, unless it would then have too few rows to be worth a pass. */
const BLOCK_BYTES = 2 ** 20;
const LEAST_BLOCK_ROWS = 256;
const MOST_BLOCK_BYTES = 2 ** 25;
/** Nearly every file is read once. A late change of type can uncover a totals row, which takes one more. */
const MOST_PASSES = 4;

/**
 * Guesses the layout and the formats from the top of the file, reads it all, and reads it again if the whole
 * shows the guess to be wrong. The result does not depend on `blockBytes`.
 */
export function readTable(runner: Runner, source: Source, settings: ReadSettings, blockBytes?: number): Table {
  if (sizeOf(source) > LIMITS.fileBytes) {
    throw new InputError(`The file is larger than ${LIMITS.fileBytes / 2 ** 30} GB, which is the limit.`);
  }
  const head = readHead(runner, source, settings.delimiter, typeof settings.header === "number" ? settings.header : 0);
  if (head.content.length === 0) throw new InputError("There is nothing to fit: the file is empty.");
  const layout = findLayout(head, settings);
  const judge = new FormatJudge(layout, head.delimiter, settings);
  const base = planScan(source, head, layout, settings, blockBytes);

  for (let pass = 1; ; pass++) {
    const { readings, standIns } = judge;
    const formats = readings.map(({ format }) => format);
    const plan: ScanPlan = { ...base, formats, standIns, kernelPlans: encodePlans(formats) };
    const scanned = scanFile(runner, plan, judge.mayHoldFreeText);
    const table = assemble(runner, plan, layout, readings, scanned);
    if (pass === MOST_PASSES) return table;

    const verdicts = reviewRows(runner, table, plan, scanned, layout.start.line, settings.keepLines ?? []);
    const rowsChanged = verdicts.size > base.verdicts.size;
    base.verdicts = verdicts;
    const formatsChanged = judge.review(runner, table);
    if (!rowsChanged && !formatsChanged) return table;
  }
}

function planScan(
  source: Source,
  head: Head,
  layout: Layout,
  settings: ReadSettings,
  givenBlockBytes: number | undefined,
): Omit<ScanPlan, "formats" | "standIns" | "kernelPlans"> {
  const { rows, header, leastWidth } = layout;
  const start = layout.start.offset;
  const rowBytes = Math.ceil(rows.reduce((sum, row) => sum + row.end - row.offset, 1) / Math.max(1, rows.length));
  const blockBytes = givenBlockBytes ?? Math.min(MOST_BLOCK_BYTES, Math.max(BLOCK_BYTES, LEAST_BLOCK_ROWS * rowBytes));
  return {
    source,
    delimiter: head.delimiter,
    start,
    blockBytes,
    rowBytes: Math.max(rowBytes, leastWidth),
    shared: sizeOf(source) - start > blockBytes,
    leastWidth,
    missing: (settings.missing ?? []).map((text) => asLevel(trimCell(text))),
    headerText: head.records.find(({ offset }) => offset === header?.offset)?.text,
    verdicts: new Map(),
  };
}

/** The plan's verdicts, with those on totals and notes, and on skipped lines that the user wants kept. */
function reviewRows(
  runner: Runner,
  table: Table,
  plan: ScanPlan,
  scanned: ScannedBlock[],
  firstLine: number,
  keepLines: number[],
): ScanPlan["verdicts"] {
  const verdicts = [...plan.verdicts];
  // What is left once a footer has gone is data, so one look is enough.
  if (!verdicts.some(([, verdict]) => verdict !== "data")) {
    for (const [{ offset, line }, reason] of findNonData(runner, table)) {
      if (!keepLines.includes(line)) verdicts.push([offset, reason]);
    }
  }
  let blockLine = firstLine;
  for (const { skipped, lineCount } of scanned) {
    for (const { offset, line } of skipped) if (keepLines.includes(blockLine + line)) verdicts.push([offset, "data"]);
    blockLine += lineCount;
  }
  return new Map(verdicts.sort(([a], [b]) => a - b));
}
