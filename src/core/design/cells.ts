import { requireColumn } from "../table/names";
import { blockOf, lastAtMost } from "../table/rows";
import type { Block, Table } from "../table/table";
import { evaluate, type Expression } from "./expression";

/** Rows `from` to `to` − 1 of the list, which all lie in one block. */
interface Run {
  block: Block;
  from: number;
  to: number;
  consecutive: boolean;
}

/** The cells of some rows, column by column. The rows must be in file order, with none twice. */
export class Cells {
  private readonly runs: Run[] = [];

  constructor(
    private readonly table: Table,
    private readonly rows: Int32Array,
  ) {
    for (let from = 0; from < rows.length;) {
      const block = blockOf(table, rows[from]);
      const end = block.firstRow + block.rowCount;
      const to = from + 1 + lastAtMost(rows.length - from, (index) => rows[from + index], end - 1);
      this.runs.push({ block, from, to, consecutive: to - from > 16 && rows[to - 1] - rows[from] === to - 1 - from });
      from = to;
    }
  }

  column(column: number, into: Float64Array = new Float64Array(this.rows.length)): Float64Array {
    const { rows } = this;
    for (const { block, from, to, consecutive } of this.runs) {
      const { values } = block;
      const base = column * block.stride - block.firstRow;
      if (consecutive) into.set(values.subarray(base + rows[from], base + rows[to - 1] + 1), from);
      else gather(values, base, rows, from, to, into);
    }
    return into;
  }

  evaluate(expression: Expression, into: Float64Array = new Float64Array(this.rows.length)): Float64Array {
    return evaluate(expression, (name, vector) => this.column(requireColumn(this.table, name), vector), into);
  }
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
