import { shareableBuffer } from "../arrays";

/** Column-major: the entry at (i, j) is `data[j * rows + i]`. */
export interface Matrix {
  rows: number;
  columns: number;
  data: Float64Array;
}

export function zeros(rows: number, columns: number): Matrix {
  return { rows, columns, data: new Float64Array(rows * columns) };
}

/** Copies a matrix, such as one in the kernel's memory. */
export function copyOf({ rows, columns, data }: Matrix): Matrix {
  return { rows, columns, data: data.slice() };
}

/** A copy that other threads can read in place. Shared memory is slow to be freed, so it is not for passing work. */
export function sharedCopyOf({ rows, columns, data }: Matrix): Matrix {
  const copy = new Float64Array(shareableBuffer(data.byteLength));
  copy.set(data);
  return { rows, columns, data: copy };
}

export function fromColumns(columns: Float64Array[]): Matrix {
  const matrix = zeros(columns[0].length, columns.length);
  columns.forEach((column, j) => matrix.data.set(column, j * matrix.rows));
  return matrix;
}

export function diagonal(values: ArrayLike<number>): Matrix {
  const matrix = zeros(values.length, values.length);
  for (let i = 0; i < values.length; i++) matrix.data[i * values.length + i] = values[i];
  return matrix;
}

/** A view, not a copy. */
export function columnOf({ rows, data }: Matrix, column: number): Float64Array {
  return data.subarray(column * rows, (column + 1) * rows);
}

/** The given columns, over rows `top` to `bottom` − 1. */
export function submatrix(matrix: Matrix, columns: number[], top: number = 0, bottom: number = matrix.rows): Matrix {
  const part = zeros(bottom - top, columns.length);
  columns.forEach((column, j) => part.data.set(columnOf(matrix, column).subarray(top, bottom), j * part.rows));
  return part;
}

export function transposed({ rows, columns, data }: Matrix): Matrix {
  const result = zeros(columns, rows);
  // In bands, so that both matrices are walked within the cache.
  const band = 32;
  for (let first = 0; first < columns; first += band) {
    const end = Math.min(columns, first + band);
    for (let i = 0; i < rows; i++) for (let j = first; j < end; j++) result.data[i * columns + j] = data[j * rows + i];
  }
  return result;
}

/** matrix · vector, where a short vector counts as ending in zeros. */
export function times({ rows, data }: Matrix, vector: ArrayLike<number>): Float64Array {
  const result = new Float64Array(rows);
  for (let j = 0; j < vector.length; j++) {
    const factor = vector[j];
    if (factor !== 0) for (let i = 0; i < rows; i++) result[i] += factor * data[j * rows + i];
  }
  return result;
}

/** matrixᵀ · vector */
export function transposedTimes({ rows, columns, data }: Matrix, vector: ArrayLike<number>): Float64Array {
  const result = new Float64Array(columns);
  for (let j = 0; j < columns; j++) {
    let total = 0;
    for (let i = 0; i < rows; i++) total += data[j * rows + i] * vector[i];
    result[j] = total;
  }
  return result;
}

export function rowNorms({ rows, columns, data }: Matrix): Float64Array {
  const squares = new Float64Array(rows);
  for (let j = 0; j < columns; j++) for (let i = 0; i < rows; i++) squares[i] += data[j * rows + i] ** 2;
  return squares.map(Math.sqrt);
}

/** Whether it is upper triangular, and `size` square. */
export function isTriangle({ rows, columns, data }: Matrix, size: number): boolean {
  if (rows !== size || columns !== size) return false;
  for (let j = 0; j < size; j++) for (let i = j + 1; i < size; i++) if (data[j * size + i] !== 0) return false;
  return true;
}
