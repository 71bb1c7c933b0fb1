import { dot } from "../../arrays";
import type { Fit } from "../../pipeline/fit";
import { formatCount, formatNumber } from "../../format";
import { LIMITS } from "../../limits";
import { alphaLimit } from "../../solve/curvature";
import { CONVERGED_WITHIN, isStochastic } from "../../solve/descent";
import { withObjective } from "../../solve/objective";
import type { Fix } from "../finding";
import { STANDARDISE, targetPlace } from "../fixes";
import type { ModelContext, Problem, Rule } from "../rule";

/** Nearer than this, the first three digits are right, and the finding only informs. */
const CLOSE_ENOUGH = 1e-3;
/** A decaying stochastic descent is expected to end this near, and no nearer. */
const SETTLED_WITHIN = 1e-2;

const SOLVE_EXACTLY: Fix = { title: "Solve the normal equation", safe: true, change: { solver: null } };

export const notConverged: Rule<ModelContext> = {
  code: "not-converged",
  explanation: {
    finds: "A gradient descent that ended before θ was within a millionth of the optimum.",
    matters: "The θ shown is a point on the way. J can look flat while θ is still far off, in a long valley.",
    remedy:
      "Run more iterations, scale the features, or solve exactly. Stochastic descent with a fixed α never settles.",
  },

  check({ model, fit, settings }: ModelContext): Problem[] {
    if (!fit.isDescent || fit.run.status !== "stopped") return [];
    const { method, iterations, distance, alpha } = fit.run;
    const fixedAlpha = typeof settings.alpha === "number" && method !== "steepest";
    const fixes: Fix[] = [];
    let outlook: string;
    if (fixedAlpha && alpha >= alphaLimit(fit.curvature)) {
      outlook = `It never will, as α is past the stable limit of ${formatNumber(alphaLimit(fit.curvature), 3)}.`;
    } else if (isStochastic(method)) {
      outlook = fixedAlpha
        ? "With a fixed α, more passes end in wandering about the optimum; only a decaying α settles."
        : "Stochastic steps close in slowly: ten times as many passes would gain about a digit.";
    } else {
      const more = Number(stepsNeeded(fit).toPrecision(2));
      outlook = Number.isFinite(more)
        ? `It needs about ${formatNumber(more)} more.`
        : "At this rate it will not get there.";
      // The slowest direction comes to the fore as the others die away, so the estimate runs low.
      const enough = Math.ceil(
        Number((iterations + 2 * Math.max(more, stepsNeeded(fit, fit.curvature.smallest))).toPrecision(2)),
      );
      if (enough <= LIMITS.iterations) {
        fixes.push({ title: `Run ${formatCount(enough, "iteration")}`, safe: true, change: { iterations: enough } });
      }
    }
    if (fixedAlpha)
      fixes.push({
        title: "Choose α and the iterations automatically",
        safe: true,
        change: { alpha: null, iterations: null },
      });
    if (settings.scale === "none") fixes.push({ ...STANDARDISE, change: { ...STANDARDISE.change, iterations: null } });
    if (fit.optimum) fixes.push(SOLVE_EXACTLY);

    const close = distance <= (isStochastic(method) && !fixedAlpha ? SETTLED_WITHIN : CLOSE_ENOUGH);
    const gap = fit.optimum ? `still ${formatNumber(100 * distance, 2)}% from the optimum` : "still moving";
    const message = `The descent has not converged: after ${formatCount(iterations, "iteration")}, θ is ${gap}. ${outlook}`;
    return [{ severity: close ? "info" : "warning", message, places: targetPlace(model), fixes }];
  },
};

/** Each step shrinks the gap by 1 − α·c, where c is the curvature along it. */
function stepsNeeded(fit: Fit, curvature: number = curvatureAlongGap(fit)): number {
  const { method, alpha, distance } = fit.run;
  const rate = method === "steepest" ? alphaLimit(fit.curvature) / (1 + curvature / fit.curvature.largest) : alpha;
  const shrink = Math.max(Math.abs(1 - rate * curvature), Math.abs(1 - rate * fit.curvature.largest));
  return shrink < 1 ? Math.max(1, Math.ceil(Math.log(CONVERGED_WITHIN / distance) / Math.log(shrink))) : Infinity;
}

function curvatureAlongGap({ model, problem, run, optimum, curvature }: Fit): number {
  if (!optimum) return curvature.smallest;
  const gap = run.last.theta.map((value, j) => value - optimum.theta[j]);
  return (2 * withObjective(model.runner, problem, (objective) => objective.curve(gap, gap.slice()))) / dot(gap, gap);
}
