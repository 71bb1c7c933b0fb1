import { allocate, kernel, withScratch } from "../../kernels/algebra";
import { dot, sum } from "../arrays";
import type { Basis } from "../design/basis";
import { splitRows, type Design, type Part } from "../design/design";
import { Tile } from "../design/tile";
import { InputError } from "../errors";
import type { Runner, Task } from "../runner";
import { condense } from "./condense";
import { columnOf, copyOf, isTriangle, sharedCopyOf, zeros, type Matrix } from "./matrix";
import { copyRows, product, reflect, triangularise, type Piece } from "./triangular";

/**
 * All that least squares needs to know of some rows: a `factor` F with FᵀF = [Z y]ᵀ[Z y], weights included.
 *
 * F is the triangle R of a QR factorisation. With no more rows than columns it is the rows themselves, which is
 * smaller. Either way its first column, the constant's, is zero below the top: so the first row holds the means, and
 * the others are centred.
 */
export interface Summary {
  factor: Matrix;
  count: number;
}

/** One summary for each list of rows, in a single pass (tall-skinny QR). */
export function summariseEach(runner: Runner, design: Design, lists: Int32Array[]): Summary[] {
  const width = design.basis.terms.length + 1;
  const partLists = lists.map((rows) => splitRows(design, rows));
  const parts = partLists.flat();
  const factors = runner.map(foldTask, { design, parts }, parts.length);
  return partLists.map((own, list) => {
    const pieces = own.map(({ terms }) => ({ matrix: factors.shift() as Matrix, places: [...terms, width - 1] }));
    const summary = combine(pieces, width, lists[list].length, sharedCopyOf);
    if (Number.isFinite(sum(summary.factor.data))) return summary;
    throw new InputError("The terms are too large to compute with. Lower the degree, or leave out the extreme rows.");
  });
}

export function summarise(runner: Runner, design: Design, rows: Int32Array): Summary {
  return summariseEach(runner, design, [rows])[0];
}

export function mergeSummaries(summaries: Summary[]): Summary {
  const pieces = summaries.filter(({ count }) => count > 0).map(({ factor }) => ({ matrix: factor }));
  return combine(pieces, summaries[0].factor.columns, sum(summaries.map(({ count }) => count)), copyOf);
}

/** Σ error² in the basis's units, for each of some models' weights on the centred terms. */
export function squaredErrors({ factor }: Summary, models: Float64Array[]): number[] {
  const vectors = zeros(factor.columns, models.length);
  models.forEach((weights, k) => columnOf(vectors, k).fill(-1).set(weights));
  const errors = product(factor, vectors);
  return models.map((_, k) => dot(columnOf(errors, k), columnOf(errors, k)));
}

/** Σ error² in the basis's units as the root mean squared error in the file's. */
export function rootMeanSquare(basis: Basis, squares: number, count: number): number {
  return Math.sqrt(squares / count) * basis.target.unit;
}

export const foldTask: Task<{ design: Design; parts: Part[] }, Matrix> = {
  name: "Factoring",
  run: ({ design, parts }, index) =>
    withScratch(() => {
      const part = parts[index];
      const tile = new Tile(design, part);
      const { width, height } = tile;
      const asRows = part.rows.length <= width;
      const factor = asRows
        ? zeros(part.rows.length, width)
        : { rows: width, columns: width, data: allocate(width ** 2) };
      tile.forEach((rows, offset) => {
        tile.weigh();
        if (asRows)
          copyRows({ matrix: { rows: height, columns: width, data: tile.values } }, 0, rows.length, factor, offset);
        else kernel.fold(factor.data.byteOffset, width, tile.address(), height);
      });
      return asRows ? factor : copyOf(factor);
    }),
};

function combine(pieces: Piece[], width: number, count: number, keep: (matrix: Matrix) => Matrix): Summary {
  const rows = sum(pieces.map(({ matrix }) => matrix.rows));
  if (rows > width) {
    const start = isTriangle(pieces[0].matrix, width) ? pieces[0].matrix : undefined;
    return { factor: triangularise(start ? pieces.slice(1) : condense(pieces), width, start), count };
  }
  return withScratch(() => {
    const stack = { rows, columns: width, data: allocate(rows * width) };
    let at = 0;
    for (const piece of pieces) {
      copyRows(piece, 0, piece.matrix.rows, stack, at);
      at += piece.matrix.rows;
    }
    reflect(stack, 0, 0);
    return { factor: keep(stack), count };
  });
}
