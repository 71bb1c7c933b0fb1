import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { sum } from "../arrays";
import { InputError } from "../errors";

/** A symmetric matrix with no negative eigenvalue, in which only the diagonal and the entries beside it are not 0. */
export interface Tridiagonal {
  diagonal: number[];
  beside: number[];
}

/** Enough to narrow any bracket to less than the rounding of the largest eigenvalue. */
const HALVINGS = 64;

/** Of a symmetric matrix, largest first. ml-matrix hangs on a value that is not finite, so it is given none. */
export function eigenvalues(symmetric: number[][]): number[] {
  const size = usable(Math.max(...symmetric.map((row, i) => Math.abs(row[i]))));
  const scaled = new Matrix(symmetric.map((row) => row.map((value) => value / size)));
  const { realEigenvalues } = new EigenvalueDecomposition(scaled, { assumeSymmetric: true });
  return realEigenvalues.map((value) => value * size).sort((a, b) => b - a);
}

/**
 * One eigenvalue, counting from 0 for the smallest, by bisection. Every fit wants two, and in a process that has just
 * started the whole decomposition takes 5 ms.
 */
export function eigenvalueAt(matrix: Tridiagonal, place: number): number {
  let low = 0;
  let width = usable(sum(matrix.diagonal));
  for (let step = 0; step < HALVINGS; step++, width /= 2) {
    if (countBelow(matrix, low + width) <= place) low += width;
  }
  return low;
}

/** Sturm's count: as many eigenvalues are below `shift` as pivots are negative once it is taken off the diagonal. */
function countBelow({ diagonal, beside }: Tridiagonal, shift: number): number {
  let count = 0;
  for (let i = 0, pivot = 0; i < diagonal.length; i++) {
    pivot = diagonal[i] - shift - (i === 0 ? 0 : (beside[i - 1] / pivot) * beside[i - 1]);
    if (pivot < 0) count++;
  }
  return count;
}

function usable(size: number): number {
  if (!(size > 0 && size < Infinity)) throw new InputError("The terms are too large or too small to be used unscaled.");
  return size;
}
