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
}

/** Consecutive rows. The cell at (row, column) is `values[column * stride + row - firstRow]`. */
export interface Block {
  firstRow: number;
  rowCount: number;
  stride: number;
  /** In shared memory when the table has several blocks. A date counts days since 1970-01-01. */
  values: Float64Array;
}

// A cell with no value is not finite, and says why.
export const MISSING = NaN;
export const UNREADABLE = Infinity;
export const RAGGED = -Infinity;
