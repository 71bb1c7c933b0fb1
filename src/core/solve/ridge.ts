import { dot, range } from "../arrays";
import { columnOf, diagonal, submatrix, transposed, transposedTimes, type Matrix } from "./matrix";
import { divideLeft, invert, solveNormal, triangularise } from "./triangular";

/**
 * Minimises ‖Aθ − b‖² + λ‖θ‖², sparing the intercept, for any number of λ. The penalty is folded into the factor as
 * the rows √λ·I, so XᵀX + λI is never formed. With fewer rows than terms it factors Aᵀ instead, and solves in row
 * space: θ = Aᵀ(AAᵀ + λI)⁻¹b.
 */
export class Ridge {
  private readonly first: number;
  private readonly slopeCount: number;
  /** The rows and columns of [A b] that the intercept leaves. */
  private readonly rest: Matrix;
  private readonly inRowSpace: boolean;
  private readonly triangle: Matrix;

  constructor(
    private readonly scaled: Matrix,
    intercept: boolean,
  ) {
    this.first = intercept ? 1 : 0;
    this.slopeCount = scaled.columns - 1 - this.first;
    this.rest = submatrix(scaled, range(this.first, scaled.columns), this.first);
    this.inRowSpace = this.rest.rows < this.slopeCount;
    const matrix = this.inRowSpace ? transposed(this.slopeColumns()) : this.rest;
    this.triangle = triangularise([{ matrix }], matrix.columns);
  }

  solve(lambda: number): Float64Array {
    return this.solveWith(this.penalised(lambda));
  }

  /** Also the trace of the hat matrix, which is how many parameters the penalty leaves in effect. */
  solveAndCount(lambda: number): { theta: Float64Array; parameters: number } {
    const r = this.penalised(lambda);
    const size = Math.min(this.slopeCount, r.rows);
    const { data } = invert(submatrix(r, range(0, size), 0, size));
    return { theta: this.solveWith(r), parameters: this.first + size - lambda * dot(data, data) };
  }

  private slopeColumns(): Matrix {
    return { ...this.rest, columns: this.slopeCount };
  }

  private penalised(lambda: number): Matrix {
    const roots = new Float64Array(this.triangle.rows).fill(Math.sqrt(lambda), 0, this.slopeCount);
    return triangularise([{ matrix: diagonal(roots) }], roots.length, this.triangle);
  }

  private solveWith(r: Matrix): Float64Array {
    const { scaled, slopeCount, first } = this;
    const slopes = this.inRowSpace
      ? transposedTimes(this.slopeColumns(), solveNormal(r, columnOf(this.rest, slopeCount)))
      : divideLeft(r, columnOf(r, slopeCount).subarray(0, slopeCount));
    const theta = new Float64Array(first + slopeCount);
    theta.set(slopes, first);
    if (first === 0) return theta;
    // The intercept alone appears in the first row, so it can make that row's error zero.
    const top = range(0, scaled.columns).map((j) => scaled.data[j * scaled.rows]);
    theta[0] = (top[theta.length] - dot(theta, top)) / top[0];
    return theta;
  }
}
