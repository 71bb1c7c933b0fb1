import type { Selection } from "../design/selection";
import type { Runner } from "../runner";
import type { Settings } from "../settings";
import type { Table } from "../table/table";
import type { FindingCode, Fix, Severity } from "./finding";

export interface Rule<Context> {
  code: FindingCode;
  /** Markdown for the docs page and the offline help. */
  explanation: { finds: string; matters: string; remedy: string };
  check(context: Context): Problem[];
}

/** A finding before its places have been looked up in the text. */
export interface Problem {
  severity: Severity;
  message: string;
  /** The first is the finding's own. At most `MOST_PLACES` are kept. */
  places: Place[];
  fixes: Fix[];
}

export const MOST_PLACES = 5;

/** A cell; a column, which is its header cell or else its first; or whole lines, from 1. */
export type Place = { row: number; column: number } | { column: number } | { line: number; endLine?: number };

/** What a rule about the file sees. These rules run even when no model could be fitted. */
export interface FileContext {
  runner: Runner;
  table: Table;
  settings: Settings;
  /** The columns that the model reads; all of them when the formula could not be resolved. */
  columnsInUse: number[];
  /** Absent when the formula could not be resolved. */
  selection?: Selection;
  /** The fix that takes a column out of the formula; none for the target. */
  leaveOut(column: number): Fix[];
}
