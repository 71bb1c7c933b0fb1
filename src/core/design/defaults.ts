// Which columns make the model when the user has not said.
import { range } from "../arrays";
import { InputError } from "../errors";
import { formatCount, quote } from "../format";
import { cellsOf } from "../table/rows";
import type { Column, Table } from "../table/table";

export interface IgnoredColumn {
  column: number;
  /** Completes "`name` is not used: it …". */
  reason: string;
}

/** The last numeric column that is not constant, an id or a time; failing that, the last that is numeric at all. */
export function guessTarget(table: Table, reserved: Set<number>): number {
  const { columns } = table;
  const numeric = range(0, columns.length).filter((index) => columns[index].type === "number" && !reserved.has(index));
  const usable = (index: number): boolean => !flawOf(table, index) && !isId(table, index);
  const target =
    numeric.findLast((index) => usable(index) && !isTime(columns[index])) ?? numeric.findLast(usable) ?? numeric.at(-1);
  if (target !== undefined) return target;
  const [line] = columns.length === 1 ? columns[0].levels : [];
  const hint = ` Each line was read as one cell, such as ${quote(line ?? "")}. Set the separator, or take away any quotes round whole lines.`;
  throw new InputError(`The file has no numeric column to use as the target.${/\d/.test(line ?? "") ? hint : ""}`);
}

/** What `.` stands for, and the columns that it leaves out. */
export function usableColumns(table: Table, reserved: Set<number>): { usable: number[]; ignored: IgnoredColumn[] } {
  const candidates = range(0, table.columns.length).filter((column) => !reserved.has(column));
  const reasons = new Map(candidates.map((column) => [column, flawOf(table, column)]));
  const sound = candidates.filter((column) => !reasons.get(column));
  const ids = sound.filter((column) => isId(table, column));
  // The only feature is never an id.
  for (const column of ids.length === sound.length ? ids.slice(0, -1) : ids) reasons.set(column, "looks like a row id");
  return {
    usable: candidates.filter((column) => !reasons.get(column)),
    ignored: [...reasons].flatMap(([column, reason]) => (reason ? [{ column, reason }] : [])),
  };
}

function flawOf(table: Table, index: number): string | undefined {
  const { type, levels, min, max, missingCount, unreadableCount } = table.columns[index];
  const rows = table.rowCount - table.raggedCount;
  const present = rows - missingCount - unreadableCount;
  if (type === "empty" || present <= 0) return "is empty";
  if (type === "text") return "is free text";
  if (present < rows / 2) return `is mostly empty, with a value in only ${present} of ${formatCount(rows, "row")}`;
  if (type === "category" ? levels.length === 1 : min === max) return "has the same value in every row";
  // With fewer than two rows a level, a term for each would only memorise the rows.
  const mostlyUnique = type === "category" && levels.length > Math.max(2, present / 2);
  return mostlyUnique ? `is text with ${formatCount(levels.length, "different value")}` : undefined;
}

const ID_NAME =
  /^(index|idx|key|uuid|guid|#|no\.?|nr\.?|row( ?(no|number|names?))?|s no|serial no|unnamed: \d+)$|^id\b|\bid$/;

/** `customerId` and `Customer_ID` as "customer id". */
function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_.\s-]+/g, " ")
    .trim()
    .toLowerCase();
}

function isId(table: Table, index: number): boolean {
  const { name, type, min, max } = table.columns[index];
  // `ID` also stands for an inner diameter or a drain current, but those are not whole numbers.
  if (ID_NAME.test(wordsOf(name))) return type === "category" || (type === "number" && isWhole(table, index));
  if (index > 0 || type !== "number" || (min !== 0 && min !== 1) || max > min + table.rowCount) return false;
  return table.blocks.every(({ values, firstRow, rowCount }) => {
    for (let i = 0; i < rowCount; i++) if (Number.isFinite(values[i]) && values[i] !== min + firstRow + i) return false;
    return true;
  });
}

/** Judged on the first block. */
function isWhole({ blocks }: Table, index: number): boolean {
  const cells = cellsOf(blocks[0], index);
  return cells.every((value) => !Number.isFinite(value) || Number.isInteger(value));
}

/** A year, or a time of day. */
function isTime({ name, min, max, format }: Column): boolean {
  if (format.kind === "clock") return true;
  const named = /(^|(?<!\bper) )(year|yr|jahr|année|annee|año|ano|anno)$|^(year|yr) |^年份?$/.test(wordsOf(name));
  return named && Number.isInteger(min) && Number.isInteger(max) && max < 3000;
}
