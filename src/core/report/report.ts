import type { Span } from "../errors";
import type { Finding } from "../findings/finding";
import type { Scale, Solver } from "../settings";
import type { ColumnType } from "../table/table";

/** The result of a fit, as `theta fit --json` prints it. A figure that does not hold is null, never NaN. */
export interface Report extends Statistics {
  /** With `.` spelt out, unless that would be very long. */
  formula: string;
  target: { name: string; guessed: boolean };
  /** The fit in a sentence or two of plain words. */
  verdict: string;
  rows: RowAccount;
  solver: Exclude<Solver, "auto">;
  /** Why `auto` chose it; null when the user did. */
  solverReason: string | null;
  scale: Scale;
  lambda: number;
  /** All null after a divergence. */
  coefficients: Coefficient[];
  /** The solver's run, or the one that is drawn beside an exact solution. */
  descent: DescentSummary;
  /** Null on a large table unless λ, a validation file or `folds` calls for it. */
  validation: ValidationSummary | null;
  /** Why figures are null, in whole sentences. */
  caveats: string[];
  findings: Finding[];
}

export interface RowAccount {
  read: number;
  used: number;
  /** Each unused row counts once, under its first cause. `column` is null for a whole row's fault. */
  leftOut: { cause: LeftOutCause; column: string | null; count: number }[];
  /** One for each of the settings' exclusions, where it stands now; `found` is false when the row has gone. */
  excluded: { line: number; text: string; found: boolean }[];
}

export type LeftOutCause = "missing" | "not-a-number" | "ragged" | "out-of-domain" | "zero-weight" | "excluded";

export interface Coefficient {
  term: string;
  /** In the file's units; null for a dropped term. */
  estimate: number | null;
  /** In the units that the descent runs in. */
  scaled: number | null;
  standardError: number | null;
  tValue: number | null;
  pValue: number | null;
  /** The 95% interval. */
  lower: number | null;
  upper: number | null;
  /** Standard deviations of the target for one of the term. */
  standardized: number | null;
  vif: number | null;
}

export interface Statistics {
  /** J(θ), with the ridge penalty. */
  cost: number | null;
  rSquared: number | null;
  adjustedRSquared: number | null;
  /** The typical error: √(Σ error² / degrees of freedom). */
  residualSd: number | null;
  degreesOfFreedom: number | null;
  /** √(Σ error² / m), which is also σ̂, the Gaussian maximum-likelihood estimate. */
  rmse: number | null;
  mae: number | null;
  largestError: { error: number; row: number; line: number } | null;
  leaveOneOutRmse: number | null;
  fStatistic: number | null;
  fPValue: number | null;
  logLikelihood: number | null;
  aic: number | null;
  bic: number | null;
}

export type DescentStatus = "converged" | "stopped" | "diverged";

export interface DescentSummary {
  status: DescentStatus;
  /** The first step where it varies. */
  alpha: number;
  /** 2 over the Hessian's largest eigenvalue. */
  alphaLimit: number;
  iterations: number;
}

export interface ValidationSummary {
  /** "10-fold cross-validation" or "the validation file". */
  method: string;
  /** Σ error² / 2m over the held-out rows, with no penalty. */
  cost: number;
  rmse: number;
  rows: number;
  /** Held-out rows left out for a category level that training never saw. */
  unseen: number;
}

/** Why there is no model. */
export interface Failure {
  message: string;
  /** The formula, where there is one to show, and its characters at fault. */
  formula: string | null;
  span: Span | null;
  findings: Finding[];
}

export type Outcome = ({ report: Report } | { failure: Failure }) & {
  /** Empty when the file could not be read. */
  columns: ColumnChoice[];
  hasIntercept: boolean;
};

/** A column as the pickers offer it. */
export interface ColumnChoice {
  name: string;
  /** As a formula spells it, in backticks where it needs them. */
  written: string;
  type: ColumnType;
  role: "target" | "feature" | "weights" | "unused";
  /** Its highest power in the formula; 0 when it is no feature. */
  degree: number;
  logged: boolean;
  asCategory: boolean;
}
