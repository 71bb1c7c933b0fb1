import { heldOutCount } from "../assess/validation";
import type { Assessment } from "../pipeline/assessment";
import { columnsIn, isLogarithm, printExpression } from "../design/expression";
import type { ResolvedFormula } from "../design/resolve";
import { writeName } from "../design/syntax";
import type { Finding } from "../findings/finding";
import type { Fit } from "../pipeline/fit";
import { alphaLimit } from "../solve/curvature";
import { rootMeanSquare } from "../solve/summary";
import type { Table } from "../table/table";
import { blankCoefficient, coefficientsOf } from "./coefficients";
import type { ColumnChoice, Report, ValidationSummary } from "./report";
import { accountForRows } from "./rows";
import { caveatsOf, NO_STATISTICS, statisticsOf } from "./statistics";
import { verdictOf } from "./verdict";

/** There is no assessment after a divergence. */
export function buildReport(fit: Fit, assessment: Assessment | null, findings: Finding[]): Report {
  const { model, run } = fit;
  const { formula, route, settings } = model;
  const { basis } = model.design;
  const statistics = assessment ? statisticsOf(assessment) : NO_STATISTICS;
  const validation = assessment && validationOf(assessment);
  return {
    formula: formula.text,
    target: { name: printExpression(formula.target), guessed: formula.targetGuessed },
    verdict: assessment ? verdictOf(assessment, statistics, validation) : "The descent diverged, so there is no model.",
    rows: accountForRows(model),
    solver: route.solver,
    solverReason: route.reason,
    scale: settings.scale ?? "standard",
    lambda: fit.lambda,
    coefficients: assessment
      ? coefficientsOf(assessment)
      : basis.parameters.map((term) => blankCoefficient(basis, term)),
    ...statistics,
    descent: {
      status: run.status,
      alpha: run.alpha,
      alphaLimit: alphaLimit(fit.curvature),
      iterations: run.iterations,
    },
    validation,
    caveats: assessment ? caveatsOf(assessment, statistics) : [],
    findings,
  };
}

function validationOf({ fit, model, validation }: Assessment): ValidationSummary | null {
  if (!validation) return null;
  const rmse = rootMeanSquare(model.design.basis, validation.validation, 1);
  const { method, unseen } = fit.splits;
  return { method, cost: rmse ** 2 / 2, rmse, rows: heldOutCount(fit.splits), unseen };
}

export function columnChoices(table: Table, formula: ResolvedFormula | null): ColumnChoice[] {
  const allFactors = formula?.effects.flatMap(({ factors }) => factors) ?? [];
  const uses = Map.groupBy(
    allFactors.flatMap((factor) => columnsIn(factor.expression).map((name) => ({ name, factor }))),
    ({ name }) => name,
  );
  const targets = formula ? columnsIn(formula.target) : [];
  return table.columns.map(({ name, type }): ColumnChoice => {
    const factors = uses.get(name)?.map(({ factor }) => factor) ?? [];
    const isTarget = name === targets[0];
    const expressions = isTarget && formula ? [formula.target] : factors.map(({ expression }) => expression);
    const otherRole = name === formula?.weights ? "weights" : "unused";
    return {
      name,
      written: writeName(name),
      type,
      role: isTarget ? "target" : factors.length > 0 ? "feature" : otherRole,
      degree: Math.max(0, ...factors.map(({ power }) => power)),
      logged: expressions.some(isLogarithm),
      asCategory: factors.some(({ asCategory }) => asCategory),
    };
  });
}
