// The course's feature scaling: form the user's terms, then scale them. On a summary it is a change of basis.
import { kernel } from "../../kernels/algebra";
import { unitsOf, type Basis } from "../design/basis";
import type { Tile } from "../design/tile";
import type { Scale, Settings } from "../settings";
import { columnOf, submatrix, type Matrix } from "./matrix";
import type { Moments, Ranges } from "./moments";
import { centredWeights } from "./user-terms";

/** The units that descent and the ridge penalty work in: each column is (value − shift) / spread. */
export interface Scaling {
  basis: Basis;
  moments: Moments;
  /** The terms that θ runs over, in the basis's order. */
  terms: number[];
  /** For all of the basis's terms and last the target, in the file's units. */
  shifts: Float64Array;
  spreads: Float64Array;
  centred: boolean;
  /** θ is held as a multiple of this power of two, so that a huge or tiny target overflows nothing. */
  unit: number;
}

export type ScaleSettings = Pick<Settings, "scale" | "scaleTarget">;

export function needsRanges({ scale }: ScaleSettings): boolean {
  return scale === "range" || scale === "max";
}

/** `ranges` may be null unless `needsRanges`. */
export function chooseScaling(
  basis: Basis,
  terms: number[],
  moments: Moments,
  ranges: Ranges | null,
  { scale = "standard", scaleTarget = false }: ScaleSettings,
): Scaling {
  const target = basis.terms.length;
  const centred = basis.intercept && (scale === "standard" || scale === "range");
  const isScaled = (column: number): boolean => column > 0 && (column < target || scaleTarget);
  const spreads = moments.sds.map((sd, j) => (isScaled(j) && spreadOf(scale, sd, ranges, j)) || 1);
  const shifts = moments.means.map((mean, j) => (centred && isScaled(j) ? mean : 0));
  const unit = 2 ** Math.round(Math.log2(basis.target.unit / spreads[target]));
  return { basis, moments, terms, shifts, spreads, centred, unit };
}

function spreadOf(scale: Scale, sd: number, ranges: Ranges | null, column: number): number {
  if (scale === "standard") return sd;
  if (scale === "none" || !ranges) return 1;
  const [min, max] = [ranges.min[column], ranges.max[column]];
  return scale === "range" ? max - min : Math.max(-min, max);
}

/** What turns the user's columns, in the basis's units, into the scaled ones: `terms`, then the target. */
export interface ColumnScaling {
  shifts: number[];
  factors: number[];
}

export function columnScaling({ basis, terms, shifts, spreads, unit }: Scaling): ColumnScaling {
  const units = unitsOf(basis);
  const target = basis.terms.length;
  const columns = [...terms, target];
  return {
    shifts: columns.map((j) => shifts[j] / units[j]),
    factors: columns.map((j) => units[j] / spreads[j] / (j === target ? unit : 1)),
  };
}

/** [A b] with ‖Aθ − b‖² = Σ error² for the scaled θ, from the summary's `userFactor`. */
export function scaleFactor(scaling: Scaling, user: Matrix): Matrix {
  const columns = [...scaling.terms, user.columns - 1];
  const { shifts, factors } = columnScaling(scaling);
  const matrix = submatrix(user, columns);
  columns.forEach((source, j) => {
    const column = columnOf(matrix, j);
    // Taking away the mean clears the first row exactly.
    if (shifts[j] !== 0) column[0] = 0;
    if (scaling.moments.sds[source] === 0) column.fill(0, 1);
    for (let i = 0; i < column.length; i++) column[i] *= factors[j];
  });
  return matrix;
}

/** The same for an uncentred tile of the rows. */
export function scaleTile(tile: Tile, { shifts, factors }: ColumnScaling): void {
  for (let j = 0; j < tile.width; j++) {
    kernel.standardise(tile.address(j), tile.address(j), shifts[j], factors[j], tile.height);
  }
  tile.weigh();
}

/** θ in the file's units, over all of the basis's terms; NaN for one that θ does not cover. */
export function toEstimates({ basis, terms, shifts, spreads, unit }: Scaling, theta: Float64Array): Float64Array {
  const target = basis.terms.length;
  const estimates = new Float64Array(target).fill(NaN);
  let offset = shifts[target];
  for (let k = 0; k < terms.length; k++) {
    const term = terms[k];
    estimates[term] = theta[k] * ((unit * spreads[target]) / spreads[term]);
    offset -= estimates[term] * shifts[term];
  }
  if (basis.intercept) estimates[0] += offset;
  return estimates;
}

/** The scaled θ of a least-squares solution, whose line passes through the means. */
export function toScaled(
  { basis, terms, shifts, spreads, unit, centred, moments }: Scaling,
  estimates: Float64Array,
): Float64Array {
  const target = basis.terms.length;
  const theta = Float64Array.from(terms, (term) => (estimates[term] * spreads[term]) / (unit * spreads[target]));
  if (centred) theta[0] = (moments.means[target] - shifts[target]) / (unit * spreads[target]);
  return theta;
}

/** The weights on the centred terms, which is what prediction uses. */
export function toWeights(scaling: Scaling, theta: Float64Array): Float64Array {
  const { basis, shifts, spreads, unit, moments } = scaling;
  const weights = centredWeights(basis, toEstimates(scaling, theta));
  if (!scaling.centred) return weights;
  // θ₀ is the prediction at the means. Going by way of the intercept would cancel where the offsets are large.
  const target = basis.terms.length;
  weights[0] = (theta[0] * unit * spreads[target] + (shifts[target] - basis.target.centre)) / basis.target.unit;
  for (let term = 1; term < target; term++) weights[0] -= weights[term] * moments.centredMeans[term];
  return weights;
}

/** What one unit of the scaled target is in the basis's units. */
export function targetFactor({ basis, spreads, unit }: Scaling): number {
  return (unit * spreads[basis.terms.length]) / basis.target.unit;
}
