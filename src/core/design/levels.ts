import { InputError } from "../errors";
import { formatCount, formatDate, quote } from "../format";
import { LIMITS } from "../limits";
import { requireColumn } from "../table/names";
import { parseCell } from "../table/parse-cell";
import type { Column, Table } from "../table/table";
import type { Category } from "./basis";
import { Cells, inStretches } from "./cells";

const STRETCH_ROWS = 1024;

/** The levels that a column has in `rows`: text in code point order, numbers by value. */
export function findCategory(table: Table, rows: Int32Array, name: string): Category {
  const index = requireColumn(table, name);
  const column = table.columns[index];
  const values = new Set<number>();
  // Most categories show all of their levels in the first stretch.
  for (let offset = 0; offset < rows.length; offset += STRETCH_ROWS) {
    new Cells(table, rows.subarray(offset, offset + STRETCH_ROWS)).column(index).forEach((value) => values.add(value));
    if (values.size === column.levels.length) break;
    if (values.size > LIMITS.levels) {
      throw new InputError(`${quote(name)} has more than ${formatCount(LIMITS.levels, "level")}, the limit.`);
    }
  }
  return { column: name, levels: [...values].sort((a, b) => a - b).map((value) => levelName(column, value)) };
}

export function levelName(column: Column, value: number): string {
  if (column.type === "date") return formatDate(value);
  return column.type === "number" ? String(value) : column.levels[value];
}

/** The cell value that stands for each level in this table; NaN for a level that it lacks. */
export function levelValues(table: Table, { column: name, levels }: Category): number[] {
  const column = table.columns[requireColumn(table, name)];
  if (column.type === "number") return levels.map(Number);
  // Two files may spell true and false differently, but false always comes first.
  if (column.type === "boolean" && levels.length === 2) return [0, 1];
  if (column.type === "date" || column.type === "boolean") return levels.map((level) => parseCell(column, level));
  const values = new Map(column.levels.map((level, value) => [level, value]));
  return levels.map((level) => values.get(level) ?? NaN);
}

/** Each row's level, or −1 where it has none of the category's. */
export function levelsOfRows(table: Table, category: Category, rows: Int32Array): Int32Array {
  const index = requireColumn(table, category.column);
  const byValue = new Map(levelValues(table, category).map((value, level) => [value, level]));
  byValue.delete(NaN);
  // Where cells are small whole numbers, a list is several times quicker than a map.
  const byIndex = Int32Array.from(table.columns[index].levels, (_, value) => byValue.get(value) ?? -1);
  const levels = new Int32Array(rows.length);
  inStretches(rows, (stretch, offset) => {
    const values = new Cells(table, stretch).column(index);
    if (byIndex.length > 0) for (let i = 0; i < values.length; i++) levels[offset + i] = byIndex[values[i]] ?? -1;
    else for (let i = 0; i < values.length; i++) levels[offset + i] = byValue.get(values[i]) ?? -1;
  });
  return levels;
}
