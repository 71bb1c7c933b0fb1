import { requireColumn } from "../table/names";
import { blockOf, lastAtMost } from "../table/rows";
import type { Block, Table } from "../table/table";
import { evaluate, type Expression } from "./expression";

/** Rows `start` to `end` − 1. */
export interface RowRange {
  start: number;
  end: number;
}

/** Places `from` to `to` − 1 among the rows, which all lie in one block. */
interface BlockPart {
  block: Block;
  from: number;
  to: number;
}

/** The cells of some rows, column by column. A list of rows must be in file order, with none twice. */
export class Cells {
  private readonly runs: BlockPart[] = [];
  private readonly count: number;
  /** The list, unless the rows follow each other from `start`. */
  private readonly scattered: Int32Array | null = null;
  private readonly start: number;

  constructor(
    private readonly table: Table,
    rows: Int32Array | RowRange,
  ) {
    const { start, end } = rows instanceof Int32Array ? spanOf(rows) : rows;
    const count = rows instanceof Int32Array ? rows.length : end - start;
    const scattered = rows instanceof Int32Array && count < end - start ? rows : null;
    for (let from = 0; from < count;) {
      const block = blockOf(table, scattered ? scattered[from] : start + from);
      const lastRow = block.firstRow + block.rowCount - 1;
      const last = scattered ? lastAtMost(count, (index) => scattered[index], lastRow) : lastRow - start;
      const to = Math.min(count, last + 1);
      this.runs.push({ block, from, to });
      from = to;
    }
    [this.count, this.scattered, this.start] = [count, scattered, start];
  }

  column(column: number, into: Float64Array = new Float64Array(this.count)): Float64Array {
    const { scattered, start } = this;
    for (const { block, from, to } of this.runs) {
      const { values } = block;
      const base = column * block.rowCount - block.firstRow;
      if (scattered) gather(values, base, scattered, from, to, into);
      else into.set(values.subarray(base + start + from, base + start + to), from);
    }
    return into;
  }

  evaluate(expression: Expression, into: Float64Array = new Float64Array(this.count)): Float64Array {
    return evaluate(expression, (name, vector) => this.column(requireColumn(this.table, name), vector), into);
  }
}

/** From the first of some rows to the last. */
export function spanOf(rows: Int32Array): RowRange {
  return rows.length === 0 ? { start: 0, end: 0 } : { start: rows[0], end: rows[rows.length - 1] + 1 };
}

/** Calls `visit` on stretches of `rows` that are short enough to keep the working arrays small. */
export function inStretches(
  rows: Int32Array,
  visit: (rows: Int32Array, offset: number) => void,
  length: number = 16_384,
): void {
  for (let offset = 0; offset < rows.length; offset += length) visit(rows.subarray(offset, offset + length), offset);
}

function gather(
  values: Float64Array,
  base: number,
  rows: Int32Array,
  from: number,
  to: number,
  into: Float64Array,
): void {
  for (let i = from; i < to; i++) into[i] = values[base + rows[i]];
}
