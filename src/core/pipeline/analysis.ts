import { range } from "../arrays";
import { Assessment } from "./assessment";
import { columnsNeeded, selectRows } from "../design/selection";
import { attempt, InputError } from "../errors";
import { leaveOutColumn, targetPlace } from "../findings/fixes";
import { Linter, type Severities } from "../findings/linter";
import type { FileContext } from "../findings/rule";
import { RULES } from "../findings/rules";
import { Fit } from "./fit";
import type { Model } from "./model";
import { buildReport, columnChoices } from "../report/build";
import type { Failure, Outcome } from "../report/report";

/** An outcome, with the stages behind it for any further question. */
export interface Analysis {
  outcome: Outcome;
  /** Null on a failure. */
  fit: Fit | null;
  /** Null after a divergence too. */
  assessment: Assessment | null;
}

/** Fits the model and runs every rule. Bad input is an outcome, not an exception. */
export function analyse(model: Model, severities?: Severities, hurry?: boolean): Analysis {
  const { runner, table, settings } = model;
  const linter = new Linter(runner, table, settings, severities);
  const formula = attempt(() => model.formula);
  const resolved = formula instanceof InputError ? null : formula;
  const choices = { columns: columnChoices(table, resolved), hasIntercept: resolved?.intercept ?? true };

  const fileContext: FileContext = {
    runner,
    table,
    settings,
    formula: resolved?.text,
    columnsInUse: resolved ? columnsNeeded(table, model.needs) : range(0, table.columns.length),
    selection: resolved ? model.selection : undefined,
    leaveOut: (column) => (resolved ? leaveOutColumn(model, column) : []),
  };
  linter.run(RULES.file, fileContext);

  const analysis = attempt((): Analysis => {
    lintValidationFile(model, linter, severities);
    const fit = new Fit(model);
    const context = { ...fileContext, model, fit };
    linter.run(RULES.model, context);
    const assessment = fit.diverged ? null : new Assessment(fit, hurry);
    if (assessment) linter.run(RULES.fit, { ...context, assessment, found: linter.found });
    return { outcome: { report: buildReport(fit, assessment, linter.findings), ...choices }, fit, assessment };
  });
  if (!(analysis instanceof InputError)) return analysis;
  const failure = { ...failureOf(analysis, resolved?.text ?? settings.formula), findings: linter.findings };
  return { outcome: { failure, ...choices }, fit: null, assessment: null };
}

/** Its faults can change λ and every held-out figure. They are reported on the target, in the file that is on show. */
function lintValidationFile(model: Model, linter: Linter, severities: Severities | undefined): void {
  const { runner, checkedValidationTable: table } = model;
  if (!table) return;
  const needs = { ...model.needs, excluded: [] };
  const own = new Linter(runner, table, {}, severities);
  const [columnsInUse, selection] = [columnsNeeded(table, needs), selectRows(table, needs)];
  own.run(RULES.file, { runner, table, settings: {}, columnsInUse, selection, leaveOut: () => [] });
  for (const { code, severity, message, line } of own.findings) {
    linter.add(code, {
      severity,
      message: `In the validation file, line ${line}: ${message}`,
      places: targetPlace(model),
      fixes: [],
    });
  }
}

export function failureOf({ message, span }: InputError, formula: string | undefined): Failure {
  return { message, formula: formula ?? null, span: (formula && span) || null, findings: [] };
}
