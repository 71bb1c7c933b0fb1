import type { CellFormat } from "../../kernels/scan-rows";
import { readClock, readDate } from "./date-text";
import { readNumber, splitNumber } from "./number-text";
import { isMissingLevel, isMissingValue, truthOf } from "./spellings";
import { asLevel, trimCell } from "./split";
import { MISSING, UNREADABLE, type Column } from "./table";

/** What a column's cell would hold for text that the user types. */
export function parseCell(column: Column, typed: string): number {
  const text = asLevel(trimCell(typed));
  const { format, levels } = column;
  if (format.kind === "category" || format.kind === "text") {
    if (levels.includes(text)) return levels.indexOf(text);
    if (isMissingLevel(text)) return MISSING;
    if (column.type === "boolean") return booleanValue(text) ?? UNREADABLE;
    const alike = levels.filter((level) => level.toLowerCase() === text.toLowerCase());
    return alike.length === 1 ? levels.indexOf(alike[0]) : UNREADABLE;
  }
  // Nobody need type the column's unit, or its way of writing times.
  const bare = readNumber(text, {
    kind: "number",
    decimal: format.kind === "number" ? format.decimal : ".",
    grouped: true,
    unit: format.kind === "number" && splitNumber(text)?.unit ? format.unit : "",
    unitFirst: false,
  });
  return format.kind === "date" || Number.isNaN(bare) ? readValue(text, format) : bare;
}

/** The value of trimmed text in a column of numbers, dates or times, or else MISSING or UNREADABLE. */
export function readValue(text: string, format: CellFormat): number {
  if (isMissingValue(text)) return MISSING;
  let value = NaN;
  if (format.kind === "number") value = readNumber(text, format);
  else if (format.kind === "date") value = readDate(text, format.order);
  else if (format.kind === "clock") value = readClock(text);
  return Number.isNaN(value) ? UNREADABLE : value;
}

/** In a column known to be boolean, 0 and 1 count too. */
export function booleanValue(text: string): number | undefined {
  return text === "0" || text === "1" ? Number(text) : truthOf(text);
}

export type CellKind = "missing" | "value" | "amount" | "text";

/** What trimmed text looks like by itself. An `amount` is a number with a unit. */
export function kindOfCell(text: string): CellKind {
  const number = splitNumber(text);
  if (number) return number.unit === "" ? "value" : "amount";
  if (isMissingValue(text)) return "missing";

  const readings = [readDate(text, "dmy"), readDate(text, "mdy"), readClock(text)];
  return readings.every(Number.isNaN) ? "text" : "value";
}
