// How unusual single rows are under a least-squares fit.
import { withScratch } from "../../kernels/algebra";
import type { Design } from "../design/design";
import { Tile } from "../design/tile";
import type { LeastSquares } from "../solve/least-squares";
import { times, transposedTimes } from "../solve/matrix";
import { inFileUnits } from "../solve/user-terms";
import { tCritical } from "./distributions";
import type { RowResults } from "./residual-tile";
import { FULL_LEVERAGE } from "./residuals";

/** The error's size under the model, in the file's units. */
export interface ErrorScale {
  sd: number;
  degreesOfFreedom: number;
  parameters: number;
}

export interface Influence {
  row: number;
  actual: number;
  predicted: number;
  residual: number;
  rootWeight: number;
  leverage: number;
  /** The residual in standard deviations. This and the next two are NaN at leverage 1. */
  standardized: number;
  /** The same, with the row left out of the standard deviation. */
  studentized: number;
  cook: number;
}

export function influenceOf(results: RowResults, { sd, degreesOfFreedom, parameters }: ErrorScale): Influence[] {
  return Array.from(results.rows, (row, i) => {
    const [residual, leverage, rootWeight] = [results.residuals[i], results.leverage[i], results.rootWeights[i]];
    const standardized = leverage > FULL_LEVERAGE ? NaN : (rootWeight * residual) / sd / Math.sqrt(1 - leverage);
    const rest = Math.max(0, degreesOfFreedom - standardized ** 2);
    return {
      row,
      actual: results.actual[i],
      predicted: results.predicted[i],
      residual,
      rootWeight,
      leverage,
      standardized,
      studentized: standardized * Math.sqrt((degreesOfFreedom - 1) / rest),
      cook: (standardized ** 2 * leverage) / (parameters * (1 - leverage)),
    };
  });
}

/** The chance that a clean file has any row past the bound. */
const FALSE_OUTLIER_RATE = 0.008;

/** The studentised residual that marks an outlier, with Bonferroni's allowance for the number of rows. */
export function outlierBound(rows: number, degreesOfFreedom: number): number {
  return degreesOfFreedom < 2 ? Infinity : tCritical(FALSE_OUTLIER_RATE / rows, degreesOfFreedom - 1);
}

/** The same bound on the squared standardised residual. */
export function standardizedBound(rows: number, degreesOfFreedom: number): number {
  return degreesOfFreedom / (1 + (degreesOfFreedom - 1) / outlierBound(rows, degreesOfFreedom) ** 2);
}

/** What leaving one row out would add to each estimate: −(XᵀX)⁻¹x · error / (1 − leverage). */
export function shiftWithout(design: Design, { reduction, root }: LeastSquares, influence: Influence): Float64Array {
  const terms = withScratch(() => {
    const rows = Int32Array.of(influence.row);
    const tile = new Tile(design, { rows, terms: reduction.kept });
    tile.load(rows);
    return reduction.kept.map((_, k) => tile.values[k * tile.height]);
  });
  const { residual, rootWeight, leverage } = influence;
  const factor = (-(rootWeight ** 2) * residual) / design.basis.target.unit / (1 - leverage);
  const shift = times(root, transposedTimes(reduction.inverse, terms)).map((value) => value * factor);
  return inFileUnits(design.basis, shift);
}
