import { sampleOf } from "../random";
import { requireColumn } from "../table/names";
import type { Table } from "../table/table";
import type { Variable } from "./basis";
import { Cells } from "./cells";
import { columnsIn, evaluate, replaceColumns, type Expression } from "./expression";

/** Any centre within the data serves, so a few rows are enough to find one. */
const SAMPLE_ROWS = 63;
/** The relative nudge by which an expression's sensitivity to its columns is measured. */
const NUDGE = 2 ** -26;

/** Chooses centres and units from a sample of the rows in use. */
export class VariableMeasurer {
  private readonly cells: Cells;

  constructor(
    private readonly table: Table,
    rows: Int32Array,
  ) {
    this.cells = new Cells(table, sampleOf(rows, SAMPLE_ROWS));
  }

  /** The centre is the sample's median. As one of the values, it leaves a constant column exactly zero. */
  measure(expression: Expression, centred: boolean): Variable {
    const values = this.cells.evaluate(expression);
    const sorted = values.toSorted();
    const centre = centred ? sorted[sorted.length >> 1] : 0;
    const spread = Math.max(centre - sorted[0], sorted[sorted.length - 1] - centre);
    const size = spread || Math.abs(centre) || this.largestCell(expression) || 1;
    const unit = 2 ** Math.max(-1000, Math.min(1000, Math.round(Math.log2(size))));
    return {
      expression: replaceColumns(expression, ({ name }) => ({ kind: "column", name })),
      centre,
      unit,
      roundingError: this.roundingError(expression, values) / unit,
    };
  }

  /** For a column whose sample is all zeros. */
  private largestCell(expression: Expression): number {
    if (expression.kind !== "column") return 0;
    const { min, max } = this.table.columns[requireColumn(this.table, expression.name)];
    return Math.max(-min, max);
  }

  /** In multiples of ε. Whole numbers are held exactly, however large their offset. */
  private roundingError(expression: Expression, values: Float64Array): number {
    let total = values.every(Number.isSafeInteger) ? 0 : meanSize(values);
    if (expression.kind === "column") return total;
    for (const nudged of columnsIn(expression)) {
      const load = (name: string, into: Float64Array): void => {
        this.cells.evaluate({ kind: "column", name }, into);
        if (name === nudged && !into.every(Number.isSafeInteger)) into.set(into.map((value) => value * (1 + NUDGE)));
      };
      const moved = evaluate(expression, load, new Float64Array(values.length));
      total += meanSize(moved.map((value, i) => (Number.isFinite(value) ? value - values[i] : 0))) / NUDGE;
    }
    return total;
  }
}

function meanSize(values: Float64Array): number {
  return values.reduce((mean, value) => mean + Math.abs(value) / values.length, 0);
}
