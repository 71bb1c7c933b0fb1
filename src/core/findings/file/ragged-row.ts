import { formatCount } from "../../format";
import { recordOf, rowsHolding } from "../../table/rows";
import { RAGGED } from "../../table/table";
import { MOST_PLACES, type FileContext, type Problem, type Rule } from "../rule";

export const raggedRow: Rule<FileContext> = {
  code: "ragged-row",
  explanation: {
    finds: "A row with more or fewer cells than the table has columns, or a header that does not match the rows.",
    matters: "Nothing shows which cell belongs to which column, so the row is left out.",
    remedy: "Add the missing separator, or put quotes around a cell that holds one.",
  },
  check: (context) => [...raggedHeader(context), ...raggedRows(context)],
};

function raggedHeader({ table: { header, delimiter } }: FileContext): Problem[] {
  if (header?.doubt !== "short" && header?.doubt !== "long") return [];
  const message =
    `The header has ${header.doubt === "short" ? "fewer" : "more"} names than most rows have cells. ` +
    "They were matched from the left; check that each name is over its own column." +
    (header.doubt === "short" && delimiter === "," ? " A number with a comma in it needs quotes." : "");
  return [{ severity: "warning", message, places: [{ line: header.line }], fixes: [] }];
}

function raggedRows({ runner, table }: FileContext): Problem[] {
  const count = table.raggedCount;
  if (count === 0) return [];
  const records = rowsHolding(table, 0, RAGGED, Math.min(count, MOST_PLACES)).map((row) =>
    recordOf(runner, table, row),
  );
  const { width, text } = records[0];
  const others = count > 1 ? ` So ${count > 2 ? "were" : "was"} ${formatCount(count - 1, "other ragged row")}.` : "";
  const hint = width > table.columns.length ? ` ${causeOfExtraCells(text)}` : "";
  return [
    {
      severity: "warning",
      message: `This row has ${formatCount(width, "cell")} for ${formatCount(table.columns.length, "column")}, so it was left out.${others}${hint}`,
      places: records.map(({ line, endLine }) => ({ line, endLine })),
      fixes: [],
    },
  ];
}

function causeOfExtraCells(row: string): string {
  if (row.includes('\\"')) return 'A quote inside a cell must be written "", not \\".';
  if (/(^|[,;\t|])'.*'($|[,;\t|])/.test(row))
    return "A cell that holds the separator needs double quotes, not single ones.";
  return "A cell that holds the separator needs quotes.";
}
