import { norm } from "../arrays";
import type { Curvature } from "./curvature";
import type { Objective } from "./objective";

/** Where the true slopes are zero, they count as this share of the target's spread, so that a descent can arrive. */
const LEAST_SIGNAL = 1e-6;

/**
 * How far a θ is from the optimum, as the worst of three shares: of θ*, of its slopes alone, and of the
 * spread of the target. The first alone would let a large intercept hide wrong slopes, and a term in large units
 * hide behind one in small units; the last does not depend on units at all.
 *
 * Where θ* is not known, ‖∇J‖ over the least curvature bounds the distance.
 */
export function distanceMeasure(
  objective: Objective,
  optimum: Float64Array | null,
  curvature: Curvature,
): (theta: Float64Array, gradient: Float64Array) => number {
  const { basis, moments, spreads, terms, unit } = objective.problem.scaling;
  const first = basis.intercept ? 1 : 0;
  const target = basis.terms.length;
  const spread = moments.sds[target] / spreads[target] / unit;
  const scaledSds = terms.map((term) => moments.sds[term] / spreads[term]);
  const leastSlopes = (LEAST_SIGNAL * spread) / (norm(scaledSds) || 1);
  // With a constant target no slope is real, and only θ* as a whole is a yardstick.
  const slopeSize = (theta: Float64Array): number =>
    spread > 0 ? Math.max(norm(theta.subarray(first)), leastSlopes) : Infinity;

  if (!optimum) {
    return (theta, gradient) => share(norm(gradient) / curvature.smallest, Math.min(norm(theta), slopeSize(theta)));
  }
  const [wholeSize, slopesSize] = [Math.max(norm(optimum), leastSlopes), slopeSize(optimum)];
  return (theta, gradient) => {
    let whole = 0;
    let slopes = 0;
    let excess = 0;
    for (let j = 0; j < theta.length; j++) {
      const gap = theta[j] - optimum[j];
      whole += gap * gap;
      if (j >= first) slopes += gap * gap;
      // (θ − θ*)·∇J is 2(J − J*): the mean squared gap between the two models' predictions.
      excess += gap * gradient[j];
    }
    const predictions = spread > 0 ? Math.sqrt(Math.abs(excess)) / spread : 0;
    return Math.max(share(Math.sqrt(whole), wholeSize), share(Math.sqrt(slopes), slopesSize), predictions);
  };
}

function share(part: number, whole: number): number {
  return part === 0 ? 0 : part / whole;
}
