import { formatCount, formatList, quote } from "../../format";
import { rowsHolding } from "../../table/rows";
import { MISSING } from "../../table/table";
import { MOST_PLACES, type FileContext, type Problem, type Rule } from "../rule";
import { MOST_COLUMNS } from "./fixes";

/** Losing more of the rows than this to one column may change what the fit is about. */
const HEAVY_LOSS = 0.2;

export const missingValues: Rule<FileContext> = {
  code: "missing-values",
  explanation: {
    finds: "Blank cells, spellings such as `NA`, and spreadsheet errors in a column that the model uses.",
    matters: "Their rows are left out. If values are not missing at random, the rows that remain give a biased fit.",
    remedy: "Fill the cells in, or leave the column out to bring its rows back. If `NA` is a real value, respell it.",
  },
  check(context) {
    const missingIn = (column: number): number => context.table.columns[column].missingCount;
    const columns = (context.selection?.losses ?? []).filter((loss) => loss.missing > 0).map((loss) => loss.column);
    return columns
      .sort((a, b) => missingIn(b) - missingIn(a))
      .slice(0, MOST_COLUMNS)
      .map((column) => describe(context, column));
  },
};

function describe({ table, selection, leaveOut }: FileContext, column: number): Problem {
  const { name, missingCount, missingSpellings } = table.columns[column];
  const recoverable = selection?.losses.find((loss) => loss.column === column)?.recoverable ?? 0;
  const fixes = leaveOut(column);
  const written = missingSpellings.length > 0 ? `written ${formatList(missingSpellings.map(quote))}` : "blank";
  const outcome = missingCount === 1 ? "its row was" : "their rows were";
  const gain =
    fixes.length > 0 && recoverable > 0
      ? ` Leaving out ${quote(name)} would bring back ${formatCount(recoverable, "row")}.`
      : "";
  return {
    severity: missingCount > HEAVY_LOSS * table.rowCount ? "warning" : "info",
    message: `${quote(name)} has ${formatCount(missingCount, "missing value")} (${written}), so ${outcome} left out.${gain}`,
    places: rowsHolding(table, column, MISSING, Math.min(MOST_PLACES, missingCount)).map((row) => ({ row, column })),
    fixes,
  };
}
