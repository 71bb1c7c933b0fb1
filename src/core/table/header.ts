// Lines a header up with the rows below it, and names the columns.
import type { Head } from "./head";
import { kindOfCell } from "./parse-cell";
import { isFiller } from "./spellings";
import type { TextRecord } from "./split";
import type { Header } from "./table";

export function describeHeader(
  record: TextRecord | undefined,
  rows: TextRecord[],
  head: Head,
): { header: Header | null; width: number; leastWidth: number } {
  const regular = rows.filter((row) => row.width === head.width);
  let filled = head.width;
  while (filled > 1 && regular.every((row) => isFiller(row.cell(filled - 1).trim()))) filled--;
  if (!record) return { header: null, width: head.width, leastWidth: filled };

  const own = headerTexts(record, head);
  let cells = own.cells;
  let shift = own.shift;
  let doubt: Header["doubt"] = null;
  // A few long rows are ragged; when there are several and they are the rule, the header is what is short.
  const outvoted = regular.length > 1 && regular.length > rows.filter((row) => row.width === cells.length).length;
  if (outvoted && cells.length === filled - 1 && holdsRowNames(regular)) {
    cells = ["", ...cells];
    shift--;
  } else if (outvoted && cells.length < filled) doubt = "short";

  const named = cells.findLastIndex((cell) => cell !== "") + 1;
  if (outvoted && named > head.width) doubt = "long";
  const width = Math.max(cells.length, outvoted ? head.width : 0);
  const leastWidth = doubt === "long" ? head.width : Math.max(named, outvoted ? filled : 0);
  cells = Array.from({ length: width }, (_, column) => cells[column] ?? "");
  return { header: { offset: record.offset, line: record.line, cells, shift, doubt }, width, leastWidth };
}

/** Unique names. A made-up or repeated one gives way to those in the header. */
export function nameColumns(header: Header | null, width: number): string[] {
  const cells = header?.cells.slice(0, width) ?? new Array<string>(width).fill("");
  const written = new Set(cells);
  const taken = new Set<string>();
  const repeats = new Map<string, number>();
  return cells.map((cell, column) => {
    const madeUp = header ? `column${column + 1}` : column === width - 1 ? "y" : `x${column + 1}`;
    const base = cell || madeUp;
    let name = base;
    while (taken.has(name) || (name !== cell && written.has(name))) {
      repeats.set(base, (repeats.get(base) ?? 1) + 1);
      name = `${base}_${repeats.get(base)}`;
    }
    taken.add(name);
    return name;
  });
}

function headerTexts(record: TextRecord, { delimiter, width }: Head): { cells: string[]; shift: number } {
  let cells = record.cells();
  let shift = 0;
  if (cells.length === width + 1 && /^(#|%|\/\/)$/.test(cells[0])) {
    cells = cells.slice(1);
    shift = 1;
  } else if (delimiter === " " && cells.length > width) {
    // Names with spaces in them, set apart by wider gaps.
    const spaced = record.text.trim().split(/\s{2,}|\t/);
    if (spaced.length === width) cells = spaced;
  }
  if (record.raw(0).startsWith("#")) cells[0] = cells[0].replace(/^#+(?! ?$| of ) ?/, "");
  return { cells: cells.map(cleanName), shift };
}

function cleanName(cell: string): string {
  if (/^\w+$/.test(cell)) return cell;
  if (isFiller(cell)) return "";
  return cell
    .replace(/^'(.*)'$/, "$1")
    .replace(/\s+/g, " ")
    .trim()
    .normalize();
}

/** Row names are all different, and are words, quoted, or a count. */
function holdsRowNames(rows: TextRecord[]): boolean {
  const names = rows.map((row) => row.cell(0));
  if (new Set(names).size < names.length) return false;
  const counts = names.every(
    (name, index) => /^\d+$/.test(name) && (index === 0 || Number(name) > Number(names[index - 1])),
  );
  return counts || rows.every((row) => row.raw(0).startsWith('"') || kindOfCell(row.cell(0)) === "text");
}
