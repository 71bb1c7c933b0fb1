import type { Task } from "../runner";
import { runsOf } from "../table/rows";
import type { Table } from "../table/table";
import { csvCell, safeRowPattern } from "./csv";
import { inOwnUnits, type Predictions } from "./predict";
import type { Predictor } from "./predictor";

type WriteInput = { table: Table } & Pick<Predictor, "basis"> & Pick<Predictions, "values" | "prediction">;

/** One block's rows as UTF-8 CSV, each followed by its prediction and interval. A ragged row is cut or padded. */
export const writeTask: Task<WriteInput, Uint8Array> = {
  name: "Writing",
  run(input, index, reader) {
    const { table } = input;
    const block = table.blocks[index];
    const { prediction, lower, upper } = inOwnUnits(input, input, block.firstRow, block.firstRow + block.rowCount);
    const shown = (value: number): string => (Number.isFinite(value) ? String(value) : "");
    const safeRow = table.delimiter === "," ? safeRowPattern(table.columns.length) : null;
    const lines: string[] = [];
    for (const { records } of runsOf(reader, table, block)) {
      for (const record of records) {
        const cells = safeRow?.test(record.text)
          ? record.text
          : table.columns.map((_, j) => csvCell(record.cell(j))).join();
        const i = lines.length;
        lines.push(`${cells},${shown(prediction[i])},${shown(lower[i])},${shown(upper[i])}\n`);
      }
    }
    return new TextEncoder().encode(lines.join(""));
  },
};
