import { allocate, copyIn, kernel, withScratch } from "../../kernels/algebra";
import { range } from "../arrays";
import type { Design, Part } from "../design/design";
import { Tile } from "../design/tile";
import { transposed, type Matrix } from "../solve/matrix";
import { invert, triangularise } from "../solve/triangular";

/** A fitted model, as a pass over the rows needs it. */
export interface Fitted {
  design: Design;
  weights: Float64Array;
  /** The kept terms' factor and its inverse, where leverage is wanted and holds. */
  hat: { kept: number[]; r: Matrix; inverse: Matrix } | null;
  /** For rows that are to be predicted. Their target counts as zero. */
  withoutTarget?: boolean;
}

/** A tile with each row's residual and leverage. Make it inside `withScratch`. */
export class ResidualTile {
  readonly tile: Tile;
  /** The terms in the tile's columns. */
  readonly terms: number[];
  /** Actual − predicted, unweighted, in the basis's units. */
  readonly errors: Float64Array;
  readonly leverage: Float64Array;
  private readonly coefficients: Float64Array;
  private readonly triangle: Float64Array | null;

  constructor({ design, weights, hat, withoutTarget }: Fitted, part: Part) {
    const kept = new Set(hat?.kept);
    this.terms = hat ? part.terms.filter((term) => kept.has(term)) : part.terms;
    this.tile = new Tile(design, { rows: part.rows, terms: this.terms }, { withoutTarget });
    this.errors = allocate(this.tile.height);
    this.leverage = allocate(this.tile.height);
    this.coefficients = copyIn([...this.terms.map((term) => -weights[term]), 1]);
    this.triangle = hat && copyIn(leverageFactor(hat, this.terms).data);
  }

  /** When `visit` is called, finding the leverage has overwritten the tile's terms. */
  forEach(visit: (rows: Int32Array, offset: number) => void): void {
    const { tile, errors, leverage, triangle, terms } = this;
    tile.forEach((rows, offset) => {
      kernel.multiply(errors.byteOffset, tile.address(), tile.height, tile.width, this.coefficients.byteOffset);
      if (triangle) {
        // A row's leverage is ‖z·R⁻¹‖².
        tile.weigh(terms.length);
        kernel.solveRows(triangle.byteOffset, terms.length, tile.address(), tile.height);
        kernel.sumRowSquares(leverage.byteOffset, tile.address(), tile.height, terms.length);
      }
      visit(rows, offset);
    });
  }
}

/** Some rows one by one, in the file's units. `leverage` is all zeros without a `hat`. */
export interface RowResults {
  rows: Int32Array;
  actual: Float64Array;
  residuals: Float64Array;
  predicted: Float64Array;
  rootWeights: Float64Array;
  leverage: Float64Array;
}

export function evaluateRows(fitted: Fitted, rows: Int32Array, terms?: number[]): RowResults {
  const { basis } = fitted.design;
  const [actual, residuals, predicted, rootWeights, leverage] = range(0, 5).map(() => new Float64Array(rows.length));
  withScratch(() => {
    const source = new ResidualTile(fitted, { rows, terms: terms ?? range(0, basis.terms.length) });
    source.forEach(({ length }, offset) => {
      actual.set(source.tile.target.subarray(0, length), offset);
      rootWeights.set(source.tile.rootWeights.subarray(0, length), offset);
      leverage.set(source.leverage.subarray(0, length), offset);
      for (let i = 0; i < length; i++) {
        residuals[offset + i] = source.errors[i] * basis.target.unit;
        predicted[offset + i] = actual[offset + i] - residuals[offset + i];
      }
    });
  });
  return { rows, actual, residuals, predicted, rootWeights, leverage };
}

/** For rows that are zero outside `terms`: the S for which ‖z·S⁻¹‖ is ‖z·R⁻¹‖. */
function leverageFactor({ kept, r, inverse }: NonNullable<Fitted["hat"]>, terms: number[]): Matrix {
  if (terms.length === kept.length) return r;
  const block = { rows: kept.length, columns: terms.length, data: new Float64Array(kept.length * terms.length) };
  terms.forEach((term, j) => {
    const row = kept.indexOf(term);
    for (let k = row; k < kept.length; k++) block.data[j * kept.length + k] = inverse.data[k * kept.length + row];
  });
  return inverseFactor(block);
}

/** The upper triangular S with ‖z·S⁻¹‖ = ‖matrix·z‖ for every z. */
export function inverseFactor(matrix: Matrix): Matrix {
  const root = triangularise([{ matrix }], matrix.columns);
  return triangularise([{ matrix: transposed(invert(root)) }], matrix.columns);
}
