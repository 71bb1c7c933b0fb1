// Each of the user's terms, and last the target, in a few numbers: what scaling needs.
import { withScratch } from "../../kernels/algebra";
import { extent, norm, range } from "../arrays";
import { unitsOf, type Basis } from "../design/basis";
import { splitEvenly, type Design, type Part } from "../design/design";
import { expansionsOf } from "../design/expansion";
import { Tile } from "../design/tile";
import type { Runner, Task } from "../runner";
import { columnOf, copyOf, type Matrix } from "./matrix";
import type { Summary } from "./summary";

export interface Moments {
  /** In the file's units, weighted. `sds` divide by n − 1, and are 0 for a constant. */
  means: Float64Array;
  sds: Float64Array;
  /** Of the centred terms, in the basis's units. */
  centredMeans: Float64Array;
  totalWeight: number;
}

/** In the file's units. */
export interface Ranges {
  min: Float64Array;
  max: Float64Array;
}

/** A spread below this share of a centred column's size is the factorisation's rounding. */
const CONSTANT_BELOW = 1e-13;

/** The summary's factor for the user's own terms and target, in the basis's units. */
export function userFactor(basis: Basis, { factor }: Summary): Matrix {
  const user = copyOf(factor);
  expansionsOf(basis).forEach(({ terms, weights }, term) => {
    const column = columnOf(user, term);
    terms.forEach((lower, k) => {
      // The constant is zero below the first row.
      const source = columnOf(user, lower).subarray(0, lower === 0 ? 1 : user.rows);
      for (let i = 0; i < source.length; i++) column[i] -= weights.high[k] * source[i];
    });
  });
  columnOf(user, basis.terms.length)[0] += (factor.data[0] * basis.target.centre) / basis.target.unit;
  return user;
}

export function momentsOfSummary(basis: Basis, { factor, count }: Summary, user: Matrix): Moments {
  const ones = factor.data[0];
  const units = unitsOf(basis);
  const correction = Math.sqrt(count / Math.max(1, count - 1)) / Math.abs(ones);
  return {
    means: units.map((unit, j) => (user.data[j * user.rows] / ones) * unit),
    sds: units.map((unit, j) => {
      const spread = norm(columnOf(user, j).subarray(1));
      return spread > CONSTANT_BELOW * Math.abs(factor.data[j * factor.rows]) ? spread * correction * unit : 0;
    }),
    centredMeans: units.map((_, j) => factor.data[j * factor.rows] / ones),
    totalWeight: ones ** 2,
  };
}

/** For a model too large for a summary. The second pass, about the means, is what keeps the spreads accurate. */
export function momentsOfRows(runner: Runner, design: Design, rows: Int32Array): Moments {
  const units = unitsOf(design.basis);
  const none = new Float64Array(units.length);
  const meansOf = ({ sums }: ColumnSums): Float64Array => sums.map((sum) => sum / sums[0]);
  const first = sumColumns(runner, design, rows, true, none);
  const means = meansOf(first);
  const { squares } = sumColumns(runner, design, rows, true, means);
  const correction = rows.length / Math.max(1, rows.length - 1) / first.sums[0];
  return {
    means: means.map((mean, j) => mean * units[j]),
    sds: squares.map((sum, j) => (first.min[j] < first.max[j] ? Math.sqrt(sum * correction) * units[j] : 0)),
    centredMeans: meansOf(sumColumns(runner, design, rows, false, none)),
    totalWeight: first.sums[0],
  };
}

export function findRanges(runner: Runner, design: Design, rows: Int32Array): Ranges {
  const units = unitsOf(design.basis);
  const { min, max } = sumColumns(runner, design, rows, true, null);
  return { min: min.map((value, j) => value * units[j]), max: max.map((value, j) => value * units[j]) };
}

export function mergeRanges(ranges: Ranges[]): Ranges {
  return ranges.reduce((a, b) => ({
    min: a.min.map((value, j) => Math.min(value, b.min[j])),
    max: a.max.map((value, j) => Math.max(value, b.max[j])),
  }));
}

interface ColumnSums extends Ranges {
  sums: Float64Array;
  squares: Float64Array;
}

interface SumInput {
  design: Design;
  parts: Part[];
  uncentred: boolean;
  /** What to take the weighted sums about; null for the ranges alone. */
  about: Float64Array | null;
}

function sumColumns(
  runner: Runner,
  design: Design,
  rows: Int32Array,
  uncentred: boolean,
  about: Float64Array | null,
): ColumnSums {
  const parts = splitEvenly(rows, range(0, design.basis.terms.length));
  return runner.map(columnSumsTask, { design, parts, uncentred, about }, parts.length).reduce((a, b) => ({
    ...mergeRanges([a, b]),
    sums: a.sums.map((sum, j) => sum + b.sums[j]),
    squares: a.squares.map((sum, j) => sum + b.squares[j]),
  }));
}

export const columnSumsTask: Task<SumInput, ColumnSums> = {
  name: "Measuring the columns",
  run: ({ design, parts, uncentred, about }, index) =>
    withScratch(() => {
      const tile = new Tile(design, parts[index], { uncentred });
      const vector = (value: number): Float64Array => new Float64Array(tile.width).fill(value);
      const result = { min: vector(Infinity), max: vector(-Infinity), sums: vector(0), squares: vector(0) };
      tile.forEach(({ length }) => {
        for (let j = 0; j < tile.width; j++) {
          const column = tile.column(j);
          const { min, max } = extent(column);
          result.min[j] = Math.min(result.min[j], min);
          result.max[j] = Math.max(result.max[j], max);
          for (let i = 0; about && i < length; i++) {
            result.sums[j] += tile.weights[i] * (column[i] - about[j]);
            result.squares[j] += tile.weights[i] * (column[i] - about[j]) ** 2;
          }
        }
      });
      return result;
    }),
};
