import { dot, norm } from "../arrays";
import type { Basis } from "../design/basis";
import type { Design } from "../design/design";
import { InputError } from "../errors";
import { addProduct, extendedVector, type ExtendedVector } from "../extended";
import type { Runner } from "../runner";
import { columnOf, rowNorms, zeros, type Matrix } from "./matrix";
import { overAllTerms, reduce, type Reduction } from "./rank";
import { refine, type Refined } from "./refine";
import type { Summary } from "./summary";
import { divideRight } from "./triangular";
import { inFileUnits, UserTerms } from "./user-terms";

/** The exact solution. Vectors run over all of the basis's terms, and sums of squares are in the basis's units. */
export interface LeastSquares {
  reduction: Reduction;
  /** On the centred terms. */
  weights: Float64Array;
  /** On the user's terms, in the file's units; NaN for a dropped term. */
  estimates: Float64Array;
  squaredErrors: number;
  explained: number;
  /** What is left is no more than rounding, and counts as zero. */
  perfect: boolean;
  /** The covariance of the estimates is σ² · root · rootᵀ, in the basis's units. */
  root: Matrix;
  /** For each kept term, the variance inflation factor of its centred form. */
  inflation: Float64Array;
}

/** A table of up to this many cells is always refined, as that takes a millisecond or two. */
const ALWAYS_REFINE_CELLS = 2_000;
/** Up to this many, it is refined if any estimate may have fewer than 12 digits by a pessimistic bound. */
const MIDDLING_CELLS = 1_000_000;
const REFINE_MIDDLING_ABOVE = 1e-12;
/** A larger one only if an estimate may be off by this share both of itself and of its standard error. */
const REFINE_LARGE_ABOVE = 1e-11;
/** R itself is corrected where inflation costs the standard errors a digit, if rows × terms² is within reach. */
const POLISH_ABOVE_INFLATION = 100;
const MOST_POLISH_WORK = 2e7;
/** A residual within this many times its rounding noise is no residual. */
const PERFECT_WITHIN = 4;
/** In the basis's units, where terms and target are about 1. A larger estimate matters, however uncertain it is. */
const NEGLIGIBLE_ESTIMATE = 1e-6;

export function solveLeastSquares(runner: Runner, design: Design, rows: Int32Array, summary: Summary): LeastSquares {
  const { basis } = design;
  const reduction = reduce(basis, summary, parameterTerms(basis));
  const { kept, inverse, coordinates, residualNorm } = reduction;
  if (kept.length === 0) throw new InputError("Every term is zero in the rows in use, so there is nothing to fit.");
  const userTerms = new UserTerms(basis, reduction);
  let root = zeros(basis.terms.length, kept.length);
  kept.forEach((_, k) => columnOf(root, k).set(userTerms.map(overAllTerms(basis, kept, columnOf(inverse, k)))));
  const inflation = inflationOf(basis, reduction);

  const explainedPart = coordinates.subarray(basis.intercept ? 1 : 0);
  let fit: Omit<Refined, "correction"> = {
    solution: { high: reduction.solution, low: new Float64Array(kept.length) },
    squaredErrors: residualNorm ** 2,
    explained: dot(explainedPart, explainedPart),
  };
  const lengths = rowNorms(root);
  const worstInflation = Math.max(...inflation);
  const rough = toUserTerms(basis, userTerms, kept, fit.solution);
  const cells = rows.length * kept.length;
  const polish = worstInflation > POLISH_ABOVE_INFLATION && cells * kept.length <= MOST_POLISH_WORK;
  if (cells <= ALWAYS_REFINE_CELLS || polish || isDoubtful(reduction, rough, lengths, worstInflation, rows.length)) {
    const refined = refine(runner, design, rows, reduction, polish);
    if (refined.correction) root = divideRight(root, refined.correction);
    fit = refined;
  }

  const perfect = Math.sqrt(fit.squaredErrors) <= PERFECT_WITHIN * reduction.residualNoise;
  let values = toUserTerms(basis, userTerms, kept, fit.solution);
  if (perfect) {
    // An estimate that the leftover rounding could account for is a zero, and should not print as 1.1e-17.
    const dust = Math.sqrt(fit.squaredErrors) + Number.EPSILON * PERFECT_WITHIN * reduction.residualNoise;
    const bound = (term: number): number => Math.min(NEGLIGIBLE_ESTIMATE, PERFECT_WITHIN * dust * lengths[term]);
    values = values.map((value, term) => (Math.abs(value) <= bound(term) ? 0 : value));
  }
  const estimates = inFileUnits(basis, values);
  if (!estimates.every(Number.isFinite)) throw new InputError("θ is beyond the range of numbers. Change the units.");
  for (const { term } of reduction.dropped) estimates[term] = NaN;
  const weights = overAllTerms(basis, kept, fit.solution.high);
  const squaredErrors = perfect ? 0 : fit.squaredErrors;
  return { reduction, weights, estimates, squaredErrors, explained: fit.explained, perfect, root, inflation };
}

/** The model's parameters in the basis's order. */
export function parameterTerms(basis: Basis): number[] {
  return basis.parameters.toSorted((a, b) => a - b);
}

function toUserTerms(basis: Basis, userTerms: UserTerms, kept: number[], solution: ExtendedVector): Float64Array {
  const weights = extendedVector(basis.terms.length);
  weights.high.set(overAllTerms(basis, kept, solution.high));
  weights.low.set(overAllTerms(basis, kept, solution.low));
  addProduct(weights, 0, basis.target.centre / basis.target.unit, 0, 1, 0);
  return userTerms.map(weights.high, weights.low);
}

function inflationOf({ intercept }: Basis, { r, inverse }: Reduction): Float64Array {
  return rowNorms(inverse).map((length, k) => (length * norm(columnOf(r, k).subarray(intercept ? 1 : 0))) ** 2);
}

/** First-order error analysis of Householder least squares: each column, and the target, is moved by ε. */
function isDoubtful(
  reduction: Reduction,
  values: Float64Array,
  lengths: Float64Array,
  inflation: number,
  count: number,
): boolean {
  const { r, solution, residualNorm, kept } = reduction;
  const shares = solution.map((weight, k) => weight * norm(columnOf(r, k)));
  const disturbance = Number.EPSILON * (2 * norm(shares) + (1 + Math.sqrt(inflation)) * residualNorm);
  const isLarge = count * kept.length > MIDDLING_CELLS;
  const tolerance = isLarge ? REFINE_LARGE_ABOVE : REFINE_MIDDLING_ABOVE;
  const sd = isLarge ? residualNorm / Math.sqrt(count) : 0;
  const isLoose = (term: number): boolean =>
    disturbance * lengths[term] > tolerance * Math.max(Math.abs(values[term]), sd * lengths[term]);
  return disturbance > tolerance * residualNorm || kept.some(isLoose);
}
