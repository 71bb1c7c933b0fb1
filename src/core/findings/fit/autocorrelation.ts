import { dot } from "../../arrays";
import { tTail } from "../../assess/distributions";
import { formatNumber } from "../../format";
import { targetPlace } from "../fixes";
import type { FitContext, Problem, Rule } from "../rule";
import { residualsAreTelling } from "./patterns";

const FALSE_ALARM_RATE = 0.006;
/** At this correlation, standard errors can be a third too small. */
const LEAST_CORRELATION = 0.4;

export const autocorrelation: Rule<FitContext> = {
  code: "autocorrelation",
  explanation: {
    finds:
      `A correlation of ${LEAST_CORRELATION} or more, beyond chance, between each row's residual and the next one's. ` +
      "A file that is sorted by the target is passed over, as sorting makes such a pattern.",
    matters:
      "The rows hold less information than their number suggests, so standard errors and p-values are too small.",
    remedy:
      "Add what the neighbouring rows share: time, a season, a batch. Otherwise treat the intervals as too narrow.",
  },

  check(context: FitContext): Problem[] {
    const { model, assessment, found } = context;
    if (!residualsAreTelling(context) || found.has("curved-residuals") || found.has("overfit")) return [];
    const { errors, nextErrors, actual } = assessment.sample;
    const correlation = dot(errors, nextErrors) / dot(errors, errors);
    const count = errors.length;
    // Residuals sum to zero, which gives even independent ones a correlation of −1/n.
    const z = (correlation + 1 / count) * Math.sqrt(count);
    // With this many degrees of freedom, t is the Gaussian that z follows.
    if (!(Math.abs(correlation) >= LEAST_CORRELATION) || tTail(z, 10 * count) > FALSE_ALARM_RATE) return [];
    if (isSorted(actual) && !isSorted(assessment.sample.predicted)) return [];
    const effect = correlation > 0 ? "too small" : "unreliable";
    const message =
      `Each row's error ${correlation > 0 ? "follows" : "opposes"} the one before it (correlation ` +
      `${formatNumber(Math.min(0.99, correlation), 2)}). The rows are not independent, so the standard errors are ${effect}.`;
    return [{ severity: "warning", message, places: targetPlace(model), fixes: [] }];
  },
};

function isSorted(values: Float64Array): boolean {
  const direction = Math.sign(values[values.length - 1] - values[0]);
  return values.every((value, i) => i === 0 || (value - values[i - 1]) * direction >= 0);
}
