import { concatenate } from "../arrays";
import { InputError } from "../errors";
import { exportPython, exportSql, exportTypeScript } from "../export/code";
import { exportHtml } from "../export/html";
import { exportMarkdown } from "../export/markdown";
import { predictTable } from "../model/predict-table";
import { makePredictor } from "../model/predictor";
import { writeSavedModel } from "../model/saved-model";
import type { Answer, Queries, Query } from "../report/queries";
import type { Report } from "../report/report";
import { locate, writtenName } from "../table/locate";
import { requireColumn } from "../table/names";
import { dataView } from "../table/profile";
import type { Table } from "../table/table";
import { ladderView, solversView } from "../views/comparisons";
import { descentView } from "../views/descent";
import { fitPlot } from "../views/fit-plot";
import { inspect } from "../views/inspect";
import { predictView } from "../views/predict";
import { residualsView } from "../views/residuals";
import { currentTrace } from "../views/trace";
import { tuneView } from "../views/tune";
import type { Analysis } from "./analysis";
import type { Assessment } from "./assessment";
import type { Fit } from "./fit";
import type { Model } from "./model";

/** What a question is about. The parts that cost time are made only if the answer needs them. */
export interface Subject {
  model: Model;
  analysis(hurry?: boolean): Analysis;
  /** The table to predict. */
  other(): Table;
}

export function answer<Kind extends keyof Queries>(subject: Subject, query: Query<Kind>): Answer<Kind> {
  return ANSWERS[query.kind as Kind](subject, query);
}

const ANSWERS: { [Kind in keyof Queries]: (subject: Subject, ask: Queries[Kind]["ask"]) => Answer<Kind> } = {
  fit({ analysis }, { hurry }) {
    const { outcome, fit, assessment } = analysis(hurry);
    const overview = fit && { fit: assessment && fitPlot(assessment), trace: currentTrace(fit) };
    return { ...outcome, overview, isDraft: assessment?.isDraft };
  },
  descent: (subject, { axes }) => descentView(fitOf(subject), axes),
  ladder: (subject) => ladderView(fitOf(subject)),
  solvers: (subject) => solversView(fitOf(subject)),
  tune: (subject, { feature }) => tuneView(fitOf(subject), feature),
  residuals: (subject, { feature }) => residualsView(assessmentOf(subject), feature),
  predict: (subject, { values }) => predictView(assessmentOf(subject), values),
  data: ({ model }, { firstColumn }) => dataView(model.runner, model.table, firstColumn ?? 0),
  inspect: ({ model, analysis }, { line, column }) => inspect(model, analysis(), line, column),
  locate({ model, analysis }, { row }) {
    if (!(row >= 0 && row < model.table.rowCount)) throw new InputError("That row is no longer in the file.");
    return locate(model.runner, model.table, { row, column: analysis().fit ? model.targetColumn : 0 });
  },
  save: (subject, { data }) =>
    writeSavedModel(reportOf(subject), subject.model.settings, makePredictor(assessmentOf(subject)), data),
  predictTable(subject) {
    const { pieces, ...rest } = predictTable(
      subject.model.runner,
      makePredictor(assessmentOf(subject)),
      subject.other(),
    );
    return { csv: concatenate(pieces), ...rest };
  },
  export(subject, { format, title }) {
    const assessment = assessmentOf(subject);
    const report = reportOf(subject);
    if (format === "markdown") return exportMarkdown(report);
    if (format === "html") {
      const residuals = residualsView(assessment, undefined);
      return exportHtml({ title, report, fit: fitPlot(assessment), trace: currentTrace(assessment.fit), residuals });
    }
    const write = { typescript: exportTypeScript, python: exportPython, sql: exportSql }[format];
    const { runner, table, design } = subject.model;
    const keyOf = (name: string): string => writtenName(runner, table, requireColumn(table, name));
    return write({ predictor: makePredictor(assessment), design, formula: report.formula, keyOf });
  },
};

function reportOf({ analysis }: Subject): Report {
  const { outcome } = analysis();
  if ("failure" in outcome) throw new InputError(outcome.failure.message);
  return outcome.report;
}

function fitOf(subject: Subject): Fit {
  const { fit } = subject.analysis();
  if (fit) return fit;
  throw new InputError(reportOf(subject).verdict);
}

function assessmentOf(subject: Subject): Assessment {
  const { assessment } = subject.analysis();
  if (assessment) return assessment;
  throw new InputError(reportOf(subject).verdict);
}
