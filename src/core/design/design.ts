import { groupRows, range } from "../arrays";
import { requireColumn } from "../table/names";
import type { Table } from "../table/table";
import type { Basis } from "./basis";
import { levelsOfRows, levelValues } from "./levels";

/** A basis matched to a table. It is plain data, so that any thread can fill tiles from it. */
export interface Design {
  basis: Basis;
  table: Table;
  /** For each category, its column and the cell value of each level. */
  categories: { column: number; values: number[] }[];
  weights: number | null;
}

/** One step of a pass: some rows, and the terms that are not known to be zero in them. */
export interface Part {
  rows: Int32Array;
  terms: number[];
}

export function bindBasis(basis: Basis, table: Table, weights: string | null = basis.weights): Design {
  return {
    basis,
    table,
    categories: basis.categories.map((category) => ({
      column: requireColumn(table, category.column),
      values: levelValues(table, category),
    })),
    weights: weights === null ? null : requireColumn(table, weights),
  };
}

/** From this many levels on, it pays to sort the rows by level and skip the other levels' terms. */
const MANY_LEVELS = 24;
/** Setting a part up takes as long as this many multiplications. */
const PART_OVERHEAD = 50_000;
/** A smaller part is not worth a message between threads. */
const LEAST_CELLS = 200_000;
const MOST_PARTS = 64;
/** The parts' triangles together stay under this many cells. */
const MOST_RESULT_CELLS = 2 ** 26;

/** Cuts rows into the steps of a pass. The cut depends on the data alone, never on the number of threads. */
export function splitRows({ basis, table }: Design, rows: Int32Array): Part[] {
  const terms = range(0, basis.terms.length);
  const sizes = basis.categories.map(({ levels }) => levels.length);
  const levelCount = Math.max(0, ...sizes);
  if (levelCount < MANY_LEVELS) return splitForTriangles(rows, terms);

  const largest = sizes.indexOf(levelCount);
  const levelOf = basis.terms.map(({ indicators }) => indicators.find(({ category }) => category === largest)?.level);
  // Each level costs a few triangles of the terms that all levels share, and spares its rows the other terms.
  const shared = levelOf.filter((level) => level === undefined).length;
  const rowsPerLevel = rows.length / levelCount;
  const pays = rowsPerLevel >= 2 && rowsPerLevel * terms.length ** 2 >= PART_OVERHEAD + 4 * shared ** 3;
  if (!pays) return splitForTriangles(rows, terms);

  const groups = groupRows(rows, levelsOfRows(table, basis.categories[largest], rows), levelCount);
  return groups.flatMap((group, level) => {
    const active = terms.filter((term) => (levelOf[term] ?? level) === level);
    return group.length > 0 ? splitForTriangles(group, active) : [];
  });
}

/** Into a power of two of parts, which most machines' threads share evenly. */
export function splitEvenly(rows: Int32Array, terms: number[], most: number = MOST_PARTS): Part[] {
  const count = 2 ** Math.floor(Math.log2(Math.max(1, Math.min(most, (rows.length * terms.length) / LEAST_CELLS))));
  const boundary = (part: number): number => Math.floor((part * rows.length) / count);
  return range(0, count).map((part) => ({ rows: rows.subarray(boundary(part), boundary(part + 1)), terms }));
}

/** Each part makes a triangle. With eight rows a term, merging those costs little beside making them. */
function splitForTriangles(rows: Int32Array, terms: number[]): Part[] {
  const most = Math.min(MOST_PARTS, MOST_RESULT_CELLS / terms.length ** 2, rows.length / (8 * terms.length));
  return splitEvenly(rows, terms, most);
}
