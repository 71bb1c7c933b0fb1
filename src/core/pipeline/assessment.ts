import { influenceOf, outlierBound, standardizedBound, type ErrorScale, type Influence } from "../assess/influence";
import { evaluateRows, type Fitted } from "../assess/residual-tile";
import { summariseResiduals, type ResidualSummary } from "../assess/residuals";
import { SAMPLE_ROWS, sampleResiduals, type ResidualSample } from "../assess/sample";
import { heldOutCount, type Score } from "../assess/validation";
import { sampleOf } from "../random";
import type { Fit } from "./fit";
import type { Model } from "./model";
import { transposed, type Matrix } from "../solve/matrix";
import { rootMeanSquare, squaredErrors } from "../solve/summary";
import { product } from "../solve/triangular";

/**
 * Unasked, a fit is cross-validated up to this many rows × terms × the lesser of the two. Least squares has its
 * leave-one-out error for nothing, so it gets less time than ridge, which has no other check.
 */
const VALIDATE_UP_TO = { leastSquares: 1e6, ridge: 1e9 };

/** From here on, a pass over the rows is a delay that can be felt while a control is being turned. */
const DRAFT_FROM_ROWS = 200_000;

/** How good a fit is: the stages that visit the rows again. Not for a descent that has diverged. */
export class Assessment {
  readonly model: Model;
  readonly fitted: Fitted;
  /** Σ error², in the basis's units. */
  readonly squaredErrors: number;
  /** `sd` is NaN with no degrees of freedom. */
  readonly errorScale: ErrorScale;

  /** The residuals are those of a sample, so the figures that need every row are left out. */
  readonly isDraft: boolean;

  /** With `hurry`, a long table's passes over the rows are put off, unless the rules on residuals need them. */
  constructor(
    readonly fit: Fit,
    hurry: boolean = false,
  ) {
    const { design, rows, cache } = (this.model = fit.model);
    const { reached } = fit;
    this.isDraft = hurry && !reached && rows.length >= DRAFT_FROM_ROWS;
    const { weights, squaredErrors } = reached ?? fit.solution;
    const hat = reached && { kept: reached.reduction.kept, r: reached.reduction.r, inverse: reached.reduction.inverse };
    this.fitted = cache.remember("fitted", [weights, reached], () => ({ design, weights, hat }));
    this.squaredErrors = squaredErrors;
    const parameters = fit.optimum?.parameters ?? Math.min(rows.length, design.basis.parameters.length);
    const degreesOfFreedom = rows.length - parameters;
    const sd = degreesOfFreedom > 0 ? rootMeanSquare(design.basis, squaredErrors, degreesOfFreedom) : NaN;
    this.errorScale = { sd, degreesOfFreedom, parameters };
  }

  get residuals(): ResidualSummary {
    const { runner, cache, rows, settings } = this.model;
    const robust = settings.errors === "robust";
    return cache.remember("residuals", [this.fitted, robust, this.isDraft], () => {
      const { degreesOfFreedom } = this.errorScale;
      const outlying = (standardizedBound(rows.length, degreesOfFreedom) * this.squaredErrors) / degreesOfFreedom;
      return summariseResiduals(runner, this.fitted, this.isDraft ? sampleOf(rows, SAMPLE_ROWS) : rows, {
        outlying,
        robust,
      });
    });
  }

  /** The rows that are most extreme by any measure. */
  get extremes(): Influence[] {
    return this.model.cache.remember("extremes", [this.residuals], () =>
      this.influence(Int32Array.from(new Set(Object.values(this.residuals.extremes).flat())).sort()),
    );
  }

  /** The worst of the rows that chance cannot explain, worst first. */
  get outliers(): Influence[] {
    const bound = outlierBound(this.model.rows.length, this.errorScale.degreesOfFreedom);
    return this.extremes
      .filter(({ studentized }) => Math.abs(studentized) > bound)
      .sort((a, b) => Math.abs(b.standardized) - Math.abs(a.standardized));
  }

  get sample(): ResidualSample {
    return this.model.cache.remember("sample", [this.fitted], () =>
      sampleResiduals(this.fitted, this.model.rows, this.errorScale.sd, new Set(this.outliers.map(({ row }) => row))),
    );
  }

  influence(rows: Int32Array): Influence[] {
    return influenceOf(evaluateRows(this.fitted, rows), this.errorScale);
  }

  /** Why there are no standard errors; null when there are. */
  get withoutErrors(): string | null {
    const { fit, model } = this;
    if (fit.lambda > 0) return "ridge biases θ on purpose";
    if (!fit.exact) return "the model is too large for the normal equation";
    if (!fit.reached) return "the descent has not reached the optimum";
    if (fit.usesPseudoInverse) return "the pseudo-inverse picks one of many equally good θ";
    if (this.errorScale.degreesOfFreedom <= 0) return "there are no more rows than parameters";
    const undefinedRobust = model.settings.errors === "robust" && this.residuals.exactRows > 0;
    return undefinedRobust ? "robust errors are not defined when a row has leverage 1" : null;
  }

  /**
   * Takes a root of (ZᵀZ)⁻¹ or of (XᵀX)⁻¹, and returns a root of that basis's covariance, in the basis's units.
   * With robust errors it is the sandwich (XᵀX)⁻¹ · meat · (XᵀX)⁻¹.
   */
  covarianceRoot(root: Matrix, inverse: Matrix): Matrix {
    const { meat } = this.residuals;
    if (meat) return product(root, transposed(product(meat, inverse)));
    const sd = Math.sqrt(this.squaredErrors / this.errorScale.degreesOfFreedom);
    return { ...root, data: root.data.map((value) => value * sd) };
  }

  /** Null where it is not worth its time, or cannot be had. */
  get validation(): Score | null {
    const { fit, model } = this;
    const { settings, route, rows, design, validationTable } = model;
    const terms = design.basis.terms.length;
    const cheap =
      rows.length * terms * Math.min(rows.length, terms) <= VALIDATE_UP_TO[fit.lambda > 0 ? "ridge" : "leastSquares"];
    const wanted = validationTable || settings.folds !== undefined || typeof route.lambda !== "number";
    const isPutOff = this.isDraft && !fit.hasSplits;
    if (!route.summarised || !(wanted || (cheap && !isPutOff)) || heldOutCount(fit.splits) === 0) return null;
    if (!validationTable) return fit.isDescent && fit.run.status !== "converged" ? null : fit.scores([fit.lambda])[0];
    // A second file can judge the very θ that is reported, even a descent's that stopped early.
    const [{ heldOut }] = fit.splits.tests;
    const validation = squaredErrors(heldOut, [fit.solution.weights])[0] / heldOut.count;
    return { lambda: fit.lambda, training: this.squaredErrors / rows.length, validation };
  }
}
