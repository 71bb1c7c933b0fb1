import { encode } from "../../kernels/scan";
import { concatenate, range, shareableBuffer } from "../arrays";
import type { SourceReader, Task } from "../runner";
import { headerRecord, recordOf, runsOf } from "../table/rows";
import type { TextRecord } from "../table/split";
import type { Block, Table } from "../table/table";
import { csvCell, safeRowPattern } from "./csv";
import { inOwnUnits, type Bounds, type Predictions } from "./predict";
import type { Predictor } from "./predictor";

type WriteInput = { table: Table } & Pick<Predictor, "basis"> & Pick<Predictions, "values" | "prediction">;

/** One block's rows as UTF-8 CSV, each followed by its prediction and interval. */
export const writeTask: Task<WriteInput, Uint8Array> = {
  name: "Writing",
  run(input, index, reader) {
    const { table } = input;
    const block = table.blocks[index];
    const bounds = inOwnUnits(input, input, block.firstRow, block.firstRow + block.rowCount);
    const safeRow = table.delimiter === "," ? safeRowPattern(table.columns.length) : null;
    // Encoded a run at a time, so that the strings die young.
    const pieces: Uint8Array[] = [];
    const emptyLinesAbove = table.columns.length === 1 ? emptyLineCounter(reader, table, block) : () => 0;
    for (const { firstRow, records } of runsOf(reader, table, block)) {
      const figures = figuresOf(bounds, firstRow - block.firstRow, records.length);
      const lines = records.map((record, i) => {
        const { text } = record;
        const cells = safeRow?.test(text) ? text : paddedCells(record, table).map(csvCell).join();
        return `${",,,\n".repeat(emptyLinesAbove(record))}${cells},${figures[i]}\n`;
      });
      pieces.push(encode(lines.join("")));
    }
    return concatenate(pieces, shareableBuffer);
  },
};

/**
 * With one column, an empty line is a missing value, and the rows must stay beside their own. Call the result on each
 * of the block's records in turn.
 */
function emptyLineCounter(reader: SourceReader, table: Table, { firstRow }: Block): (record: TextRecord) => number {
  const { header, skipped } = table;
  const above = firstRow > 0 ? recordOf(reader, table, firstRow - 1) : header && headerRecord(reader, table, header);
  let lastLine = above?.endLine;
  let next = 0;
  return (record) => {
    const from = (lastLine ?? record.line - 1) + 1;
    let count = record.line - from;
    for (; next < skipped.length && skipped[next].line < record.line; next++) {
      if (skipped[next].line >= from) count -= skipped[next].endLine - skipped[next].line + 1;
    }
    lastLine = record.endLine;
    return count;
  };
}

/** Each row's three cells. JSON writes numbers as `String` does, but twice as fast. */
function figuresOf({ prediction, lower, upper }: Bounds, first: number, count: number): string[] {
  const triples = range(first, first + count).map((row) => [prediction[row], lower[row], upper[row]]);
  return JSON.stringify(triples).replaceAll("null", "").slice(2, -2).split("],[");
}

/** A short row is padded. The surplus cells of a long one stay in its last, so that no text is lost. */
function paddedCells(record: TextRecord, { columns, delimiter }: Table): string[] {
  const cells = range(0, Math.max(record.width, columns.length)).map((j) => record.cell(j));
  const surplus = cells.splice(columns.length).filter((cell) => cell !== "");
  return cells.with(-1, [cells[cells.length - 1], ...surplus].join(delimiter));
}
