// Reads one block of the file into columns. This is the step that runs on every thread.
import { decode, type LoadedText } from "../../kernels/scan";
import { FAULTS, RowScanner, SUMMARY } from "../../kernels/scan-rows";
import { LIMITS } from "../limits";
import { sizeOf, type Source, type SourceReader, type Task } from "../runner";
import { kindOfCell } from "./parse-cell";
import { RareCells, type CellRules, type Spellings } from "./rare-cells";
import { isComment, isEmptyLine } from "./spellings";
import { CELL_TOO_LONG, loadText, splitLines, trimCell, withoutLineBreak } from "./split";
import type { SkippedLines, SkipReason, Table } from "./table";

export interface ScanPlan extends CellRules {
  source: Source;
  delimiter: string;
  /** The offset of the first data row. Block `i` holds the records that start in the `i`th `blockBytes` from there. */
  start: number;
  blockBytes: number;
  rowBytes: number;
  shared: boolean;
  kernelPlans: Uint8Array;
  leastWidth: number;
  /** The header as written, in case it comes again. */
  headerText: string | undefined;
  /** Records already judged, by offset, in file order. */
  verdicts: Map<number, SkipReason | "data">;
}

/** Rows, lines and the offsets in `marks` count from the block's start. */
export interface ScannedBlock extends Spellings {
  start: number;
  end: number;
  rowCount: number;
  lineCount: number;
  raggedCount: number;
  values: Float64Array;
  summaries: Float64Array;
  marks: Int32Array;
  gaps: Int32Array;
  /** The gaps of each category in which a spelling turns out to mean "missing", when the blocks are joined. */
  laterGaps: Int32Array[];
  skipped: (SkippedLines & { offset: number })[];
  openQuotes: Table["openQuotes"];
  undecodable: number | undefined;
  /** A limit that the block passes. It counts only once the block is known to start in the right place. */
  refusal: string | undefined;
}

export const scanTask: Task<{ plan: ScanPlan; firstBlock: number }, ScannedBlock> = {
  name: "Reading",
  run: ({ plan, firstBlock }, index, reader) => scanBlock(reader, plan, firstBlock + index),
};

/** The top rows give only a guess at how many rows some bytes hold. */
export const ROW_COUNT_MARGIN = 1.25;
/** How far past its end a block first reads, for the rest of its last record. */
const FIRST_SLACK = 4096;
const LONGEST_RECORD = 2 ** 27;
/** A whole row takes a byte a cell. Far more cells than bytes are ragged rows under a very wide header. */
const MOST_CELLS_A_BYTE = 16;

/** Reads a block from `start`, or, when that is not known, from the first line that starts in it. */
export function scanBlock(reader: SourceReader, plan: ScanPlan, index: number, start?: number): ScannedBlock {
  const size = sizeOf(plan.source);
  const nominal = plan.start + index * plan.blockBytes;
  const guessing = start === undefined && index > 0;
  const offset = start ?? nominal - Number(guessing);
  const span = Math.max(0, Math.min(size, nominal + plan.blockBytes) - offset);
  let slack = FIRST_SLACK + 2 * plan.rowBytes;
  let rows = (ROW_COUNT_MARGIN * span) / plan.rowBytes;

  for (;;) {
    const wanted = Math.min(span + slack, size - offset);
    const text = loadText(reader, plan.source, offset, wanted);
    const isAll = text.length < wanted || offset + wanted === size;
    const first = guessing ? Math.min(text.nextLine(0), text.length) : 0;
    // Columns an odd number of cache lines apart do not evict each other.
    const scan = new BlockScan(plan, text, offset, first, 16 * Math.ceil(rows / 16) + 8);
    const limit = Math.min(span, text.length);
    const end = scan.run(limit);

    if (text.kernel.tooLong.value) return scan.finish(end, CELL_TOO_LONG);
    if (end < limit) {
      rows = Math.min(4 * rows + 16, span);
      const tooMany = rows * plan.formats.length > MOST_CELLS_A_BYTE * Math.max(span, 2 ** 20);
      if (tooMany) return scan.finish(end, "Most rows have far fewer cells than the header, so this is not one table.");
    } else if (!isAll && (end >= text.length || text.kernel.ranOut.value)) {
      slack *= 8;
      if (slack > LONGEST_RECORD) return scan.finish(end, "A row is far too long, so this is not a table.");
    } else return scan.finish(end, undefined);
  }
}

/** One attempt at a block, in a given amount of text and room. */
class BlockScan {
  private readonly rows: RowScanner;
  private readonly rare: RareCells;
  private readonly skipped: ScannedBlock["skipped"] = [];
  private readonly openQuotes: ScannedBlock["openQuotes"] = [];
  private raggedCount: number = 0;

  constructor(
    private readonly plan: ScanPlan,
    private readonly text: LoadedText,
    private readonly offset: number,
    private readonly first: number,
    capacity: number,
  ) {
    text.begin(plan.delimiter, LIMITS.cellBytes);
    this.rows = new RowScanner(text, plan.kernelPlans, plan.leastWidth, capacity);
    this.rare = new RareCells(plan, this.rows);
    text.onRareCell((column, start, end) => this.rare.read(column, decode(text.bytes(start, end))));
  }

  /** Reads the records that start before `limit`, or as many as there is room for. Returns where it stopped. */
  run(limit: number): number {
    const { rows, plan } = this;
    const judged = [...plan.verdicts.keys()].map((offset) => offset - this.offset);
    let next = 0;
    let at = this.first;
    while (at < limit && rows.rowCount < rows.capacity) {
      while (judged[next] < at) next++;
      const verdict = judged[next] === at ? plan.verdicts.get(at + this.offset) : undefined;
      at = rows.scan(at, verdict ? at + 1 : Math.min(limit, judged[next] ?? limit));
      if ((verdict || rows.faults !== 0) && !this.keepsLastRow(at, verdict)) rows.dropLastRow();
    }
    return at;
  }

  finish(end: number, refusal: string | undefined): ScannedBlock {
    const { rows, plan, first } = this;
    const { rowCount } = rows;
    this.rare.blankStandIns();
    const spellings = this.rare.spellings();
    const summaries = rows.summarize();
    const hasGaps = (column: number): boolean => {
      const at = column * SUMMARY.length;
      return this.raggedCount + summaries[at + SUMMARY.missing] + summaries[at + SUMMARY.unreadable] > 0;
    };
    const gaps = rows.listGaps([...plan.formats.keys()].filter(hasGaps));
    const marks = rows.listMarks(first);
    // One buffer for all that the table keeps, since each is a cost whenever the table is sent to a thread.
    const cellCount = rowCount * plan.formats.length;
    const byteCount = 8 * cellCount + marks.byteLength + gaps.byteLength;
    const buffer = plan.shared ? new SharedArrayBuffer(byteCount) : new ArrayBuffer(byteCount);
    const values = new Float64Array(buffer, 0, cellCount);
    for (let column = 0; column < plan.formats.length; column++) values.set(rows.column(column), column * rowCount);
    const indices = new Int32Array(buffer, values.byteLength);
    indices.set(marks);
    indices.set(gaps, marks.length);
    const undecodable = this.text.findUndecodable(first, end);
    return {
      start: this.offset + first,
      end: this.offset + end,
      rowCount,
      lineCount: rows.lineCount,
      raggedCount: this.raggedCount,
      values,
      summaries,
      marks: indices.subarray(0, marks.length),
      gaps: indices.subarray(marks.length),
      laterGaps: [],
      ...spellings,
      skipped: this.skipped,
      openQuotes: this.openQuotes,
      undecodable: undecodable === undefined ? undefined : this.offset + undecodable,
      refusal,
    };
  }

  /** Looks at a row that the kernel found fault with, and takes note of it. */
  private keepsLastRow(end: number, verdict: SkipReason | "data" | undefined): boolean {
    const { faults, lastRow, rowCount, lineCount } = this.rows;
    const written = withoutLineBreak(decode(this.text.bytes(lastRow.start, end)));
    if (isEmptyLine(written, this.plan.delimiter)) return false;
    const reason = verdict ?? this.reasonToSkip(written, faults);
    if (reason !== "data") {
      this.skipped.push({ offset: this.offset + lastRow.start, line: lastRow.line, endLine: lineCount - 1, reason });
      return false;
    }
    if (faults & FAULTS.ragged) this.raggedCount++;
    const row = rowCount - 1;
    if (faults & FAULTS.unclosed) this.openQuotes.push({ row, column: lastRow.openColumn, swallows: false });
    else if (faults & FAULTS.multiline && this.holdsWholeRows(written)) {
      const opening = splitLines(written)[0].split(this.plan.delimiter);
      const column = opening.findLastIndex((cell) => cell.trimStart().startsWith('"'));
      this.openQuotes.push({ row, column: Math.max(0, column), swallows: true });
    }
    return true;
  }

  private reasonToSkip(written: string, faults: number): SkipReason | "data" {
    if (written === this.plan.headerText) return "repeated header";
    const isTag = /^"?#\w/.test(written) && this.plan.formats[0].kind !== "number" && !(faults & FAULTS.ragged);
    return isComment(written) && !isTag ? "comment" : "data";
  }

  /** Whether each line of a record is a row by itself, as between two stray quotes. */
  private holdsWholeRows(written: string): boolean {
    const { delimiter, formats } = this.plan;
    return splitLines(written).every((line) => {
      const cells = line.replaceAll('"', "").split(delimiter);
      const fits = (cell: string, column: number): boolean =>
        formats[column].kind !== "number" || kindOfCell(trimCell(cell)) !== "text";
      return cells.length === formats.length && formats.length > 1 && cells.every(fits);
    });
  }
}
