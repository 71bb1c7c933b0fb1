// What the panel draws. Every series is of bounded size and holds finite numbers only.
import type { Finding } from "../findings/finding";
import type { Solver, TypeOverride } from "../settings";
import type { ColumnType } from "../table/table";
import type { DescentStatus } from "./report";

export interface Axis {
  label: string;
  /** Values are days since 1970-01-01. */
  isDate: boolean;
}

/** `rows` name the table's rows, for jumping to them. `total` is above their number when they are a sample. */
export interface Scatter {
  xAxis: Axis;
  yAxis: Axis;
  x: number[];
  y: number[];
  rows: number[];
  total: number;
}

export interface Band {
  lower: number[];
  upper: number[];
}

/** With one numeric feature, the target against it and the fitted curve. Otherwise predicted (y) against actual (x). */
export interface FitPlot extends Scatter {
  curve: { x: number[]; y: number[]; confidence: Band | null; prediction: Band | null } | null;
}

/** A descent, thinned for drawing. A diverging one ends while it is still finite. */
export interface Trace {
  iterations: number[];
  cost: number[];
  /** J − J*, computed without cancellation; may hold zeros. Null, with `optimum`, when J* is not known. */
  excess: number[] | null;
  optimum: number | null;
}

export interface OverviewView {
  /** Null after a divergence. */
  fit: FitPlot | null;
  trace: Trace;
}

export interface DescentView {
  trace: Trace;
  /** The parameters that descend, by their place among the report's coefficients. */
  parameters: { index: number; term: string }[];
  /** Where the run began, as the `start` setting would give it. */
  start: number[];
  /** Null when the optimum is not known. */
  surface: Surface | null;
  /** `frames[k]` replaces `fit.curve.y`, or else `fit.y`, at `trace.iterations[k]`. */
  playback: { fit: FitPlot; frames: number[][] };
  hessian: HessianView;
}

/** J over two parameters (or one), the others held at their optimum: J* + ½ dᵀ·hessian·d, with d = θ − optimum. */
export interface Surface {
  /** Places among the report's coefficients. The lists below are as long as this one. */
  axes: number[];
  optimum: number[];
  hessian: number[][];
  /** `path[axis][k]` is that parameter, in scaled units, at `trace.iterations[k]`. */
  path: number[][];
}

export interface HessianView {
  /** The top-left corner, over the first of the view's `parameters`. */
  corner: number[][];
  /** Largest first. Null for a very large model. */
  eigenvalues: number[] | null;
  conditionNumber: number | null;
  alphaLimit: number;
}

export interface LadderView {
  alphaLimit: number;
  runs: { alpha: number; verdict: "too slow" | "good" | "diverging"; trace: Trace }[];
}

export interface SolversView {
  /** The first terms only, on a large model. */
  terms: string[];
  runs: {
    solver: Exclude<Solver, "auto">;
    status: DescentStatus | "exact";
    /** In the file's units. */
    estimates: (number | null)[];
    cost: number | null;
    iterations: number | null;
    milliseconds: number;
    /** ‖θ − θ*‖ / ‖θ*‖ in scaled units. */
    distance: number | null;
  }[];
}

export interface Histogram {
  /** One more than `counts`. */
  edges: number[];
  counts: number[];
}

export interface ResidualsView {
  /** The numeric features that `feature` can name, and the one shown. */
  features: string[];
  feature: string | null;
  againstFitted: Scatter;
  againstFeature: Scatter | null;
  /** The feature's share of the fit plus the residual, with that share as the curve. */
  partial: FitPlot | null;
  /** Normal quantiles (x) against standardised residuals (y); the reference is y = x. */
  quantiles: Scatter;
  histogram: Histogram;
  /** Leverage (x) against standardised residual (y). Cook's distance is y²·x / (parameters·(1 − x)). */
  leverage: (Scatter & { cook: number[]; parameters: number }) | null;
  /** Why `leverage` is null. */
  caveat: string | null;
}

/** Root mean squared errors in the target's units; null where a model could not be fitted. */
export interface ErrorCurve {
  x: number[];
  training: (number | null)[];
  validation: (number | null)[];
}

export interface TuneView {
  /** As in the report's `validation`. */
  method: string;
  unseen: number;
  /** `x` may begin with 0. `best` is a value of `x`. */
  lambda: ErrorCurve & { best: number };
  /** The largest scaled coefficients along `lambda.x`. */
  path: { term: string; values: number[] }[];
  /** The columns whose degree can be tuned; `degree` is null when there are none. */
  features: string[];
  degree: (ErrorCurve & { column: string; best: number }) | null;
  /** `x` is the number of training rows. */
  learning: ErrorCurve;
  diagnosis: { kind: "high bias" | "high variance" | "fine"; explanation: string };
}

export interface DataView {
  /** A space stands for runs of blanks. */
  delimiter: string;
  decimal: "." | ",";
  headerLine: number | null;
  skipped: { line: number; endLine: number; reason: string }[];
  rowCount: number;
  /** `columns` is one page of the table's, from `firstColumn`; `firstRows` holds the same columns. */
  columnCount: number;
  firstColumn: number;
  columns: ColumnProfile[];
  firstRows: { row: number; line: number; cells: string[] }[];
}

export interface ColumnProfile {
  name: string;
  type: ColumnType;
  readAs: TypeOverride;
  /** How its cells are written, where that is worth saying: "decimal commas, in kg". */
  format: string | null;
  missing: number;
  unreadable: number;
  /** For numbers and dates. */
  spread: { min: number; max: number; mean: number; histogram: Histogram } | null;
  /** For categories and booleans: how many there are, and the commonest. */
  levels: { count: number; commonest: { level: string; rows: number }[] } | null;
}

export interface PredictView {
  target: string;
  /** `value` is the text that was predicted from: the user's, or else a typical one. */
  inputs: { name: string; type: ColumnType; value: string; levels: string[]; range: string | null }[];
  prediction: number | null;
  /** The 95% prediction interval. */
  lower: number | null;
  upper: number | null;
  /** Why a figure is null, and any `extrapolation`. */
  notes: Pick<Finding, "severity" | "message">[];
}

/** What lies under the cursor or the mouse. */
export type Inspection =
  | { kind: "column"; profile: ColumnProfile; terms: string[] }
  | { kind: "row"; row: number; point: RowPoint }
  | { kind: "unused-row"; row: number; reason: string };

/** One row's place in the plots, whether or not their sample holds it. */
export interface RowPoint {
  actual: number;
  predicted: number;
  residual: number;
  standardized: number | null;
  leverage: number | null;
  cook: number | null;
  /** Its numeric features, by axis label. */
  features: { label: string; value: number }[];
}
