import { finiteOrNull } from "../arrays";
import { fTail } from "../assess/distributions";
import type { Assessment } from "../pipeline/assessment";
import { formatCount } from "../format";
import type { Model } from "../pipeline/model";
import { rootMeanSquare } from "../solve/summary";
import type { Statistics } from "./report";

export const NO_STATISTICS: Statistics = {
  cost: null,
  rSquared: null,
  adjustedRSquared: null,
  residualSd: null,
  degreesOfFreedom: null,
  rmse: null,
  mae: null,
  largestError: null,
  leaveOneOutRmse: null,
  fStatistic: null,
  fPValue: null,
  logLikelihood: null,
  aic: null,
  bic: null,
};

/** As R's `summary.lm`, `logLik`, `AIC` and `BIC` define them. */
export function statisticsOf(assessment: Assessment): Statistics {
  const { fit, model, residuals, errorScale } = assessment;
  const { basis } = model.design;
  const { reached } = fit;
  const count = model.rows.length;
  const { degreesOfFreedom, parameters } = errorScale;
  const { rSquared, unexplained } = sharesOf(assessment);
  const baseline = basis.intercept ? 1 : 0;

  const rmse = rootMeanSquare(basis, assessment.squaredErrors, count);
  const logLikelihood = (residuals.logWeights - count * (Math.log(2 * Math.PI) + 1)) / 2 - count * Math.log(rmse);
  const criterion = (penalty: number): number | null =>
    reached && finiteOrNull(penalty * (parameters + 1) - 2 * logLikelihood);
  const f =
    reached && parameters > baseline
      ? finiteOrNull(((rSquared / unexplained) * degreesOfFreedom) / (parameters - baseline))
      : null;
  const hasLeaveOneOut = reached && residuals.exactRows === 0;
  const unlessPerfect = (error: number): number | null => (reached?.perfect ? 0 : finiteOrNull(error));
  return {
    cost: finiteOrNull(fit.solution.cost),
    rSquared: finiteOrNull(rSquared),
    adjustedRSquared:
      degreesOfFreedom > 0 ? finiteOrNull(1 - (unexplained * (count - baseline)) / degreesOfFreedom) : null,
    residualSd: finiteOrNull(errorScale.sd),
    degreesOfFreedom,
    rmse: finiteOrNull(rmse),
    mae: unlessPerfect((residuals.absoluteErrors / count) * basis.target.unit),
    largestError: reached?.perfect ? null : largestError(assessment),
    leaveOneOutRmse: hasLeaveOneOut ? unlessPerfect(rootMeanSquare(basis, residuals.leaveOneOutSquares, count)) : null,
    fStatistic: f,
    fPValue: f === null ? null : finiteOrNull(fTail(f, parameters - baseline, degreesOfFreedom)),
    logLikelihood: finiteOrNull(logLikelihood),
    aic: criterion(2),
    bic: criterion(Math.log(count)),
    ...(assessment.isDraft && { mae: null, largestError: null, logLikelihood: null }),
  };
}

/** R² and 1 − R², each computed on its own so that neither loses digits near zero. */
export function sharesOf({ fit, model, squaredErrors }: Assessment): { rSquared: number; unexplained: number } {
  const explained = fit.reached?.explained ?? totalSquares(model) - squaredErrors;
  const total = explained + squaredErrors;
  return total > 0
    ? { rSquared: explained / total, unexplained: squaredErrors / total }
    : { rSquared: NaN, unexplained: NaN };
}

/** Of the target about its mean, or about zero with no intercept, in the basis's units. */
export function totalSquares({ design, moments, rows }: Model): number {
  const { terms, target, intercept } = design.basis;
  const variance = ((moments.sds[terms.length] / target.unit) ** 2 * (rows.length - 1)) / rows.length;
  return moments.totalWeight * (variance + (intercept ? 0 : (moments.means[terms.length] / target.unit) ** 2));
}

export function caveatsOf(assessment: Assessment, statistics: Statistics): string[] {
  const { fit, model, residuals, withoutErrors } = assessment;
  const { basis } = model.design;
  const unseen = assessment.validation ? fit.splits.unseen : 0;
  const caveats: [unknown, string][] = [
    [withoutErrors, `There are no standard errors, intervals or p-values, as ${withoutErrors}.`],
    [!fit.reached, "F, AIC, BIC and the leave-one-out error hold only for the least-squares solution."],
    [fit.lambda > 0, "The degrees of freedom count the parameters that the penalty leaves in effect."],
    [
      fit.reached?.perfect,
      "The fit is exact to rounding, so t, p, the intervals, F and the likelihood are not defined.",
    ],
    [
      fit.reached && residuals.exactRows > 0,
      `There is no leave-one-out error, as leverage is 1 in ${formatCount(residuals.exactRows, "row")}.`,
    ],
    [statistics.rSquared === null, "R² is not defined, as the target does not vary."],
    [statistics.cost === null, "J(θ) is too large to be held as a number."],
    [!basis.intercept, "With no intercept, R² is measured about zero, and is not comparable with the usual one."],
    [basis.weights !== null, "With weights, the typical error and the RMSE are those of a row of weight 1."],
    [
      unseen > 0,
      `The held-out error leaves out ${formatCount(unseen, "row")} with a level that training had not seen.`,
    ],
    [
      fit.isDescent && model.settings.singular === "pinv",
      "A descent drops dependent terms; the pseudo-inverse needs the normal equation.",
    ],
    [residuals.meat && !withoutErrors, "Standard errors are robust (HC3). F is the classical one."],
  ];
  return caveats.flatMap(([applies, text]) => (applies ? text : []));
}

function largestError({ model, residuals, extremes }: Assessment): Statistics["largestError"] {
  const worst = extremes.find(({ row }) => row === residuals.extremes.error[0]);
  if (!worst) return null;
  return { error: worst.residual, row: worst.row, line: model.lineOf(worst.row) };
}
