// Several descents on one problem: the ladder of learning rates, and the solvers side by side.
import { finiteOrNull, norm, range } from "../arrays";
import type { Fit } from "../pipeline/fit";
import type { LadderView, SolversView } from "../report/views";
import { alphaLimit, rung, rungBelow } from "../solve/curvature";
import { descend, isStochastic, stochasticPasses, type Method, type Run } from "../solve/descent";
import { solveLeastSquares } from "../solve/least-squares";
import { withObjective, type Problem } from "../solve/objective";
import { drawnSteps, startFits } from "../solve/plan";
import { ridgeOptimum, solutionAt, type Solution } from "../solve/solution";
import { summarise } from "../solve/summary";
import { traceOf } from "./trace";

const STABLE_RUNGS = 6;
/** A rate is good when it brings J within this share of its minimum or, where that is zero, leaves only this much of J. */
const GOOD_WITHIN = 0.01;
const NEARLY_ALL = 1e-6;
/** Enough steps for the best rate to arrive, in multiples of the condition number. */
const STEPS_PER_CONDITION = 6;
const LEAST_STEPS = 50;

export function ladderView(fit: Fit): LadderView {
  const { model, problem, curvature } = fit;
  const limit = alphaLimit(curvature);
  const natural = Math.max(
    LEAST_STEPS,
    Math.ceil((STEPS_PER_CONDITION * curvature.largest) / curvature.smallest / 50) * 50,
  );
  const iterations = Math.min(model.settings.iterations || natural, 2 * drawnSteps(problem));
  const top = rungBelow(limit * (1 - 1e-9));
  const runs = withObjective(model.runner, problem, (objective) =>
    range(top - STABLE_RUNGS + 1, top + 2).map((index) =>
      descend(objective, { ...fit.drawnPlan(), alpha: rung(index), iterations, tolerance: undefined }),
    ),
  );
  const traces = runs.map((run) => traceOf(fit, run));
  const least = traces[0].optimum ?? Math.min(...traces.flatMap(({ cost }) => cost));
  return {
    alphaLimit: limit,
    runs: runs.map(({ alpha }, i) => {
      const { cost } = traces[i];
      const isGood = cost[cost.length - 1] - least <= Math.max(GOOD_WITHIN * least, NEARLY_ALL * (cost[0] - least));
      return {
        alpha,
        verdict: alpha > limit * (1 + 1e-9) ? "diverging" : isGood ? "good" : "too slow",
        trace: traces[i],
      };
    }),
  };
}

const METHODS: Method[] = ["batch", "steepest", "stochastic", "minibatch"];
const MOST_TERMS = 6;

/** The chosen solver runs as the settings have it, and the others with their automatic α and iterations. */
export function solversView(fit: Fit): SolversView {
  const { model, problem, optimum } = fit;
  const { runner, design, rows, settings, route } = model;
  const shown = design.basis.parameters.slice(0, MOST_TERMS);
  const figures = (solution: Solution | null): Pick<SolversView["runs"][number], "estimates" | "cost"> => ({
    estimates: shown.map((term) => finiteOrNull(solution?.estimates[term])),
    cost: finiteOrNull(solution?.cost),
  });
  // The solvers that work on the summary are charged for making it.
  const [summary, summaryTime] = timed(() => (problem.matrix ? summarise(runner, design, rows) : null));

  const runs = METHODS.map((method): SolversView["runs"][number] => {
    const { batchSize, seed, start } = settings;
    const own =
      method === route.solver ? settings : { batchSize, seed, start: startFits(problem, start) ? start : undefined };
    const plan = {
      ...fit.plan(method, own),
      most: method === route.solver ? undefined : comparedSteps(problem, method),
    };
    const [run, milliseconds] = timed(() => withObjective(runner, problem, (objective) => descend(objective, plan)));
    const failed = run.status === "diverged";
    return {
      solver: method,
      status: run.status,
      ...figures(failed ? null : solutionAt(problem.scaling, run.last)),
      iterations: run.iterations,
      milliseconds: milliseconds + (isStochastic(method) ? 0 : summaryTime),
      distance: optimum && !failed ? distanceBetween(run, optimum.theta) : null,
    };
  });
  const terms = shown.map((term) => design.basis.terms[term].name);
  const { matrix } = problem;
  if (!summary || !matrix) return { terms, runs };
  const [, solveTime] = timed(() =>
    fit.exact ? solveLeastSquares(runner, design, rows, summary) : ridgeOptimum(problem, matrix),
  );
  const exact = { ...figures(optimum), iterations: null, milliseconds: summaryTime + solveTime, distance: 0 };
  return { terms, runs: [{ solver: "normal", status: "exact", ...exact }, ...runs] };
}

/** Enough for an ordinary model to arrive, and on a large one no more than about a second's work. */
function comparedSteps(problem: Problem, method: Method): number {
  return isStochastic(method) ? stochasticPasses(problem, 1) : 10 * drawnSteps(problem);
}

function distanceBetween({ last }: Run, optimum: Float64Array): number | null {
  return finiteOrNull(norm(last.theta.map((value, j) => value - optimum[j])) / norm(optimum));
}

function timed<Result>(work: () => Result): [Result, number] {
  const start = performance.now();
  return [work(), performance.now() - start];
}
