import type { CellFormat } from "../../kernels/scan-rows";
import type { Source } from "../runner";
import type { TypeOverride } from "../settings";

/** A file's typed cells, how they were read, and the way back to their place in the text. */
export interface Table {
  source: Source;
  columns: Column[];
  blocks: Block[];
  /** Data rows, ragged ones included. Empty rows, totals and notes are not rows. */
  rowCount: number;
  raggedCount: number;
  /** A space stands for runs of blanks. */
  delimiter: string;
  header: Header | null;
  /** Lines with text that is neither the header nor data, in file order. */
  skipped: SkippedLines[];
  /** The cells whose opening quote is not closed on their line. `swallows` when a later stray quote closes it. */
  openQuotes: { row: number; column: number; swallows: boolean }[];
  /** The first byte that is not text. */
  undecodable: Position | null;
}

/** A place in the file: its offset in bytes, and its line from 1. */
export interface Position {
  offset: number;
  line: number;
}

export interface Header extends Position {
  /** Its text for each column; empty where it has none. */
  cells: string[];
  /** A column's cell in the header is this many further on: −1 over R's row names, 1 after a lone `#`. */
  shift: number;
  /** `numbers`: it might be data. `short`, `long`: it has fewer or more cells than the rows. */
  doubt: "numbers" | "short" | "long" | null;
}

export type SkipReason = "title" | "comment" | "units" | "repeated header" | "totals" | "note" | "second table";

export interface SkippedLines {
  line: number;
  endLine: number;
  reason: SkipReason;
}

export type ColumnType = "number" | "date" | "boolean" | "category" | "text" | "empty";

export interface Column {
  /** Unique and never empty. */
  name: string;
  /** False where Theta made the name up: no header, or an empty header cell. */
  named: boolean;
  type: ColumnType;
  /** The override that reads new data as this column was read: a date's order, say. */
  readAs: TypeOverride;
  /** A category's values in code point order; a boolean's spellings of false and true. A cell holds an index. */
  levels: string[];
  missingCount: number;
  unreadableCount: number;
  /** Over the cells that hold a value. */
  min: number;
  max: number;
  sum: number;
  format: CellFormat;
  /** How its missing cells are written, blanks aside. */
  missingSpellings: string[];
  /** Where the file allows another reading: that reading, and a cell that it would change. */
  ambiguity: Ambiguity | null;
}

export interface Ambiguity {
  other: TypeOverride;
  example: string;
  /** Whether the file's other columns speak for the reading that was chosen. */
  supported: boolean;
}

/** Consecutive rows. The cell at (row, column) is `values[column * rowCount + row - firstRow]`. */
export interface Block {
  firstRow: number;
  rowCount: number;
  /** In shared memory when the table has several blocks. A date counts days since 1970-01-01. */
  values: Float64Array;
  /** The places in `values` of the cells that have no value, in order. */
  gaps: Int32Array;
  /** Where its text starts and ends. */
  start: Position;
  end: number;
  /** Triples of row, offset and line, each counted from the block's. From one to the next, every record is a row. */
  marks: Int32Array;
}

// A cell with no value is not finite, and says why.
export const MISSING = NaN;
export const UNREADABLE = Infinity;
export const RAGGED = -Infinity;
