import { best } from "../../arrays";
import { formatNumber, quote } from "../../format";
import { STANDARDISE, termColumn } from "../fixes";
import type { ModelContext, Problem, Rule } from "../rule";

/** Sizes this far apart make a valley 10,000 times longer than it is wide, in curvature. */
const POOR_RATIO = 100;

export const poorScaling: Rule<ModelContext> = {
  code: "poor-scaling",
  explanation: {
    finds: `Features whose sizes differ by a factor of ${POOR_RATIO} or more.`,
    matters:
      "The contours of J become a long, thin valley. α must be small enough for the steepest direction, so gradient " +
      "descent crawls along the others. The exact solution does not mind.",
    remedy: "Keep a scaling on. θ is shown in the file's units either way.",
  },

  check({ model, fit, settings }: ModelContext): Problem[] {
    const { basis } = model.design;
    const { means, sds } = model.moments;
    const unscaled = settings.scale === "none";
    const numeric = fit.problem.scaling.terms.filter((term) => sds[term] > 0 && basis.terms[term].powers.length > 0);
    // Unscaled, a feature's offset counts too, and the intercept's column of ones is one of the sizes.
    const terms = unscaled && basis.intercept ? [0, ...numeric] : numeric;
    const size = (term: number): number => (unscaled ? Math.hypot(means[term], sds[term]) : sds[term]);
    const spread = (term: number): number => (term === 0 ? 1 : sds[term]);
    const [large, small] = [best(terms, size), best(terms, (term) => -spread(term))];
    if (large === undefined || small === undefined || size(large) < POOR_RATIO * spread(small)) return [];

    const nameOf = (term: number): string =>
      term === 0 ? "the intercept's column of ones" : quote(basis.terms[term].name);
    const ratio = formatNumber(size(large) / spread(small), 2);
    const fact =
      large === 0
        ? `${nameOf(small)} varies ${ratio} times less than ${nameOf(large)}`
        : large === small
          ? `${nameOf(large)} lies ${ratio} times its spread away from zero`
          : `${nameOf(large)} is on a scale ${ratio} times that of ${nameOf(small)}`;
    const places = [{ column: termColumn(model, large || small) }];
    if (!unscaled) {
      const message = `${fact}. Theta scales them for gradient descent, and shows θ in the file's units.`;
      return [{ severity: "info", message, places, fixes: [] }];
    }
    const hurts = fit.isDescent && fit.run.status !== "converged";
    const effect = hurts ? "no α can suit every direction, which holds the descent back" : "gradient descent is slow";
    return [
      {
        severity: hurts ? "warning" : "info",
        message: `${fact}. With scaling off, ${effect}.`,
        places,
        fixes: [STANDARDISE],
      },
    ];
  },
};
