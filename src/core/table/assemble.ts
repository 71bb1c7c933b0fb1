import { decode } from "../../kernels/scan";
import { shareableBuffer } from "../arrays";
import type { SourceReader } from "../runner";
import { describeColumn } from "./columns";
import type { Reading } from "./formats";
import { nameColumns } from "./header";
import type { Layout } from "./layout";
import { missingIn } from "./rare-cells";
import { rowAt } from "./rows";
import type { ScannedBlock, ScanPlan } from "./scan-block";
import { loadText, splitLines } from "./split";
import type { Position, SkippedLines, Table } from "./table";

/** Joins scanned blocks into a table, counting their rows and lines from the start of the file. */
export function assemble(
  reader: SourceReader,
  plan: ScanPlan,
  layout: Layout,
  readings: Reading[],
  scanned: ScannedBlock[],
): Table {
  const { header } = layout;
  const described = readings.map((reading, column) =>
    describeColumn(scanned, column, reading, missingIn(plan, column)),
  );
  // Separators at the ends of the lines leave columns with no name and no values.
  let width = described.length;
  while (width > 1 && described[width - 1].type === "empty" && !header?.cells[width - 1]) width--;
  const columns = nameColumns(header, width).map((name, column) => ({
    name,
    named: Boolean(header?.cells[column]),
    ...described[column],
  }));

  const { source, delimiter } = plan;
  const table: Table = {
    source,
    delimiter,
    header,
    columns,
    blocks: [],
    rowCount: 0,
    raggedCount: 0,
    skipped: [],
    openQuotes: [],
    undecodable: null,
  };
  for (const lines of layout.skipped) addSkipped(table, lines);
  let line = layout.start.line;
  for (const block of scanned) {
    const { rowCount, values, marks, end } = block;
    const firstRow = table.rowCount;
    const start = { offset: block.start, line };
    if (rowCount > 0) table.blocks.push({ firstRow, rowCount, values, gaps: allGaps(block), marks, start, end });
    for (const lines of block.skipped)
      addSkipped(table, { line: line + lines.line, endLine: line + lines.endLine, reason: lines.reason });
    for (const quote of block.openQuotes) table.openQuotes.push({ ...quote, row: firstRow + quote.row });
    table.rowCount += rowCount;
    table.raggedCount += block.raggedCount;
    line += block.lineCount;
  }
  const offset =
    loadText(reader, source, 0, plan.start).findUndecodable(0, plan.start) ??
    scanned.find((block) => block.undecodable !== undefined)?.undecodable;
  if (offset !== undefined) table.undecodable = positionOf(reader, table, offset);
  return table;
}

function allGaps({ gaps, laterGaps }: ScannedBlock): Int32Array {
  if (laterGaps.length === 0) return gaps;
  const places = Int32Array.from([gaps, ...laterGaps].flatMap((list) => Array.from(list))).sort();
  const distinct = places.filter((place, at) => place !== places[at - 1]);
  const shared = new Int32Array(shareableBuffer(distinct.byteLength));
  shared.set(distinct);
  return shared;
}

function addSkipped({ skipped }: Table, lines: SkippedLines): void {
  const last = skipped.at(-1);
  if (last?.reason === lines.reason && last.endLine + 1 === lines.line) last.endLine = lines.endLine;
  else skipped.push({ ...lines });
}

function positionOf(reader: SourceReader, table: Table, offset: number): Position {
  const from = rowAt(reader, table, "offset", offset)?.record ?? { offset: 0, line: 1 };
  const text = loadText(reader, table.source, from.offset, offset - from.offset);
  return { offset, line: from.line + splitLines(decode(text.bytes(0, text.length))).length - 1 };
}
