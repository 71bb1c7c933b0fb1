import { unitsOf, type Basis } from "../design/basis";
import { InputError } from "../errors";
import { times, transposedTimes, zeros } from "./matrix";
import type { Reduction } from "./rank";
import { solveNormal, triangularise } from "./triangular";
import { UserTerms } from "./user-terms";

/**
 * Of all least-squares solutions, the shortest in the file's units: Octave's pinv(X)·y. `estimates` is the one with
 * the dependent terms dropped.
 *
 * With X = X_kept·[I W], the solutions are the θ with [I W]·θ = θ_kept. An SVD of X would judge the rank afresh by a
 * fixed threshold, and wrongly where units differ; this keeps Theta's judgement, and [I W] has no small singular value.
 */
export function shortestSolution(basis: Basis, reduction: Reduction, estimates: Float64Array): Float64Array {
  const { kept, dropped } = reduction;
  const userTerms = new UserTerms(basis, reduction);
  const units = unitsOf(basis);
  const size = basis.terms.length;
  const constraints = zeros(size, kept.length);
  kept.forEach((term, k) => (constraints.data[k * size + term] = 1));
  for (const lost of dropped) {
    const relation = userTerms.relation(lost);
    kept.forEach((term, k) => {
      constraints.data[k * size + lost.term] = (-relation[term] * units[lost.term]) / units[term];
    });
  }

  const r = triangularise([{ matrix: constraints }], kept.length);
  const theta = new Float64Array(size);
  // The second round corrects the first one's rounding.
  for (let round = 0; round < 2; round++) {
    const shortfall = transposedTimes(constraints, theta).map((reached, k) => estimates[kept[k]] - reached);
    times(constraints, solveNormal(r, shortfall)).forEach((step, term) => (theta[term] += step));
  }
  if (theta.every(Number.isFinite)) return theta;
  throw new InputError("The columns' units are too far apart for the pseudo-inverse. Drop the dependent ones instead.");
}
