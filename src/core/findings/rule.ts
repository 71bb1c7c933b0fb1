import type { Assessment } from "../pipeline/assessment";
import type { Selection } from "../design/selection";
import type { Fit } from "../pipeline/fit";
import type { Model } from "../pipeline/model";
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
  /** This and `selection` are absent when the formula could not be resolved. */
  formula?: string;
  selection?: Selection;
  /** The fix that takes a column out of the formula; none for the target. */
  leaveOut(column: number): Fix[];
}

/** What a rule about the model or its descent sees. */
export interface ModelContext extends FileContext {
  model: Model;
  fit: Fit;
}

/** What a rule about the residuals sees. These rules do not run after a divergence. */
export interface FitContext extends ModelContext {
  assessment: Assessment;
  /** What the rules before this one have found, so that one cause gives one finding. */
  found: ReadonlySet<FindingCode>;
}
