import type { Finding, Location } from "../findings/finding";
import type { Outcome } from "./report";
import type * as views from "./views";

/** The questions that the panel's tabs ask about a fitted file, each with its answer. */
export interface ViewQueries {
  descent: { ask: { axes?: number[] }; answer: views.DescentView };
  ladder: { ask: object; answer: views.LadderView };
  solvers: { ask: object; answer: views.SolversView };
  residuals: { ask: { feature?: string }; answer: views.ResidualsView };
  tune: { ask: { feature?: string }; answer: views.TuneView };
  /** Needs only the table, so it is answered when the fit has failed too. */
  data: { ask: { firstColumn?: number }; answer: views.DataView };
  predict: { ask: { values: { name: string; value: string }[] }; answer: views.PredictView };
}

export type ExportFormat = "typescript" | "python" | "sql" | "markdown" | "html";

/** All that the engine answers. Only `fit` has an answer for bad input; the others throw an `InputError`. */
export interface Queries extends ViewQueries {
  /** With `hurry` the answer may be a draft, which lacks the figures that need every row. Asking again gives them. */
  fit: { ask: { hurry?: boolean }; answer: Outcome & { overview: views.OverviewView | null; isDraft?: boolean } };
  /** A row's target cell. */
  locate: { ask: { row: number }; answer: Location };
  /** What is at a position, which counts from 1. */
  inspect: { ask: { line: number; column: number }; answer: views.Inspection | null };
  /** The text of a `.theta.json` file. `data` is the path from it to the table. */
  save: { ask: { data: string | null }; answer: string };
  export: { ask: { format: ExportFormat; title: string }; answer: string };
  /** The job's `other` table as CSV with its predictions, and the findings about that table. */
  predictTable: { ask: object; answer: { csv: Uint8Array; findings: Finding[]; notes: string[] } };
}

export type Query<Kind extends keyof Queries = keyof Queries> = { [K in Kind]: { kind: K } & Queries[K]["ask"] }[Kind];
export type Answer<Kind extends keyof Queries> = Queries[Kind]["answer"];
