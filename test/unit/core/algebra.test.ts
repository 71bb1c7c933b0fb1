import * as fc from "fast-check";
import { EigenvalueDecomposition, Matrix, QrDecomposition } from "ml-matrix";
import { expect, it } from "vitest";
import { eigenvalueAt } from "../../../src/core/solve/eigenvalues";
import { divideLeft, divideRight, product, triangularise } from "../../../src/core/solve/triangular";
import { csv, digits, fit, randomProblem, randomSource, seeded, times, vectorDigits } from "./support";

const ours = (matrix) => ({
  rows: matrix.rows,
  columns: matrix.columns,
  data: Float64Array.from(matrix.transpose().to1DArray()),
});
const theirs = ({ rows, columns, data }) => Matrix.from1DArray(columns, rows, [...data]).transpose();
const agreement = (a, b) => vectorDigits(a.to1DArray(), b.to1DArray());
const matrices = fc
  .tuple(fc.nat(), fc.integer({ min: 1, max: 600 }), fc.integer({ min: 1, max: 23 }))
  .map(([seed, rows, columns]) => {
    const { normal } = randomSource(seed);
    return new Matrix(times(rows, () => times(columns, normal)));
  });

it("folds any matrix into a triangle with the same Gram matrix", async () => {
  await fc.assert(
    fc.property(matrices, (a) => {
      const r = theirs(triangularise([{ matrix: ours(a) }], a.columns));
      expect(r.to2DArray().every((row, i) => row.slice(0, i).every((value) => value === 0))).toBe(true);
      expect(agreement(r.transpose().mmul(r), a.transpose().mmul(a))).toBeGreaterThan(13);
    }),
    seeded(60),
  );
});

it("multiplies, and divides by a triangle from either side", async () => {
  await fc.assert(
    fc.property(
      matrices.filter((a) => a.rows > 2 * a.columns),
      (a) => {
        const qr = new QrDecomposition(a);
        const [q, r] = [qr.orthogonalMatrix, qr.upperTriangularMatrix];
        expect(agreement(theirs(divideRight(ours(a), ours(r))), q)).toBeGreaterThan(13);
        expect(agreement(theirs(product(ours(q), ours(r))), a)).toBeGreaterThan(13);
        const image = r.mmul(Matrix.columnVector(a.getRow(0))).to1DArray();
        expect(vectorDigits(divideLeft(ours(r), Float64Array.from(image)), a.getRow(0))).toBeGreaterThan(13);
      },
    ),
    seeded(40),
  );
});

it("finds each eigenvalue of a tridiagonal matrix, at any scale", async () => {
  const sizes = fc.integer({ min: 1, max: 40 });
  await fc.assert(
    fc.property(fc.nat(), sizes, fc.constantFrom(1e-200, 1, 1e200), (seed, size, scale) => {
      const { normal } = randomSource(seed);
      const bidiagonal = new Matrix(times(size, (i) => times(size, (j) => (j === i || j === i + 1 ? normal() : 0))));
      const gram = bidiagonal.transpose().mmul(bidiagonal);
      const matrix = {
        diagonal: times(size, (i) => scale * gram.get(i, i)),
        beside: times(size - 1, (i) => scale * gram.get(i, i + 1)),
      };
      const expected = new EigenvalueDecomposition(gram).realEigenvalues.sort((a, b) => a - b);
      const found = times(size, (place) => eigenvalueAt(matrix, place) / scale);
      expect(vectorDigits(found, expected)).toBeGreaterThan(13);
    }),
    seeded(40),
  );
});

it.each([1, 5, 70])("finds the α limit of %d features", (features) => {
  const { x, y, columns } = randomProblem(features, 200, features);
  const design = new Matrix(x.map((row) => [1, ...row]));
  const largest = Math.max(...new EigenvalueDecomposition(design.transpose().mmul(design).div(200)).realEigenvalues);
  expect(digits(fit(csv({ ...columns, y }), { scale: "none" }).descent.alphaLimit, 2 / largest)).toBeGreaterThan(10);
});
