/** The rows in use, and an account of all the others. */
export interface Selection {
  /** Row numbers in file order. */
  rows: Int32Array;
  /** One entry for each column in use that costs rows. A row may count under several columns. */
  losses: ColumnLoss[];
}

export interface ColumnLoss {
  column: number;
  missing: number;
  unreadable: number;
  /** Rows that nothing else rules out, so that leaving the column out would bring them back. */
  recoverable: number;
}
