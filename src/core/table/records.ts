// The table's cells as text, for writing its rows out again.
import type { SourceReader } from "../runner";
import { runsOf } from "./rows";
import type { Table } from "./table";

/** The header's own text for each column, or the made-up names where there is no header. */
export function headerCells(table: Table): string[] {
  return table.columns.map(({ name }, column) => table.header?.cells[column] ?? name);
}

/** The unquoted cells of a block's rows, one for each column: a ragged row is cut or padded. */
export function blockRecords(reader: SourceReader, table: Table, blockIndex: number): string[][] {
  const rows: string[][] = [];
  for (const { records } of runsOf(reader, table, table.blocks[blockIndex])) {
    for (const record of records) rows.push(table.columns.map((_, column) => record.cell(column)));
  }
  return rows;
}
