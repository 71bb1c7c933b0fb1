import type { SettingsChange } from "../settings";

export const FINDING_CODES = [
  "not-a-number",
  "missing-values",
  "ragged-row",
  "unclosed-quote",
  "skipped-lines",
  "undecodable-text",
  "ambiguous-format",
  "sentinel-value",
  "similar-categories",
  "ignored-column",
  "singular-matrix",
  "too-few-rows",
  "collinearity",
  "poor-scaling",
  "target-leak",
  "binary-target",
  "out-of-domain",
  "diverged",
  "not-converged",
  "outlier",
  "influential-row",
  "curved-residuals",
  "unequal-variance",
  "autocorrelation",
  "overfit",
  "underfit",
  "extrapolation",
] as const;

export type FindingCode = (typeof FINDING_CODES)[number];

/** `error`: there is no result. `warning`: the result may mislead. `info`: Theta dealt with it and says so. */
export type Severity = "error" | "warning" | "info";

/** A stretch of the file. Lines and columns count from 1, columns in UTF-16 units; the end is exclusive. */
export interface Location {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** Which cell of its row, from 1. */
  field: number;
}

export interface Finding extends Location {
  code: FindingCode;
  severity: Severity;
  /** Plain text, with the user's names in backticks. */
  message: string;
  /** A few more places with the same cause. The message gives the full count. */
  alsoAt: Location[];
  fixes: Fix[];
}

export type Fix = {
  title: string;
  /** A safe fix needs no judgement about the data. Only a safe one is ever preferred. */
  safe: boolean;
} & ({ change: SettingsChange } | { edits: TextEdit[] } | { command: "reopen-with-encoding" });

export interface TextEdit {
  location: Location;
  text: string;
}
