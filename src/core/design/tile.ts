import { allocate, kernel, TILE_ROWS, tileHeight } from "../../kernels/algebra";
import { requireColumn } from "../table/names";
import type { Term, Variable } from "./basis";
import { Cells, inStretches } from "./cells";
import type { Design, Part } from "./design";
import type { Expression } from "./expression";

/**
 * A narrow tile has more rows, up to this many cells, since each costs a call for each column. Its height is an odd
 * number of cache lines, so that the columns do not evict each other.
 */
const TILE_CELLS = 16_384;

export interface TileOptions {
  /** The user's own terms and target, in the basis's units, and not the centred ones. */
  uncentred?: boolean;
  /** For rows that are to be predicted. */
  withoutTarget?: boolean;
  mostRows?: number;
}

/**
 * A few hundred rows of [X y], column-major in the kernel's memory: X is never built whole.
 * Make it inside `withScratch`.
 */
export class Tile {
  readonly height: number;
  /** The part's terms, then the target. */
  readonly width: number;
  readonly values: Float64Array;
  readonly weights: Float64Array;
  /** √weight for each row, and 0 below the last. */
  readonly rootWeights: Float64Array;
  /** Each variable's values as the file has them. */
  readonly variables: Float64Array[];
  readonly target: Float64Array;
  /** The cells of each category's column. */
  readonly categories: Float64Array[];
  private readonly factor: Float64Array;
  private readonly ones: Float64Array;
  /** A table's column or an expression, and the vector that it fills. */
  private readonly loads: { source: number | Expression; into: Float64Array }[];
  private count = 0;

  constructor(
    private readonly design: Design,
    private readonly part: Part,
    private readonly options: TileOptions = {},
  ) {
    this.width = part.terms.length + 1;
    const cachedRows = Math.max(TILE_ROWS, 8 * (Math.floor(TILE_CELLS / this.width / 8) | 1));
    this.height = tileHeight(part.rows.length, options.mostRows ?? cachedRows);
    this.values = allocate(this.height * this.width);
    this.weights = allocate(this.height).fill(1);
    this.rootWeights = allocate(this.height);
    this.variables = design.basis.variables.map(() => allocate(this.height));
    this.target = allocate(this.height);
    this.categories = design.categories.map(() => allocate(this.height));
    this.factor = allocate(this.height);
    this.ones = allocate(this.height).fill(1);

    const { basis, table, categories, weights } = design;
    const sourceOf = ({ expression }: Variable): number | Expression =>
      expression.kind === "column" ? requireColumn(table, expression.name) : expression;
    this.loads = [
      ...basis.variables.map((variable, i) => ({ source: sourceOf(variable), into: this.variables[i] })),
      ...categories.map(({ column }, i) => ({ source: column, into: this.categories[i] })),
      ...(options.withoutTarget ? [] : [{ source: sourceOf(basis.target), into: this.target }]),
      ...(weights === null ? [] : [{ source: weights, into: this.weights }]),
    ];
  }

  address(column: number = 0): number {
    return this.values.byteOffset + column * this.height * 8;
  }

  column(column: number): Float64Array {
    return this.values.subarray(column * this.height, (column + 1) * this.height);
  }

  /** Loads the part's rows a tile at a time. */
  forEach(visit: (rows: Int32Array, offset: number) => void): void {
    const loadAndVisit = (rows: Int32Array, offset: number): void => {
      this.load(rows);
      visit(rows, offset);
    };
    inStretches(this.part.rows, loadAndVisit, this.height);
  }

  /** Fills the tile, unweighted. The first row is repeated below the last, so that all of it is finite. */
  load(rows: Int32Array): void {
    const { table, weights } = this.design;
    const { height, rootWeights } = this;
    const cells = new Cells(table, rows);
    const count = rows.length;
    for (const { source, into } of this.loads) {
      if (typeof source === "number") cells.column(source, into);
      else cells.evaluate(source, into);
      if (count < height) into.fill(into[0], count);
    }

    if (weights !== null) {
      for (let i = 0; i < height; i++) rootWeights[i] = Math.sqrt(this.weights[i]);
    } else if (rows.length > this.count) rootWeights.fill(1);
    rootWeights.fill(0, rows.length);
    this.count = rows.length;
    this.formTerms();
  }

  /** Forms the columns again from the loaded rows, after a kernel has overwritten them. */
  formTerms(): void {
    const { terms, target } = this.design.basis;
    this.part.terms.forEach((term, column) => this.formTerm(terms[term], this.address(column)));
    const centre = this.options.uncentred ? 0 : target.centre;
    kernel.standardise(this.address(this.width - 1), this.target.byteOffset, centre, 1 / target.unit, this.height);
  }

  /** Multiplies each row by its √weight, which also clears the rows below the last. */
  weigh(columns: number = this.width): void {
    if (this.design.weights !== null || this.count < this.height) this.multiplyRows(this.rootWeights, columns);
  }

  multiplyRows(factors: Float64Array, columns: number = this.width): void {
    for (let j = 0; j < columns; j++) kernel.multiplyBy(this.address(j), factors.byteOffset, this.height);
  }

  private formTerm({ powers, indicators }: Term, into: number): void {
    const { height } = this;
    const spare = this.factor.byteOffset;
    // The first factor is written straight into the column, and the others are multiplied in.
    let at = into;
    for (const { variable, power, centred } of powers) {
      const { centre, unit } = this.design.basis.variables[variable];
      const shift = centred && !this.options.uncentred ? centre : 0;
      for (let step = 0; step < power; step++, at = spare) {
        kernel.standardise(at, this.variables[variable].byteOffset, shift, 1 / unit, height);
        if (at === spare) kernel.multiplyBy(into, spare, height);
      }
    }
    for (const { category, level } of indicators) {
      kernel.indicate(at, this.categories[category].byteOffset, this.design.categories[category].values[level], height);
      if (at === spare) kernel.multiplyBy(into, spare, height);
      at = spare;
    }
    const isConstant = at === into;
    if (isConstant) kernel.standardise(into, this.ones.byteOffset, 0, 1, height);
  }
}
