// Iterative refinement: the row of Z, the residual and Zᵀr in double-double, and the correction through R.
import { withScratch } from "../../kernels/algebra";
import { dot, norm } from "../arrays";
import type { Variable } from "../design/basis";
import { splitEvenly, type Design, type Part } from "../design/design";
import { Tile } from "../design/tile";
import { addProduct, extendedVector, type ExtendedVector } from "../extended";
import type { Runner, Task } from "../runner";
import { times, transposedTimes, zeros, type Matrix } from "./matrix";
import type { Reduction } from "./rank";
import { triangularise } from "./triangular";

export interface Refined {
  /** On the kept terms. */
  solution: ExtendedVector;
  squaredErrors: number;
  explained: number;
  /** The triangle of Z · R⁻¹, which would be the identity if R were exact. Null unless asked for. */
  correction: Matrix | null;
}

/** The error after a correction is about that correction squared, so one this small is the last. */
const SETTLED = 1e-13;
const MOST_PASSES = 6;

export function refine(
  runner: Runner,
  design: Design,
  rows: Int32Array,
  reduction: Reduction,
  polish: boolean,
): Refined {
  const { kept, inverse } = reduction;
  const parts = splitEvenly(rows, kept);
  const solution = extendedVector(kept.length);
  solution.high.set(reduction.solution);
  let correction: Matrix | null = null;
  for (let pass = 1; ; pass++) {
    const input = { design, parts, solution, inverse: polish && pass === 1 ? inverse : null };
    const results = runner.map(refineTask, input, parts.length);
    const pieces = results.flatMap(({ triangle }) => (triangle ? { matrix: triangle } : []));
    if (pieces.length > 0) correction = triangularise(pieces, kept.length);

    const sums = total(results.map((result) => result.sums));
    const gain = transposedTimes(inverse, total(results.map((result) => result.gradient)).high);
    const step = times(inverse, gain);
    step.forEach((value, k) => addProduct(solution, k, value, 0, 1, 0));
    if (norm(step) > SETTLED * norm(solution.high) && pass < MOST_PASSES) continue;

    addProduct(sums, Sum.errors, -dot(gain, gain), 0, 1, 0);
    const explained = explainedSquares(sums, design.basis.intercept);
    return { solution, squaredErrors: Math.max(0, sums.high[Sum.errors]), explained, correction };
  }
}

/** Places in the vector of weighted sums: Σ1, Σy, Σy² and Σerror². */
const Sum = { weights: 0, target: 1, squares: 2, errors: 3 } as const;

interface RefineInput {
  design: Design;
  parts: Part[];
  solution: ExtendedVector;
  inverse: Matrix | null;
}

interface RefineResult {
  gradient: ExtendedVector;
  sums: ExtendedVector;
  triangle: Matrix | null;
}

export const refineTask: Task<RefineInput, RefineResult> = {
  name: "Refining",
  run: ({ design, parts, solution, inverse }, index) =>
    withScratch(() => {
      const { terms } = parts[index];
      const tile = new Tile(design, parts[index]);
      const result: RefineResult = { gradient: extendedVector(terms.length), sums: extendedVector(4), triangle: null };
      tile.forEach(({ length }) => {
        const columns = terms.map((term) => exactTerm(design, tile, term, length));
        const target = exactVariable(design.basis.target, tile.target, true, length);
        const errors = { high: target.high.slice(), low: target.low.slice() };
        columns.forEach((column, k) => addScaled(errors, column, -solution.high[k], -solution.low[k]));

        const weights = { high: tile.weights.slice(0, length), low: new Float64Array(length) };
        const weighted = (vector: ExtendedVector): ExtendedVector =>
          design.weights === null ? vector : multiplied(vector, weights);
        const weightedErrors = weighted(errors);
        columns.forEach((column, k) => addDot(result.gradient, k, column, weightedErrors));
        addDot(result.sums, Sum.weights, weights, ones(length));
        addDot(result.sums, Sum.target, weights, target);
        addDot(result.sums, Sum.squares, weighted(target), target);
        addDot(result.sums, Sum.errors, weightedErrors, errors);
        if (!inverse) return;
        const matrix = orthonormalRows(columns, inverse, tile.rootWeights.subarray(0, length));
        result.triangle = triangularise([{ matrix }], terms.length, result.triangle ?? undefined);
      });
      return result;
    }),
};

/** Σ(y − m)² − Σerror², where m is the mean, or zero with no intercept. */
function explainedSquares(sums: ExtendedVector, intercept: boolean): number {
  const { high, low } = sums;
  const mean = intercept ? high[Sum.target] / high[Sum.weights] : 0;
  const terms = extendedVector(2);
  addProduct(terms, 0, high[Sum.weights], low[Sum.weights], mean, 0);
  addProduct(terms, 0, high[Sum.target], low[Sum.target], -2, 0);
  addProduct(terms, 1, terms.high[0], terms.low[0], mean, 0);
  addProduct(terms, 1, high[Sum.squares], low[Sum.squares], 1, 0);
  addProduct(terms, 1, high[Sum.errors], low[Sum.errors], -1, 0);
  return Math.max(0, terms.high[1]);
}

function exactTerm({ basis, categories }: Design, tile: Tile, term: number, length: number): ExtendedVector {
  let column: ExtendedVector | undefined;
  for (const { variable, power, centred } of basis.terms[term].powers) {
    const values = exactVariable(basis.variables[variable], tile.variables[variable], centred, length);
    for (let step = 0; step < power; step++) column = column ? multiplied(column, values) : values;
  }
  column ??= ones(length);
  for (const { category, level } of basis.terms[term].indicators) {
    const [cells, value] = [tile.categories[category], categories[category].values[level]];
    for (let i = 0; i < length; i++) if (cells[i] !== value) column.high[i] = column.low[i] = 0;
  }
  return column;
}

function exactVariable(
  { centre, unit }: Variable,
  values: Float64Array,
  centred: boolean,
  length: number,
): ExtendedVector {
  const vector = extendedVector(length);
  vector.high.fill(centred ? -centre / unit : 0);
  for (let i = 0; i < length; i++) addProduct(vector, i, values[i] / unit, 0, 1, 0);
  return vector;
}

/** Z · R⁻¹, rounded only once it is well-conditioned. */
function orthonormalRows(columns: ExtendedVector[], inverse: Matrix, rootWeights: Float64Array): Matrix {
  const matrix = zeros(rootWeights.length, columns.length);
  for (let j = 0; j < columns.length; j++) {
    const column = extendedVector(matrix.rows);
    for (let k = 0; k <= j; k++) addScaled(column, columns[k], inverse.data[j * inverse.rows + k], 0);
    rootWeights.forEach((weight, i) => (matrix.data[j * matrix.rows + i] = column.high[i] * weight));
  }
  return matrix;
}

function ones(length: number): ExtendedVector {
  return { high: new Float64Array(length).fill(1), low: new Float64Array(length) };
}

function multiplied(a: ExtendedVector, b: ExtendedVector): ExtendedVector {
  const result = extendedVector(a.high.length);
  for (let i = 0; i < a.high.length; i++) addProduct(result, i, a.high[i], a.low[i], b.high[i], b.low[i]);
  return result;
}

function addScaled(into: ExtendedVector, { high, low }: ExtendedVector, factorHigh: number, factorLow: number): void {
  for (let i = 0; i < high.length; i++) addProduct(into, i, high[i], low[i], factorHigh, factorLow);
}

function addDot(into: ExtendedVector, index: number, a: ExtendedVector, b: ExtendedVector): void {
  for (let i = 0; i < a.high.length; i++) addProduct(into, index, a.high[i], a.low[i], b.high[i], b.low[i]);
}

function total(vectors: ExtendedVector[]): ExtendedVector {
  const result = extendedVector(vectors[0].high.length);
  for (const vector of vectors) addScaled(result, vector, 1, 0);
  return result;
}
