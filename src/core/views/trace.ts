import { finiteOrNull } from "../arrays";
import type { Fit } from "../pipeline/fit";
import type { Trace } from "../report/views";
import type { Run, Snapshot } from "../solve/descent";
import { withObjective } from "../solve/objective";
import { shownCost } from "../solve/solution";

export function traceOf(fit: Fit, run: Run): Trace {
  const { problem, optimum, model } = fit;
  const snapshots = drawable(fit, run);
  const least = finiteOrNull(optimum?.cost);
  const excess = (target: Float64Array): number[] =>
    withObjective(model.runner, problem, (objective) =>
      snapshots.map(({ theta }) => {
        const gap = theta.map((value, j) => value - target[j]);
        return shownCost(problem.scaling, objective.curve(gap, gap.slice()));
      }),
    );
  return {
    iterations: snapshots.map(({ iteration }) => iteration),
    cost: snapshots.map(({ cost }) => shownCost(problem.scaling, cost)),
    excess: optimum && least !== null ? excess(optimum.theta) : null,
    optimum: least,
  };
}

/** Beyond this, a chart's own arithmetic overflows. */
const LARGEST_DRAWN = 1e300;

export function drawable({ problem }: Fit, { snapshots }: Run): Snapshot[] {
  return snapshots.filter(({ cost }) => shownCost(problem.scaling, cost) < LARGEST_DRAWN);
}

export function currentTrace(fit: Fit): Trace {
  return fit.model.cache.remember("trace", [fit.run], () => traceOf(fit, fit.run));
}
