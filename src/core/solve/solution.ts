import { dot } from "../arrays";
import type { Snapshot } from "./descent";
import { parameterTerms, type LeastSquares } from "./least-squares";
import { times, type Matrix } from "./matrix";
import type { Problem } from "./objective";
import { shortestSolution } from "./pseudo-inverse";
import { Ridge } from "./ridge";
import { targetFactor, toEstimates, toScaled, toWeights, type Scaling } from "./scaling";
import { centredWeights } from "./user-terms";

/** One θ in each of the forms that are needed. Vectors run over the basis's terms, with NaN for a dropped one. */
export interface Solution {
  /** In the file's units. */
  estimates: Float64Array;
  /** In the scaled units, as the user sees them. */
  scaled: Float64Array;
  /** On the centred terms, for predicting; 0 for a dropped one. */
  weights: Float64Array;
  /** Σ error², in the basis's units. */
  squaredErrors: number;
  cost: number;
}

/** The exact minimum of a problem. */
export interface Optimum extends Solution {
  /** As a descent holds it. */
  theta: Float64Array;
  /** The rank; with ridge, the parameters that the penalty leaves in effect. */
  parameters: number;
}

export function solutionAt(scaling: Scaling, { theta, cost, squaredErrors }: Omit<Snapshot, "iteration">): Solution {
  return {
    estimates: toEstimates(scaling, theta),
    scaled: shownScaled(scaling, theta),
    weights: toWeights(scaling, theta),
    squaredErrors: squaredErrors * targetFactor(scaling) ** 2,
    cost: shownCost(scaling, cost),
  };
}

export function leastSquaresOptimum({ scaling, rows }: Problem, exact: LeastSquares): Optimum {
  const { estimates, weights, squaredErrors } = exact;
  const theta = toScaled(scaling, estimates);
  const cost = shownCost(scaling, squaredErrors / targetFactor(scaling) ** 2 / (2 * rows.length));
  return {
    estimates,
    weights,
    squaredErrors,
    cost,
    theta,
    scaled: shownScaled(scaling, theta),
    parameters: theta.length,
  };
}

export function ridgeOptimum({ scaling, rows, lambda }: Problem, matrix: Matrix): Optimum {
  const { intercept } = scaling.basis;
  const { theta, parameters } = new Ridge(matrix, intercept).solveAndCount(lambda);
  const errors = times(matrix, [...theta, -1]);
  const slopes = theta.subarray(intercept ? 1 : 0);
  const squaredErrors = dot(errors, errors);
  const cost = (squaredErrors + lambda * dot(slopes, slopes)) / (2 * rows.length);
  return { ...solutionAt(scaling, { theta, cost, squaredErrors }), theta, parameters };
}

/** The same fitted values as `optimum`, with the weight shared out over the dependent terms too. */
export function pseudoInverseSolution(scaling: Scaling, optimum: Optimum, exact: LeastSquares): Solution {
  const { basis } = scaling;
  const estimates = shortestSolution(basis, exact.reduction, exact.estimates);
  const whole = { ...scaling, terms: parameterTerms(basis) };
  const scaled = shownScaled(whole, toScaled(whole, estimates));
  return { ...optimum, estimates, scaled, weights: centredWeights(basis, estimates) };
}

export function shownCost({ unit }: Scaling, cost: number): number {
  return cost * unit * unit;
}

export function shownScaled({ basis, terms, unit }: Scaling, theta: Float64Array): Float64Array {
  const scaled = new Float64Array(basis.terms.length).fill(NaN);
  terms.forEach((term, k) => (scaled[term] = theta[k] * unit));
  return scaled;
}
