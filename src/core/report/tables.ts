// A report's figures as rows of text, for the terminal, Markdown and HTML to lay out.
import { formatCount, formatNumber, formatPValue, statePValue } from "../format";
import type { Coefficient, Report } from "./report";

/** The first row is the heading. A column with nothing in it is left out. */
export function coefficientTable({ coefficients, solver, lambda }: Report, digits: number): string[][] {
  const columns: [string, (coefficient: Coefficient) => number | null, number?][] = [
    ["θ", ({ estimate }) => estimate, digits],
    ["Scaled θ", ({ scaled }) => (solver === "normal" && lambda === 0 ? null : scaled), digits],
    ["Std. error", ({ standardError }) => standardError, 4],
    ["95% from", ({ lower }) => lower, 5],
    ["95% to", ({ upper }) => upper, 5],
    ["p", ({ pValue }) => pValue],
  ];
  const shown = columns.filter(([, valueOf], i) => i === 0 || coefficients.some((row) => valueOf(row) !== null));
  return [
    ["Term", ...shown.map(([heading]) => heading)],
    ...coefficients.map((row) => [
      row.term,
      ...shown.map(([, valueOf, precision]) =>
        precision ? formatNumber(valueOf(row), precision) : formatPValue(valueOf(row)),
      ),
    ]),
  ];
}

/** Name and value, for the figures that hold. */
export function statisticsTable(report: Report): string[][] {
  const { largestError, validation, descent, solver } = report;
  const figures: [string, number | null, string?][] = [
    ["Cost J(θ)", report.cost],
    ["R²", report.rSquared],
    ["Adjusted R²", report.adjustedRSquared],
    ["Typical error", report.residualSd],
    ["RMSE (σ̂)", report.rmse],
    ["MAE", report.mae],
    ["Largest error", largestError?.error ?? null, `on line ${largestError?.line}`],
    ["Leave-one-out RMSE", report.leaveOneOutRmse],
    ["Held-out RMSE", validation?.rmse ?? null, `by ${validation?.method}`],
    ["F", report.fStatistic, `(${statePValue(report.fPValue)})`],
    ["Log-likelihood", report.logLikelihood],
    ["AIC", report.aic],
    ["BIC", report.bic],
    ["Ridge λ", report.lambda || null],
  ];
  const run = `${solver} descent, α = ${formatNumber(descent.alpha)}, ${descent.status} after ${formatCount(descent.iterations, "iteration")}`;
  return [
    ...figures.flatMap(([name, value, note]) =>
      value === null ? [] : [[name, `${formatNumber(value, 7)} ${note ?? ""}`.trim()]],
    ),
    ["Solver", solver === "normal" ? (report.solverReason ?? "The normal equation") : run],
  ];
}
