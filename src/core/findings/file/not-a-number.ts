import { formatCount, formatList, quote } from "../../format";
import { cellText } from "../../table/locate";
import { splitNumber } from "../../table/number-text";
import { readValue } from "../../table/parse-cell";
import { rowsHolding } from "../../table/rows";
import { isUnit } from "../../table/spellings";
import { UNREADABLE, type Column } from "../../table/table";
import { MOST_PLACES, type FileContext, type Problem, type Rule } from "../rule";
import { asCell, MOST_COLUMNS, MOST_EDITS, readColumnAs, rewriteCells, treatAsMissing } from "./fixes";

export const notANumber: Rule<FileContext> = {
  code: "not-a-number",
  explanation: {
    finds: "A cell that cannot be read in a column of numbers or dates, such as `4o`, or `3 lb` among kilograms.",
    matters: "Its row is left out. Other tools turn the whole column into categories and fit a term for each value.",
    remedy: "Correct the cell, treat its text as missing, or read the column as categories.",
  },
  check: (context) =>
    context.columnsInUse
      .filter((column) => context.table.columns[column].unreadableCount > 0)
      .slice(0, MOST_COLUMNS)
      .map((column) => describe(context, column)),
};

function describe(context: FileContext, index: number): Problem {
  const { runner, table } = context;
  const column = table.columns[index];
  const count = column.unreadableCount;
  const rows = rowsHolding(table, index, UNREADABLE, count <= MOST_EDITS ? count : MOST_PLACES);
  const texts = rows.map((row) => cellText(runner, table, row, index));
  const spellings = [...new Set(texts)];
  const isAll = rows.length === count;

  const expected = column.type === "date" ? "a date" : column.type === "boolean" ? "true or false" : "a number";
  const subject =
    count === 1
      ? `${quote(texts[0])} in ${quote(column.name)} is not ${expected}, so its row was left out.`
      : `${formatCount(count, "cell")} in ${quote(column.name)} cannot be read as ${expected}, so their rows were left out: ${formatList(spellings.slice(0, 3).map(quote))}.`;
  const repairs = texts.map((text) => repair(text, column));
  const title = count === 1 ? `Change to ${quote(repairs[0] ?? "")}` : `Correct ${formatCount(count, "cell")}`;
  const cells = rows.map((row, at) => ({ row, column: index, written: asCell(context, repairs[at] ?? "") }));
  return {
    severity: "warning",
    message: subject + mixedUnits(column, spellings),
    places: rows.slice(0, MOST_PLACES).map((row) => ({ row, column: index })),
    fixes: [
      ...(isAll && !repairs.includes(undefined) ? rewriteCells(context, title, cells) : []),
      ...(isAll && spellings.length <= 3 ? [treatAsMissing(context, spellings)] : []),
      readColumnAs(context, index, "category", `Read ${quote(column.name)} as categories`),
    ],
  };
}

function mixedUnits({ format }: Column, spellings: string[]): string {
  if (format.kind !== "number") return "";
  const units = spellings.map((text) => splitNumber(text)?.unit);
  const other = units.find(
    (unit) => unit !== undefined && unit !== format.unit && (format.unit !== "" || isUnit(unit)),
  );
  if (other === undefined) return "";
  const name = (unit: string): string => (unit === "" ? "no unit" : quote(unit));
  return ` The column mixes units: ${name(format.unit)} and ${name(other)}.`;
}

/** The likely slip undone: a letter O for a zero, or the other decimal mark. */
function repair(text: string, { format }: Column): string | undefined {
  if (format.kind !== "number" || !/^-?[\d.,oO]+$/.test(text) || !/\d/.test(text)) return undefined;
  const repaired = text.replace(/o/gi, "0").replace(/[.,]+/, format.decimal);
  return Number.isFinite(readValue(repaired, format)) ? repaired : undefined;
}
