import { formatCount, formatNumber } from "../../format";
import { alphaLimit } from "../../solve/curvature";
import { isStochastic } from "../../solve/descent";
import { shownCost } from "../../solve/solution";
import type { Fix } from "../finding";
import { STANDARDISE, targetPlace } from "../fixes";
import type { ModelContext, Problem, Rule } from "../rule";

export const diverged: Rule<ModelContext> = {
  code: "diverged",
  explanation: {
    finds: "A gradient descent whose cost is growing. It is stopped while J is still a finite number.",
    matters:
      "With α above 2 over the Hessian's largest eigenvalue, each step overshoots by more than it started with. There " +
      "is no result. Stochastic steps can do so at a smaller α, since single rows are steeper than their average.",
    remedy: "Use a smaller α. Scaling the features raises the limit.",
  },

  check({ model, fit, settings }: ModelContext): Problem[] {
    if (!fit.diverged) return [];
    const { alpha, stableAlpha, snapshots, last, iterations } = fit.run;
    const lowest = snapshots.reduce((a, b) => (b.cost < a.cost ? b : a));
    const shown = (cost: number): string => formatNumber(shownCost(fit.problem.scaling, cost), 3);
    const steps = formatCount(iterations - lowest.iteration, "iteration");
    const rise =
      last.iteration < iterations
        ? `J overflowed in ${steps}`
        : `J rose from ${shown(lowest.cost)} to ${shown(last.cost)} in ${steps}`;
    const unscaled = settings.scale === "none";
    const limit = alphaLimit(fit.curvature);
    const batchBound = `On these ${unscaled ? "unscaled" : "scaled"} features α must stay below ${formatNumber(limit, 3)}`;
    const bound = isStochastic(fit.run.method)
      ? `${batchBound}, and lower still for steps on a few rows: ${formatNumber(stableAlpha, 2)} is safe`
      : batchBound;
    const fixes: Fix[] = [{ title: "Use a stable α, chosen automatically", safe: true, change: { alpha: null } }];
    return [
      {
        severity: "error",
        message: `α = ${formatNumber(alpha)} diverges: ${rise}. ${bound}.`,
        places: targetPlace(model),
        fixes: unscaled ? [...fixes, STANDARDISE] : fixes,
      },
    ];
  },
};
