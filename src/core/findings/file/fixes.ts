// The fixes that several rules about the file offer.
import { quote } from "../../format";
import type { TypeOverride } from "../../settings";
import { locate } from "../../table/locate";
import { findColumn } from "../../table/names";
import type { Fix } from "../finding";
import type { FileContext } from "../rule";

/** A rule speaks of at most this many columns, so that a wide table does not bury the other findings. */
export const MOST_COLUMNS = 10;
/** A fix rewrites at most this many cells. */
export const MOST_EDITS = 200;

export function readColumnAs({ table, settings }: FileContext, column: number, type: TypeOverride, title: string): Fix {
  const others = (settings.types ?? []).filter((entry) => findColumn(table, entry.column) !== column);
  return { title, safe: false, change: { types: [...others, { column: table.columns[column].name, type }] } };
}

export function treatAsMissing({ settings }: FileContext, texts: string[]): Fix {
  const title = `Treat ${texts.map(quote).join(", ")} as missing`;
  return { title, safe: false, change: { missing: [...(settings.missing ?? []), ...texts] } };
}

/** Replaces cells with text as it is to be written. Saving undecodable text would damage it, so then there is no fix. */
export function rewriteCells(
  { runner, table }: FileContext,
  title: string,
  cells: { row: number; column: number; written: string }[],
): Fix[] {
  if (table.undecodable || cells.length === 0 || cells.length > MOST_EDITS) return [];
  const edits = cells.map(({ row, column, written }) => ({
    location: locate(runner, table, { row, column }),
    text: written,
  }));
  return [{ title, safe: false, edits }];
}

/** In quotes, where the file needs them. */
export function asCell({ table }: FileContext, text: string): string {
  return text.includes(table.delimiter) || /["\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
