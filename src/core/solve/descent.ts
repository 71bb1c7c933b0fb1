import { dot, norm } from "../arrays";
import type { DescentStatus } from "../report/report";
import { DEFAULT_BATCH_SIZE, DEFAULT_SEED, type Solver } from "../settings";
import { alphaLimit, automaticAlpha, type Curvature } from "./curvature";
import { distanceMeasure } from "./distance";
import { workOf, type Objective, type Problem } from "./objective";
import { StochasticDescent } from "./stochastic";

export type Method = Exclude<Solver, "auto" | "normal">;

/** θ, `start` and `tolerance` are in multiples of the scaling's `unit`, and costs in its square. */
export interface Plan {
  method: Method;
  curvature: Curvature;
  optimum: Float64Array | null;
  start: Float64Array;
  alpha?: number;
  /** Exactly this many, unless `tolerance` ends it sooner. */
  iterations?: number;
  /** Otherwise it ends at convergence, or after this many. */
  most?: number;
  tolerance?: number;
  batchSize?: number;
  seed?: number;
}

export interface Run {
  method: Method;
  status: DescentStatus;
  alpha: number;
  /** A step that is sure to be stable for this method. */
  stableAlpha: number;
  iterations: number;
  /** Every early step and ever fewer of the later ones, ending with the last. */
  snapshots: Snapshot[];
  last: Snapshot;
  /** How far the last θ is from the optimum, as a share; see `distance.ts`. */
  distance: number;
}

export interface Snapshot {
  iteration: number;
  cost: number;
  squaredErrors: number;
  theta: Float64Array;
}

/** The promise behind "converged". An automatic run goes on a little further, so that the digits shown are final. */
export const CONVERGED_WITHIN = 1e-6;
const STOP_WITHIN = 1e-8;
const MOST_AUTOMATIC_ITERATIONS = 1_000_000;
/** An automatic run also stops after this many multiplications: a few seconds. */
const MOST_AUTOMATIC_WORK = 1e10;
/** An automatic stochastic run visits about this many cells. */
const STOCHASTIC_CELLS = 2e7;
/** J has risen this many times over: far enough to show a divergence, and far from overflow. */
const BLOWN_UP = 1e10;
/** A run that ends with J this many times above its start has diverged too. */
const ENDED_HIGH = 2;
const EVERY_STEP_UP_TO = 100;
const THINNING = 1.03;

export function descend(objective: Objective, plan: Plan): Run {
  const { method, tolerance } = plan;
  const most = plan.iterations ?? plan.most ?? automaticIterations(objective, method);
  const { step, firstAlpha, stableAlpha } = stepper(objective, plan, most);
  const distanceOf = distanceMeasure(objective, plan.optimum, plan.curvature);
  const gradient = new Float64Array(objective.size);
  const theta = plan.start.slice();
  const costOfZero = theta.some((value) => value !== 0)
    ? objective.evaluate(new Float64Array(theta.length), gradient)
    : 0;
  let cost = objective.evaluate(theta, gradient);
  const baseline = Math.max(cost, costOfZero);
  const alpha = firstAlpha(gradient);

  const isDone = (): boolean =>
    tolerance === undefined
      ? plan.iterations === undefined && distanceOf(theta, gradient) <= STOP_WITHIN
      : norm(gradient) < tolerance;
  const snapshots: Snapshot[] = [];
  const record = (iteration: number): void => {
    snapshots.push({ iteration, cost, squaredErrors: objective.squaredErrors, theta: theta.slice() });
    objective.runner.checkpoint("Descending", iteration / most);
  };

  let iteration = 0;
  let previousCost = cost;
  let blownUp = !Number.isFinite(cost);
  record(0);
  for (let nextRecord = 1; iteration < most && !blownUp && !isDone();) {
    step(theta, gradient);
    previousCost = cost;
    cost = objective.evaluate(theta, gradient);
    blownUp = !(cost <= BLOWN_UP * baseline);
    if (++iteration < nextRecord || !Number.isFinite(cost)) continue;
    record(iteration);
    nextRecord = iteration < EVERY_STEP_UP_TO ? iteration + 1 : Math.ceil(iteration * THINNING);
  }
  if (Number.isFinite(cost) && snapshots[snapshots.length - 1].iteration < iteration) record(iteration);

  const distance = distanceOf(theta, gradient);
  const converged = distance <= CONVERGED_WITHIN || (tolerance !== undefined && norm(gradient) < tolerance);
  // Past the limit any rise goes on for ever. Below it only a wandering descent can rise, and not this far.
  const overLimit = method !== "steepest" && alpha > alphaLimit(plan.curvature);
  const diverged = blownUp || (overLimit && cost > previousCost) || cost > ENDED_HIGH * baseline;
  const status = converged && !blownUp ? "converged" : diverged ? "diverged" : "stopped";
  return {
    method,
    status,
    alpha,
    stableAlpha,
    iterations: iteration,
    snapshots,
    last: snapshots[snapshots.length - 1],
    distance,
  };
}

export function isStochastic(method: Method): boolean {
  return method === "stochastic" || method === "minibatch";
}

/** A pass costs as much as the table is large, and on a large table a few passes are many steps. */
export function stochasticPasses({ rows, scaling }: Problem, least: number): number {
  return within(STOCHASTIC_CELLS / (rows.length * scaling.terms.length), least, 1_000);
}

function automaticIterations({ problem }: Objective, method: Method): number {
  if (isStochastic(method)) return stochasticPasses(problem, 5);
  return within(MOST_AUTOMATIC_WORK / workOf(problem), 1_000, MOST_AUTOMATIC_ITERATIONS);
}

export function within(count: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, Math.floor(count)));
}

interface Stepper {
  /** Moves θ, given ∇J there. */
  step(theta: Float64Array, gradient: Float64Array): void;
  firstAlpha(gradient: Float64Array): number;
  stableAlpha: number;
}

function stepper(objective: Objective, plan: Plan, passes: number): Stepper {
  const { method, alpha, curvature } = plan;
  if (isStochastic(method)) {
    const batchSize = method === "stochastic" ? 1 : (plan.batchSize ?? DEFAULT_BATCH_SIZE);
    const seed = plan.seed ?? DEFAULT_SEED;
    const descent = new StochasticDescent(objective, { batchSize, seed, alpha, passes, curvature });
    const stableAlpha = descent.safeAlpha;
    return { step: (theta) => descent.pass(theta), firstAlpha: () => alpha ?? stableAlpha, stableAlpha };
  }

  const stableAlpha = automaticAlpha(curvature);
  const curved = new Float64Array(objective.size);
  // Along the gradient J is a parabola, whose lowest point is at gᵀg / gᵀHg.
  const exactStep = (gradient: Float64Array): number => {
    const length = dot(gradient, gradient) / (2 * objective.curve(gradient, curved));
    return Number.isFinite(length) ? length : 0;
  };
  const alphaAt = method === "steepest" ? exactStep : (): number => alpha ?? stableAlpha;
  const step = (theta: Float64Array, gradient: Float64Array): void => {
    const length = alphaAt(gradient);
    for (let j = 0; j < theta.length; j++) theta[j] -= length * gradient[j];
  };
  return { step, firstAlpha: alphaAt, stableAlpha };
}
