import { isDeepStrictEqual } from "node:util";
import { InputError } from "../core/errors";
import type { Finding } from "../core/findings/finding";
import { reportOrFailure } from "../core/report/outcome";
import type { Answer } from "../core/report/queries";
import type { Settings } from "../core/settings";
import type { Job } from "../engine/job";

/** What came of one fit. */
export interface Result {
  revision: number;
  settings: Settings;
  fit: Answer<"fit">;
  /** For further questions about this fit. Null when it was cancelled or broke off. */
  job: Job | null;
}

export function findingsOf({ fit }: Result): Finding[] {
  return reportOrFailure(fit).findings;
}

export function formulaOf({ fit }: Result): string | null {
  return reportOrFailure(fit).formula;
}

/** Whether two results have the same coefficients and findings. */
export function isSameModel(a: Result, b: Result): boolean {
  const essence = ({ fit }: Result): unknown => "report" in fit && [fit.report.coefficients, fit.report.findings];
  return isDeepStrictEqual(essence(a), essence(b));
}

/** For the commands that need a model. */
export function requireModel(result: Result): Result {
  if ("failure" in result.fit) throw new InputError(`There is no model yet. ${result.fit.failure.message}`);
  return result;
}

/** A fit that did not run to its end. It keeps the previous one's columns, so that the pickers still work. */
export function failedFit(message: string, formula: string, previous: Result | undefined): Answer<"fit"> {
  return {
    failure: { message, formula: formula || null, span: null, findings: [] },
    columns: previous?.fit.columns ?? [],
    hasIntercept: previous?.fit.hasIntercept ?? true,
    overview: null,
  };
}
