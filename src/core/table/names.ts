import { closest } from "fastest-levenshtein";
import { InputError, type Span } from "../errors";
import { quote } from "../format";
import type { Table } from "./table";

const finders = new WeakMap<Table, NameFinder>();

/** The column of that name, in any case, spacing or Unicode form. An exact match wins. */
export function findColumn(table: Table, name: string): number | undefined {
  const find = finders.get(table) ?? nameFinder(table.columns.map((column) => column.name));
  finders.set(table, find);
  return find(name);
}

export function requireColumn(table: Table, name: string, span?: Span): number {
  const column = findColumn(table, name);
  if (column !== undefined) return column;
  const keys = table.columns.map((candidate) => looseKey(candidate.name));
  const nearest = table.columns[keys.indexOf(closest(looseKey(name), keys))];
  throw new InputError(`There is no column ${quote(name)}. The nearest is ${quote(nearest.name)}.`, span);
}

type NameFinder = (name: string) => number | undefined;

export function nameFinder(names: string[]): NameFinder {
  const exact = new Map(names.map((name, index) => [name, index]));
  let loose: Map<string, number> | undefined;
  return (name) => {
    if (exact.has(name)) return exact.get(name);
    // Reversed, so that the first of two alike wins.
    loose ??= new Map(names.map((known, index) => [looseKey(known), index] as const).reverse());
    return exact.get(name.normalize()) ?? loose.get(looseKey(name));
  };
}

function looseKey(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_\u200b]+/g, "");
}
