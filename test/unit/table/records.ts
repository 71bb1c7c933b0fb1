import { runsOf } from "../../../src/core/table/rows";

export const headerCells = (table) => table.columns.map(({ name }, column) => table.header?.cells[column] ?? name);

/** The unquoted cells of a block's rows. */
export const blockRecords = (reader, table, block) =>
  [...runsOf(reader, table, table.blocks[block])].flatMap(({ records }) =>
    records.map((record) => table.columns.map((_, column) => record.cell(column))),
  );
