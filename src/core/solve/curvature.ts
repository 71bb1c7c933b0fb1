import { dot, norm } from "../arrays";
import { InputError } from "../errors";
import { seededRandom } from "../random";
import { eigenvalueAt } from "./eigenvalues";
import type { Objective } from "./objective";

/** The ends of the Hessian's spectrum. */
export interface Curvature {
  largest: number;
  /** Exact for a small model; otherwise an estimate from above. */
  smallest: number;
}

const MOST_STEPS = 40;
/** A new direction this small, beside the Hessian's size, is rounding: the space has been exhausted. */
const EXHAUSTED = 1e-12;

/** The Lanczos iteration, fully reorthogonalised. It needs only products with the Hessian. */
export function measureCurvature(objective: Objective): Curvature {
  const random = seededRandom(objective.size);
  const directions: Float64Array[] = [];
  const diagonal: number[] = [];
  const beside: number[] = [];
  let next = Float64Array.from({ length: objective.size }, () => random() + 0.5);
  while (directions.length < Math.min(objective.size, MOST_STEPS)) {
    objective.runner.checkpoint("Finding the stable learning rate", directions.length / MOST_STEPS);
    const length = norm(next);
    if (!Number.isFinite(length))
      throw new InputError("The terms are too large to be used unscaled. Choose a scaling.");
    if (directions.length > 0 && length <= EXHAUSTED * Math.max(...diagonal)) break;
    if (directions.length > 0) beside.push(length);
    const direction = next.map((value) => value / length);
    directions.push(direction);
    next = new Float64Array(objective.size);
    diagonal.push(2 * objective.curve(direction, next));
    // Twice is enough for Gram–Schmidt to be orthogonal to rounding.
    for (const earlier of [...directions, ...directions]) {
      const overlap = dot(earlier, next);
      for (let j = 0; j < next.length; j++) next[j] -= overlap * earlier[j];
    }
  }
  const projected = { diagonal, beside };
  return { largest: eigenvalueAt(projected, diagonal.length - 1), smallest: eigenvalueAt(projected, 0) };
}

/** Batch descent diverges with a larger α. */
export function alphaLimit({ largest }: Curvature): number {
  return 2 / largest;
}

/** Up to this condition number, descent is over in a few hundred steps however it is tuned. */
const WELL_CONDITIONED = 10;

/**
 * On a round bowl, the highest rung of the course's ladder that never overshoots. In a long valley, where the count
 * of steps matters, nine tenths of the limit.
 */
export function automaticAlpha({ largest, smallest }: Curvature): number {
  if (largest > WELL_CONDITIONED * smallest) return Number((1.8 / largest).toPrecision(2));
  return rung(rungBelow(0.99 / largest));
}

/** The ladder …, 0.01, 0.03, 0.1, 0.3, 1, 3, …, on which rung 0 is 1. */
export function rung(index: number): number {
  return Number(`${index % 2 === 0 ? 1 : 3}e${Math.floor(index / 2)}`);
}

export function rungBelow(value: number): number {
  const index = 2 * Math.floor(Math.log10(value));
  return rung(index + 1) <= value ? index + 1 : index;
}
