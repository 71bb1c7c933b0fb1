import { withScratch } from "../../../kernels/algebra";
import { best, dot, sum } from "../../arrays";
import { fTail } from "../../assess/distributions";
import { Polynomials } from "../../assess/projection";
import type { ResidualSample } from "../../assess/sample";
import { formatNumber } from "../../format";
import type { Fix } from "../finding";
import { logTarget } from "../fixes";
import type { FitContext, Problem, Rule } from "../rule";
import { axesOf, residualsAreTelling } from "./patterns";

const FALSE_ALARM_RATE = 0.006;
/** Between the lowest and the highest third. A smaller difference leaves the standard errors nearly right. */
const LEAST_RATIO = 1.5;
/** Errors count up to this many standard deviations, so that a few rows cannot make a trend. */
const CAP = 3;

const USE_ROBUST: Fix = { title: "Use robust standard errors", safe: true, change: { errors: "robust" } };

export const unequalVariance: Rule<FitContext> = {
  code: "unequal-variance",
  explanation: {
    finds:
      `Errors whose size follows a feature or the prediction (Glejser's test), and differs by ${LEAST_RATIO} times or ` +
      "more between its lowest and highest third.",
    matters:
      "θ is still unbiased, but the standard errors, p-values and prediction intervals assume one spread for all rows.",
    remedy: "Use robust errors, or weights. Where the error grows with the target, its log often has an even spread.",
  },

  check(context: FitContext): Problem[] {
    const { model, assessment, settings, found } = context;
    if (!residualsAreTelling(context) || settings.errors === "robust") return [];
    if (found.has("curved-residuals") || found.has("overfit")) return [];
    const { sample } = assessment;
    const sizes = sample.errors.map((error) => Math.min(CAP, Math.abs(error)));
    const variation = dot(sizes, sizes) - sum(sizes) ** 2 / sizes.length;
    const trends = withScratch(() => {
      const polynomials = new Polynomials(new Float64Array(sizes.length).fill(1), sizes);
      return axesOf(context, sample).map((axis) => {
        axis.values(polynomials.values);
        return { axis, share: (polynomials.coordinates(1)[1] ?? 0) ** 2 / variation };
      });
    });
    const trend = best(trends, ({ share }) => share);
    const freedom = Math.min(assessment.errorScale.degreesOfFreedom, sizes.length - 2);
    if (
      !trend ||
      !(fTail((freedom * trend.share) / Math.max(0, 1 - trend.share), 1, freedom) * trends.length < FALSE_ALARM_RATE)
    )
      return [];

    const ratio = outerThirdsRatio(trend.axis.values(), sizes);
    const growth = Math.max(ratio, 1 / ratio);
    if (!(growth >= LEAST_RATIO)) return [];
    const factor = Number.isFinite(growth) ? `${formatNumber(growth, 2)} times` : "far";
    const message =
      `The errors are ${factor} larger where ${trend.axis.label} is ${ratio > 1 ? "high" : "low"} than where it is ` +
      `${ratio > 1 ? "low" : "high"}, so the standard errors and intervals may mislead.`;
    return [
      {
        severity: "warning",
        message,
        places: [{ column: trend.axis.column }],
        fixes: [USE_ROBUST, ...logTarget(model).filter(() => logEvens(sample))],
      },
    ];
  },
};

/** Whether the errors have an even spread as shares of the prediction, which is what the log would make of them. */
function logEvens({ errors, predicted }: ResidualSample): boolean {
  const shares = errors.map((error, i) => Math.abs(error / predicted[i]));
  const ratio = outerThirdsRatio(predicted, shares);
  return Math.max(ratio, 1 / ratio) < LEAST_RATIO;
}

/** The mean size where `values` are in their top third, over that in their bottom third. Ties stay together. */
function outerThirdsRatio(values: Float64Array, sizes: Float64Array): number {
  const sorted = values.toSorted();
  const third = Math.floor(values.length / 3);
  const [low, high] = [sorted[third], sorted[values.length - 1 - third]];
  const meanWhere = (isIn: (value: number) => boolean): number => {
    const chosen = sizes.filter((_, i) => isIn(values[i]));
    return sum(chosen) / chosen.length;
  };
  // Where one value fills the middle, it goes with whichever end it also fills.
  const tiedLow = low === high && low === sorted[0];
  const tiedHigh = low === high && !tiedLow;
  return (
    meanWhere((value) => (tiedLow ? value > high : value >= high)) /
    meanWhere((value) => (tiedHigh ? value < low : value <= low))
  );
}
