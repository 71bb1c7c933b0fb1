import { dot, range } from "../arrays";
import { columnOf, diagonal, fromColumns, submatrix, transposed, type Matrix } from "./matrix";
import { divideLeft, invert, product, solveNormal, triangularise } from "./triangular";

/**
 * Minimises ‖Aθ − b‖² + λ‖θ‖², sparing the intercept, for any number of λ. The penalty is folded into the factor as
 * the rows √λ·I, so XᵀX + λI is never formed. With fewer rows than terms it factors Aᵀ instead, and solves in row
 * space: θ = Aᵀ(AAᵀ + λI)⁻¹b.
 */
export class Ridge {
  private readonly first: number;
  private readonly slopeCount: number;
  private readonly inRowSpace: boolean;
  /** The first row of [A b], and b without the intercept's row. */
  private readonly top: Float64Array;
  private readonly target: Float64Array;
  /** What the intercept leaves of [A b], or in row space of Aᵀ. */
  private readonly factored: Matrix;
  private readonly triangle: Matrix;

  constructor(scaled: Matrix, intercept: boolean) {
    const { rows, columns } = scaled;
    const first = (this.first = intercept ? 1 : 0);
    this.slopeCount = columns - 1 - first;
    this.inRowSpace = rows - first < this.slopeCount;
    this.top = new Float64Array(columns).map((_, j) => scaled.data[j * rows]);
    this.target = columnOf(scaled, columns - 1).subarray(first);
    if (this.inRowSpace) {
      const whole = transposed({ rows, columns: this.slopeCount, data: scaled.data.subarray(first * rows) });
      this.factored = { ...whole, columns: rows - first, data: whole.data.subarray(first * whole.rows) };
    } else this.factored = submatrix(scaled, range(first, columns), first);
    this.triangle = triangularise([{ matrix: this.factored }], this.factored.columns);
  }

  solveEach(lambdas: number[]): Float64Array[] {
    return this.thetasOf(lambdas.map((lambda) => this.solveWith(this.penalised(lambda))));
  }

  /** Also the trace of the hat matrix, which is how many parameters the penalty leaves in effect. */
  solveAndCount(lambda: number): { theta: Float64Array; parameters: number } {
    const r = this.penalised(lambda);
    const size = Math.min(this.slopeCount, r.rows);
    const { data } = invert(submatrix(r, range(0, size), 0, size));
    return { theta: this.thetasOf([this.solveWith(r)])[0], parameters: this.first + size - lambda * dot(data, data) };
  }

  private penalised(lambda: number): Matrix {
    const roots = new Float64Array(this.triangle.rows).fill(Math.sqrt(lambda), 0, this.slopeCount);
    return triangularise([{ matrix: diagonal(roots) }], roots.length, this.triangle);
  }

  /** The slopes, or in row space the rows' weights. */
  private solveWith(r: Matrix): Float64Array {
    const { slopeCount } = this;
    if (this.inRowSpace) return solveNormal(r, this.target);
    return divideLeft(r, columnOf(r, slopeCount).subarray(0, slopeCount));
  }

  private thetasOf(solutions: Float64Array[]): Float64Array[] {
    const { top, first } = this;
    const slopes = this.inRowSpace ? product(this.factored, fromColumns(solutions)) : fromColumns(solutions);
    return solutions.map((_, k) => {
      const theta = new Float64Array(first + this.slopeCount);
      theta.set(columnOf(slopes, k), first);
      // The intercept alone appears in the first row, so it can make that row's error zero.
      if (first > 0) theta[0] = (top[theta.length] - dot(theta, top)) / top[0];
      return theta;
    });
  }
}
