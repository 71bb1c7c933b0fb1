import { allocate, kernel, withScratch } from "../../kernels/algebra";
import { norm, range } from "../arrays";
import type { Basis } from "../design/basis";
import { columnOf, submatrix, zeros, type Matrix } from "./matrix";
import type { Summary } from "./summary";
import { reflect } from "./triangular";

/** A summary with its dependent terms taken out, and the least-squares solution on the rest. */
export interface Reduction {
  kept: number[];
  dropped: DroppedTerm[];
  /** The triangular factor of the kept terms, and its inverse. */
  r: Matrix;
  inverse: Matrix;
  /** The target's coordinates along the kept terms: r · solution. */
  coordinates: Float64Array;
  solution: Float64Array;
  residualNorm: number;
  /** The residual norm that rounding alone could explain. */
  residualNoise: number;
}

export interface DroppedTerm {
  term: number;
  /** Along the terms kept before it. */
  coordinates: Float64Array;
}

/**
 * A term goes when what is new in it is within this many times its rounding noise. Files written to 15 digits reach
 * about 10; the worst-conditioned problems that do have full rank stay above 10⁵.
 */
const DEPENDENT_WITHIN = 32;
/** Folding about this many rows into the triangle costs it one more rounding error. */
const ROWS_PER_ROUNDING = 2 ** 14;

/**
 * Judges the `candidates` in order, so that the later term of a dependent set goes. No fixed threshold works for the
 * pivot |Rⱼⱼ|. It is compared with nⱼ + Σ|βᵢ|nᵢ, where β regresses term j on the kept ones and n is a column's noise.
 */
export function reduce(basis: Basis, summary: Summary, candidates: number[]): Reduction {
  const { factor } = summary;
  const columns = [...candidates, factor.columns - 1];
  const noise = columns.map((column) => noiseOf(basis, summary, column));
  return withScratch(() => {
    const work = { rows: factor.rows, columns: columns.length, data: allocate(factor.rows * columns.length) };
    columns.forEach((column, j) => work.data.set(columnOf(factor, column), j * work.rows));
    const beta = allocate(work.rows);
    const keptNoise: number[] = [];
    const inverseColumns: Float64Array[] = [];
    const kept: number[] = [];
    const dropped: DroppedTerm[] = [];

    /** Leaves β in `beta`. The kept terms are the leading columns of `work`. */
    const regress = (j: number): { newPart: number; noise: number } => {
      const column = columnOf(work, j);
      beta.set(column.subarray(0, kept.length));
      kernel.backSubstitute(work.data.byteOffset, work.rows, kept.length, beta.byteOffset);
      let total = noise[j];
      for (let i = 0; i < kept.length; i++) total += Math.abs(beta[i]) * keptNoise[i];
      return { newPart: norm(column.subarray(kept.length)), noise: total };
    };

    candidates.forEach((term, j) => {
      const rank = kept.length;
      const regression = rank < work.rows ? regress(j) : undefined;
      if (!regression || regression.newPart <= DEPENDENT_WITHIN * regression.noise) {
        dropped.push({ term, coordinates: columnOf(work, j).slice(0, rank) });
        return;
      }
      reflect(work, j, rank);
      if (j > rank) columnOf(work, rank).set(columnOf(work, j));
      const pivot = columnOf(work, rank)[rank];
      const inverseColumn = new Float64Array(rank + 1).fill(1 / pivot);
      for (let i = 0; i < rank; i++) inverseColumn[i] = -beta[i] / pivot;
      inverseColumns.push(inverseColumn);
      keptNoise.push(noise[j]);
      kept.push(term);
    });

    const rank = kept.length;
    const target = regress(candidates.length);
    const inverse = zeros(rank, rank);
    inverseColumns.forEach((column, j) => inverse.data.set(column, j * rank));
    return {
      kept,
      dropped,
      r: submatrix(work, range(0, rank), 0, rank),
      inverse,
      coordinates: columnOf(work, candidates.length).slice(0, rank),
      solution: beta.slice(0, rank),
      residualNorm: target.newPart,
      residualNoise: target.noise,
    };
  });
}

/** Values on the kept terms as a vector over all of the basis's. */
export function overAllTerms(basis: Basis, kept: number[], values: ArrayLike<number>): Float64Array {
  const all = new Float64Array(basis.terms.length);
  for (let k = 0; k < values.length; k++) all[kept[k]] = values[k];
  return all;
}

/** The norm of a column's change when the file's values move by ε, plus the factorisation's own rounding. */
function noiseOf(basis: Basis, { factor, count }: Summary, column: number): number {
  const size = norm(columnOf(factor, column));
  const ones = Math.abs(factor.data[0]);
  // Rounding errors add up like a random walk over the tiles of a part.
  const own = size * (1 + Math.sqrt(count / ROWS_PER_ROUNDING));
  if (column === basis.terms.length) return Number.EPSILON * (own + ones * basis.target.roundingError);

  const { powers, indicators } = basis.terms[column];
  const linear = powers.length === 1 && powers[0].power === 1 && indicators.length === 0;
  const inherited = powers.reduce((total, p) => total + p.power * basis.variables[p.variable].roundingError, 0);
  return Number.EPSILON * (own + inherited * (linear ? ones : size));
}
