// Whole-matrix operations on top of the kernels.
import { allocate, copyIn, fill, kernel, paddedHeight, tileHeight, withScratch } from "../../kernels/algebra";
import { sum } from "../arrays";
import { columnOf, copyOf, diagonal, isTriangle, zeros, type Matrix } from "./matrix";

/** Some rows of a wider matrix: column j belongs at `places[j]`, and the rest is zero. */
export interface Piece {
  matrix: Matrix;
  places?: number[];
}

/** The kernel skips a tile's leading columns of zeros, and low tiles of a triangle have many. */
const STRIPS_OF_A_TRIANGLE = 8;
const LEAST_STRIP_ROWS = 64;

/** The upper triangular R with RᵀR = AᵀA, where A is the pieces stacked under the triangle `start`. */
export function triangularise(pieces: Piece[], size: number, start?: Matrix): Matrix {
  return withScratch(() => {
    const r = start ? copyIn(start.data) : allocate(size * size);
    const usual = tileHeight(sum(pieces.map(({ matrix }) => matrix.rows)), size);
    const strip = paddedHeight(Math.max(LEAST_STRIP_ROWS, size / STRIPS_OF_A_TRIANGLE));
    const height = pieces.every(({ matrix }) => isTriangle(matrix, size)) ? Math.min(usual, strip) : usual;
    const tile = { rows: height, columns: size, data: allocate(height * size) };
    let filled = 0;
    const flush = (): void => {
      kernel.fold(r.byteOffset, size, tile.data.byteOffset, height);
      fill(tile.data, 0);
      filled = 0;
    };
    for (const piece of pieces) {
      for (let top = 0; top < piece.matrix.rows;) {
        const count = Math.min(height - filled, piece.matrix.rows - top);
        copyRows(piece, top, count, tile, filled);
        top += count;
        filled += count;
        if (filled === height) flush();
      }
    }
    if (filled > 0) flush();
    return copyOf({ rows: size, columns: size, data: r });
  });
}

/** Up to this many values are copied faster one by one than through a view. */
const SHORT_RUN = 32;

export function copyRows({ matrix, places }: Piece, top: number, count: number, into: Matrix, at: number): void {
  const [source, target] = [matrix.data, into.data];
  for (let j = 0; j < matrix.columns; j++) {
    const from = j * matrix.rows + top;
    const to = (places ? places[j] : j) * into.rows + at;
    if (count > SHORT_RUN) target.set(source.subarray(from, from + count), to);
    else for (let i = 0; i < count; i++) target[to + i] = source[from + i];
  }
}

/** matrix · r⁻¹, for an upper triangular `r`. */
export function divideRight(matrix: Matrix, r: Matrix): Matrix {
  return withScratch(() => {
    const result = zeros(matrix.rows, matrix.columns);
    const triangle = copyIn(r.data);
    const height = tileHeight(matrix.rows, r.rows);
    const tile = { rows: height, columns: r.rows, data: allocate(height * r.rows) };
    for (let top = 0; top < matrix.rows; top += height) {
      const count = Math.min(height, matrix.rows - top);
      copyRows({ matrix }, top, count, tile, 0);
      kernel.solveRows(triangle.byteOffset, r.rows, tile.data.byteOffset, height);
      copyRows({ matrix: tile }, 0, count, result, top);
    }
    return result;
  });
}

export function invert(r: Matrix): Matrix {
  return divideRight(diagonal(new Float64Array(r.rows).fill(1)), r);
}

/** r⁻¹ · vector, by the leading part of `r` that is as long as the vector. */
export function divideLeft(r: Matrix, vector: Float64Array): Float64Array {
  return withScratch(() => {
    const x = copyIn(vector);
    kernel.backSubstitute(copyIn(r.data).byteOffset, r.rows, x.length, x.byteOffset);
    return x.slice();
  });
}

/** (RᵀR)⁻¹ · vector, by two substitutions. */
export function solveNormal(r: Matrix, vector: Float64Array): Float64Array {
  return divideLeft(r, divideRight({ rows: 1, columns: vector.length, data: vector }, r).data);
}

export function product(left: Matrix, right: Matrix): Matrix {
  return withScratch(() => {
    const result = zeros(left.rows, right.columns);
    const [matrix, x, image] = [copyIn(left.data), allocate(right.rows), allocate(left.rows)];
    for (let j = 0; j < right.columns; j++) {
      x.set(columnOf(right, j));
      kernel.multiply(image.byteOffset, matrix.byteOffset, left.rows, left.columns, x.byteOffset);
      result.data.set(image, j * left.rows);
    }
    return result;
  });
}

/**
 * Clears `column` below row `top` by one Householder reflection, which it applies to the later columns too.
 * The matrix must be in the kernel's memory.
 */
export function reflect(matrix: Matrix, column: number, top: number): void {
  const vector = columnOf(matrix, column).subarray(top);
  let length = vector.length;
  while (length > 1 && vector[length - 1] === 0) length--;
  if (length <= 1) return;

  const at = vector.byteOffset;
  const pivot = (vector[0] > 0 ? -1 : 1) * Math.sqrt(kernel.dot(at, at, length));
  vector[0] -= pivot;
  const factor = 1 / (pivot * vector[0]);
  // Dust that underflows when squared needs no reflection.
  for (let j = column + 1; j < matrix.columns && Number.isFinite(factor); j++) {
    const later = at + (j - column) * matrix.rows * 8;
    kernel.addScaled(later, at, factor * kernel.dot(at, later, length), length);
  }
  vector.fill(0);
  vector[0] = pivot;
}
