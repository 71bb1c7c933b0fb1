import { range } from "../arrays";
import type { Task } from "../runner";
import { runsOf } from "../table/rows";
import type { TextRecord } from "../table/split";
import type { Table } from "../table/table";
import { csvCell, safeRowPattern } from "./csv";
import { inOwnUnits, type Predictions } from "./predict";
import type { Predictor } from "./predictor";

type WriteInput = { table: Table } & Pick<Predictor, "basis"> & Pick<Predictions, "values" | "prediction">;

/** One block's rows as UTF-8 CSV, each followed by its prediction and interval. */
export const writeTask: Task<WriteInput, Uint8Array> = {
  name: "Writing",
  run(input, index, reader) {
    const { table } = input;
    const block = table.blocks[index];
    const { prediction, lower, upper } = inOwnUnits(input, input, block.firstRow, block.firstRow + block.rowCount);
    const shown = (value: number): string => (Number.isFinite(value) ? String(value) : "");
    const safeRow = table.delimiter === "," ? safeRowPattern(table.columns.length) : null;
    const lines: string[] = [];
    let [i, nextLine] = [0, block.start.line];
    for (const { records } of runsOf(reader, table, block)) {
      for (const record of records) {
        // With one column, an empty line is a missing value, and the rows must stay beside their own.
        if (table.columns.length === 1) {
          lines.push(",,,\n".repeat(record.line - nextLine));
          nextLine = record.endLine + 1;
        }
        const cells = safeRow?.test(record.text) ? record.text : cellsOf(record, table).map(csvCell).join();
        lines.push(`${cells},${shown(prediction[i])},${shown(lower[i])},${shown(upper[i])}\n`);
        i++;
      }
    }
    return new TextEncoder().encode(lines.join(""));
  },
};

/** A short row is padded. The surplus cells of a long one stay in its last, so that no text is lost. */
function cellsOf(record: TextRecord, { columns, delimiter }: Table): string[] {
  const cells = range(0, Math.max(record.width, columns.length)).map((j) => record.cell(j));
  const surplus = cells.splice(columns.length).filter((cell) => cell !== "");
  return cells.with(-1, [cells[cells.length - 1], ...surplus].join(delimiter));
}
