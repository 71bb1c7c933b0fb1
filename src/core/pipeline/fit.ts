import { crossSplits, fileSplit, type Splits } from "../assess/splits";
import { bestScore, heldOutCount, lambdaLadder, validate, type Score } from "../assess/validation";
import { InputError } from "../errors";
import type { Model } from "./model";
import { DEFAULT_SEED } from "../settings";
import { measureCurvature, type Curvature } from "../solve/curvature";
import { descend, type Method, type Plan, type Run } from "../solve/descent";
import { parameterTerms, type LeastSquares } from "../solve/least-squares";
import { withObjective, type Problem } from "../solve/objective";
import { drawnSteps, planDescent, startFits, type DescentSettings } from "../solve/plan";
import { chooseScaling, needsRanges, scaleFactor } from "../solve/scaling";
import { leastSquaresOptimum, pseudoInverseSolution, ridgeOptimum, solutionAt } from "../solve/solution";
import type { Optimum, Solution } from "../solve/solution";
import { settingsKey } from "./stages";

/** A descent that the user's tolerance has ended counts as the optimum if it is this near. */
const NEAR_OPTIMUM = 1e-3;

/** Summary → Fit. Like the model's stages, each is worked out on demand and cached. */
export class Fit {
  readonly lambda: number;
  readonly problem: Problem;
  /** The least-squares solution, where λ is 0 and there is a summary. */
  readonly exact: LeastSquares | null;

  constructor(readonly model: Model) {
    const { route, design, rows, cache } = model;
    const lambda = (this.lambda = this.chooseLambda());
    this.exact = route.summarised && lambda === 0 ? model.leastSquares : null;
    const scaled = this.scaled(this.exact);
    this.problem = cache.remember("problem", [scaled, lambda], () => ({ design, rows, lambda, ...scaled }));
  }

  /** Null when the model is too large to know it. */
  get optimum(): Optimum | null {
    const { problem, exact } = this;
    return this.model.cache.remember("optimum", [problem], () => {
      if (exact) return leastSquaresOptimum(problem, exact);
      return problem.matrix && ridgeOptimum(problem, problem.matrix);
    });
  }

  get curvature(): Curvature {
    const { runner, cache } = this.model;
    return cache.remember("curvature", [this.problem], () => withObjective(runner, this.problem, measureCurvature));
  }

  get isDescent(): boolean {
    return this.model.route.solver !== "normal";
  }

  /** The solver's run, or the one that is drawn beside an exact solution. */
  get run(): Run {
    const { runner, cache, settings, route } = this.model;
    const key = settingsKey(settings, "alpha", "iterations", "tolerance", "start", "batchSize", "seed");
    return cache.remember("run", [this.problem, route.solver, key], () => {
      const plan = route.solver === "normal" ? this.drawnPlan() : this.plan(route.solver, settings);
      return withObjective(runner, this.problem, (objective) => descend(objective, plan));
    });
  }

  get diverged(): boolean {
    return this.isDescent && this.run.status === "diverged";
  }

  get usesPseudoInverse(): boolean {
    return !this.isDescent && this.model.settings.singular === "pinv" && Boolean(this.exact?.reduction.dropped.length);
  }

  /** The θ that is reported. */
  get solution(): Solution {
    const { problem, exact, optimum } = this;
    const { cache } = this.model;
    if (this.isDescent || !optimum) {
      return cache.remember("solution", [this.run], () => solutionAt(problem.scaling, this.run.last));
    }
    if (!exact || !this.usesPseudoInverse) return optimum;
    return cache.remember("solution", [optimum], () => pseudoInverseSolution(problem.scaling, optimum, exact));
  }

  /** `exact`, if the solver has reached it. Only then do leverage and the tests on residuals hold. */
  get reached(): LeastSquares | null {
    return !this.isDescent || (this.run.status === "converged" && this.run.distance <= NEAR_OPTIMUM)
      ? this.exact
      : null;
  }

  get splits(): Splits {
    return splitsOf(this.model);
  }

  /** Whether `splits` can be had with no pass over the rows. */
  get hasSplits(): boolean {
    return this.model.cache.holds("splits", inputsOfSplits(this.model));
  }

  get ladder(): number[] {
    const { matrix } = this.scaled(null);
    return matrix ? lambdaLadder(matrix, this.model.design.basis.intercept) : [];
  }

  /** How the model validates at each λ. Scores are kept, so that trying one λ after another repeats no work. */
  scores(lambdas: number[]): Score[] {
    const { runner, cache, design, settings } = this.model;
    const { scale, scaleTarget, singular } = settings;
    const known = cache.remember("scores", [this.splits, scale, scaleTarget, singular], () => new Map<number, Score>());
    const wanted = { terms: parameterTerms(design.basis), lambdas: lambdas.filter((lambda) => !known.has(lambda)) };
    if (wanted.lambdas.length > 0) {
      const [scores] = validate(runner, design, this.splits, [wanted], { scale, scaleTarget, singular });
      for (const score of scores) known.set(score.lambda, score);
    }
    return lambdas.flatMap((lambda) => known.get(lambda) ?? []);
  }

  plan(method: Method, settings: DescentSettings): Plan {
    return planDescent(
      this.problem,
      method,
      { curvature: this.curvature, optimum: this.optimum?.theta ?? null },
      settings,
    );
  }

  /** Batch descent as the settings have it. A start left over from another model is no reason to refuse this one. */
  drawnPlan(): Plan {
    const { settings } = this.model;
    const start = startFits(this.problem, settings.start) ? settings.start : undefined;
    return { ...this.plan("batch", { ...settings, start }), most: drawnSteps(this.problem) };
  }

  /** On the terms that `exact` keeps, or on all of them. */
  scaled(exact: LeastSquares | null): Pick<Problem, "scaling" | "matrix"> {
    const { model } = this;
    const { cache, settings, moments } = model;
    const dropping = exact?.reduction.dropped.length ? exact : null;
    const inputs = [moments, dropping, settings.scale, settings.scaleTarget];
    return cache.remember(dropping ? "scaledKept" : "scaled", inputs, () => {
      const { basis } = model.design;
      const terms = dropping?.reduction.kept ?? parameterTerms(basis);
      const scaling = chooseScaling(basis, terms, moments, needsRanges(settings) ? model.ranges : null, settings);
      return { scaling, matrix: model.route.summarised ? scaleFactor(scaling, model.userFactor) : null };
    });
  }

  private chooseLambda(): number {
    const { lambda } = this.model.route;
    if (typeof lambda === "number") return lambda;
    if (heldOutCount(this.splits) === 0) {
      throw new InputError("λ cannot be chosen: every row has a category level of its own. Give λ as a number.");
    }
    return bestScore(this.scores(lambda === "auto" ? this.ladder : lambda)).lambda;
  }
}

export function splitsOf(model: Model): Splits {
  const { runner, cache, design, rows, settings, checkedValidationTable: validationTable } = model;
  const seed = settings.seed ?? DEFAULT_SEED;
  return cache.remember("splits", inputsOfSplits(model), () =>
    validationTable
      ? fileSplit(runner, design, { rows, summary: model.summary }, validationTable)
      : crossSplits(runner, design, rows, seed, settings.folds),
  );
}

function inputsOfSplits({ design, validationTable, settings }: Model): unknown[] {
  return [design, validationTable, settings.seed ?? DEFAULT_SEED, settings.folds];
}
