import { finiteOrNull } from "../arrays";
import { INTERVAL_TAIL, tCritical, tTail } from "../assess/distributions";
import type { Assessment } from "../pipeline/assessment";
import { unitsOf, type Basis } from "../design/basis";
import { rowNorms } from "../solve/matrix";
import { inFileUnits } from "../solve/user-terms";
import type { Coefficient } from "./report";

export function coefficientsOf(assessment: Assessment): Coefficient[] {
  const { fit, model, errorScale } = assessment;
  const { basis } = model.design;
  const { estimates, scaled } = fit.solution;
  const { sds, totalWeight } = model.moments;
  const errors = standardErrors(assessment);
  const critical = errors && tCritical(INTERVAL_TAIL, errorScale.degreesOfFreedom);
  const lengths = fit.exact && basis.intercept && !fit.usesPseudoInverse ? rowNorms(fit.exact.root) : null;
  const sumOfSquaresPerVariance = (totalWeight * (model.rows.length - 1)) / model.rows.length;

  return basis.parameters.map((term) => {
    const estimate = estimates[term];
    if (Number.isNaN(estimate)) return blankCoefficient(basis, term);
    const error = errors?.[term] ?? NaN;
    const t = error > 0 ? estimate / error : NaN;
    const margin = error > 0 ? (critical ?? NaN) * error : NaN;
    const spread = sds[term] / unitsOf(basis)[term];
    return {
      term: basis.terms[term].name,
      estimate: finiteOrNull(estimate),
      scaled: finiteOrNull(scaled[term]),
      standardError: finiteOrNull(error),
      tValue: finiteOrNull(t),
      pValue: Number.isNaN(t) ? null : tTail(t, errorScale.degreesOfFreedom),
      lower: finiteOrNull(estimate - margin),
      upper: finiteOrNull(estimate + margin),
      standardized: term === 0 ? null : finiteOrNull((estimate * sds[term]) / sds[basis.terms.length]),
      vif: term === 0 || !lengths ? null : finiteOrNull((lengths[term] * spread) ** 2 * sumOfSquaresPerVariance),
    };
  });
}

/** Over the basis's terms, in the file's units. */
export function standardErrors(assessment: Assessment): Float64Array | null {
  const { exact } = assessment.fit;
  if (!exact || assessment.withoutErrors) return null;
  return assessment.model.cache.remember("standardErrors", [assessment.residuals], () =>
    inFileUnits(
      assessment.model.design.basis,
      rowNorms(assessment.covarianceRoot(exact.root, exact.reduction.inverse)),
    ),
  );
}

export function blankCoefficient(basis: Basis, term: number): Coefficient {
  return {
    term: basis.terms[term].name,
    estimate: null,
    scaled: null,
    standardError: null,
    tValue: null,
    pValue: null,
    lower: null,
    upper: null,
    standardized: null,
    vif: null,
  };
}
