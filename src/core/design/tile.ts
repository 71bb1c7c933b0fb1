import { allocate, fill, kernel, paddedHeight, reserve, reserveRows, tileHeight } from "../../kernels/algebra";
import { requireColumn } from "../table/names";
import type { Term, Variable } from "./basis";
import { Cells, inStretches, spanOf } from "./cells";
import type { Design, Part } from "./design";
import type { Expression } from "./expression";

/** Rows that are spread over more than this many times the height are fetched one by one. */
const MOST_SPREAD = 4;

export interface TileOptions {
  /** The user's own terms and target, in the basis's units, and not the centred ones. */
  uncentred?: boolean;
  /** For rows that are to be predicted. */
  withoutTarget?: boolean;
  /** A multiple of four, in place of the height that suits the cache. */
  mostRows?: number;
}

/**
 * Some rows of [X y], column-major in the kernel's memory: X is never built whole.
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
  /** One column from the tile's first row to its last, and the rows to pick from it. */
  private readonly stretch: Float64Array;
  private readonly picks: Int32Array;
  /** A table's column or an expression, and the vector that it fills. */
  private readonly loads: { source: number | Expression; into: Float64Array }[];
  private count = 0;

  constructor(
    private readonly design: Design,
    private readonly part: Part,
    private readonly options: TileOptions = {},
  ) {
    this.width = part.terms.length + 1;
    const { length } = part.rows;
    const { mostRows } = options;
    this.height = mostRows ? Math.min(mostRows, paddedHeight(length)) : tileHeight(length, this.width);
    const column = (): Float64Array => reserve(this.height);
    this.values = reserve(this.height * this.width);
    this.weights = fill(column(), 1);
    this.rootWeights = column();
    this.variables = design.basis.variables.map(column);
    this.target = allocate(this.height);
    this.categories = design.categories.map(column);
    this.factor = column();
    this.stretch = reserve(MOST_SPREAD * this.height);
    this.picks = reserveRows(this.height);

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
    const { height, rootWeights, stretch, picks } = this;
    const count = rows.length;
    // It is quicker to copy the few rows that are left out too, and let the kernel pick the others.
    const span = spanOf(rows);
    const isPicked = count < span.end - span.start && span.end - span.start <= stretch.length;
    const cells = new Cells(table, isPicked ? span : rows);
    if (isPicked) picks.set(rows);
    for (const { source, into } of this.loads) {
      const vector = isPicked ? stretch.subarray(0, span.end - span.start) : into;
      if (typeof source === "number") cells.column(source, vector);
      else cells.evaluate(source, vector);
      if (isPicked) kernel.pick(into.byteOffset, stretch.byteOffset, picks.byteOffset, span.start, count);
      if (count < height) into.fill(into[0], count);
    }

    if (weights !== null) {
      for (let i = 0; i < height; i++) rootWeights[i] = Math.sqrt(this.weights[i]);
    } else if (count > this.count) fill(rootWeights, 1);
    rootWeights.fill(0, count);
    this.count = count;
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
    const { count, height } = this;
    if (this.design.weights !== null) this.multiplyRows(this.rootWeights, columns);
    else if (count < height) {
      for (let j = 0; j < columns; j++) kernel.fill(this.address(j) + 8 * count, 0, height - count);
    }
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
    if (isConstant) kernel.fill(into, 1, height);
  }
}
