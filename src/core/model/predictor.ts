import { extent, range } from "../arrays";
import { INTERVAL_TAIL, tCritical } from "../assess/distributions";
import { inverseFactor } from "../assess/residual-tile";
import { featureExpressions, type Basis } from "../design/basis";
import { Cells, inStretches } from "../design/cells";
import { columnsIn } from "../design/expression";
import type { Assessment } from "../pipeline/assessment";
import type { Model } from "../pipeline/model";
import { seededRandom } from "../random";
import type { TypeOverride } from "../settings";
import { columnOf, times, transposed } from "../solve/matrix";
import { overAllTerms, type Reduction } from "../solve/rank";
import { requireColumn } from "../table/names";
import { rowsHolding } from "../table/rows";
import type { ColumnType } from "../table/table";
import { kindOf } from "./new-data";

/** All that prediction needs, without the training data. It is plain data, and is what a saved model stores. */
export interface Predictor {
  basis: Basis;
  /** On the basis's centred terms. */
  weights: number[];
  inputs: ModelInput[];
  interval: Interval | { unavailable: string };
  /** Where terms were dropped: weights on the centred terms that sum to zero in any row which is like the fitted ones. */
  dependency: number[] | null;
}

/** A column that the features are made of. */
export interface ModelInput {
  name: string;
  type: ColumnType;
  readAs: TypeOverride;
  /** The unit or currency in its cells; empty for none. */
  unit: string;
  /** Over the rows in use, for a column that is used as a number. */
  range: { min: number; max: number } | null;
}

/** A prediction's variance is sd² · (1 + ‖z·S⁻¹‖²), where z holds the row's `terms`. */
export interface Interval {
  terms: number[];
  /** The columns of the upper triangular S, each down to the diagonal. */
  factor: number[][];
  sd: number;
  /** Student's t for 95%. */
  critical: number;
}

export function makePredictor(assessment: Assessment): Predictor {
  const { model, fit } = assessment;
  const { weights } = fit.solution;
  return model.cache.remember("predictor", [weights, assessment.residuals], () => ({
    basis: model.design.basis,
    weights: [...weights],
    inputs: inputsOf(model),
    interval: intervalOf(assessment),
    dependency: fit.exact && dependencyOf(model.design.basis, fit.exact.reduction),
  }));
}

export function inputsOf(model: Model): ModelInput[] {
  const { table, design } = model;
  return model.cache.remember("inputs", [design], () => {
    const numeric = new Set(design.basis.variables.flatMap(({ expression }) => columnsIn(expression)));
    const inputs = [...new Set(featureExpressions(design.basis).flatMap(columnsIn))].map((name) => {
      const column = requireColumn(table, name);
      const range = numeric.has(name) ? rangeInUse(model, column) : null;
      return { column, input: { ...kindOf(table.columns[column]), range } };
    });
    return inputs.sort((a, b) => a.column - b.column).map(({ input }) => input);
  });
}

function rangeInUse({ table, rows, selection: { causes } }: Model, column: number): { min: number; max: number } {
  const { min, max } = table.columns[column];
  const isInUse = (value: number): boolean => !causes || causes[rowsHolding(table, column, value, 1)[0]] === 0;
  if (isInUse(min) && isInUse(max)) return { min, max };
  const ends: number[] = [];
  inStretches(rows, (stretch) => {
    const own = extent(new Cells(table, stretch).column(column));
    ends.push(own.min, own.max);
  });
  return extent(ends);
}

/** One random mixture of all the dependencies, since a row that breaks any of them breaks that. */
function dependencyOf(basis: Basis, { kept, dropped, inverse }: Reduction): number[] | null {
  if (dropped.length === 0) return null;
  const random = seededRandom(dropped.length);
  const shares = dropped.map(() => 1 + random());
  const mixed = new Float64Array(kept.length);
  dropped.forEach(({ coordinates }, d) => coordinates.forEach((value, k) => (mixed[k] -= shares[d] * value)));
  const weights = overAllTerms(basis, kept, times(inverse, mixed));
  dropped.forEach(({ term }, d) => (weights[term] = shares[d]));
  return [...weights];
}

function intervalOf(assessment: Assessment): Predictor["interval"] {
  const { fit, withoutErrors, errorScale, residuals, squaredErrors } = assessment;
  if (withoutErrors || !fit.exact) return { unavailable: `There is no interval, as ${withoutErrors}.` };
  const { kept, r, inverse } = fit.exact.reduction;
  let factor = r;
  if (residuals.meat && squaredErrors > 0) {
    const sd = Math.sqrt(squaredErrors / errorScale.degreesOfFreedom);
    const root = assessment.covarianceRoot(inverse, inverse);
    factor = inverseFactor(transposed({ ...root, data: root.data.map((value) => value / sd) }));
  }
  if (!factor.data.every(Number.isFinite))
    return { unavailable: "There is no interval, as the robust errors are degenerate." };
  return {
    terms: kept,
    factor: range(0, kept.length).map((j) => [...columnOf(factor, j).subarray(0, j + 1)]),
    sd: errorScale.sd,
    critical: tCritical(INTERVAL_TAIL, errorScale.degreesOfFreedom),
  };
}
