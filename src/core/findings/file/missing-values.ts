import { sum } from "../../arrays";
import type { ColumnLoss } from "../../design/selection";
import { formatCount, formatList, quote } from "../../format";
import { rowsHolding } from "../../table/rows";
import { MISSING } from "../../table/table";
import { MOST_PLACES, type FileContext, type Problem, type Rule } from "../rule";

/** Losing more of the rows than this may change what the fit is about. */
const HEAVY_LOSS = 0.2;
const MOST_NAMED = 4;

export const missingValues: Rule<FileContext> = {
  code: "missing-values",
  explanation: {
    finds: "Blank cells, spellings such as `NA`, and spreadsheet errors in a column that the model uses.",
    matters: "Their rows are left out. If values are not missing at random, the rows that remain give a biased fit.",
    remedy: "Fill the cells in, or leave the column out to bring its rows back. If `NA` is a real value, respell it.",
  },
  check(context) {
    const losses = (context.selection?.losses ?? []).filter(({ missing }) => missing > 0);
    // A column that costs rows by itself has a fix of its own. The others are missing together, which is one cause.
    const alone = losses.filter(({ recoverable }) => recoverable > 0).sort((a, b) => b.recoverable - a.recoverable);
    const named = alone.slice(0, MOST_NAMED);
    const together = losses.filter((loss) => !named.includes(loss)).sort((a, b) => b.missing - a.missing);
    const groups = [...named.map((loss) => [loss]), together].filter(({ length }) => length > 0);
    const most = HEAVY_LOSS * context.table.rowCount;
    const lost = sum((context.selection?.leftOut ?? []).map(({ cause, count }) => (cause === "missing" ? count : 0)));
    return groups.map((group, i) => describe(context, group, group[0].missing > most || (i === 0 && lost > most)));
  },
};

function describe({ table, leaveOut }: FileContext, losses: ColumnLoss[], isHeavy: boolean): Problem {
  const [{ column, recoverable }] = losses;
  const columns = losses.map((loss) => table.columns[loss.column]);
  const names = formatList(columns.map(({ name }) => quote(name)));
  const spellings = [...new Set(columns.flatMap(({ missingSpellings }) => missingSpellings))];
  const written = spellings.length > 0 ? `written ${formatList(spellings.map(quote))}` : "blank";
  const count = sum(losses.map((loss) => loss.missing));
  const outcome = count === 1 ? "its row was" : "their rows were";
  const fixes = losses.length === 1 ? leaveOut(column) : [];
  const gain =
    fixes.length > 0 && recoverable > 0
      ? ` Leaving out ${names} would bring back ${formatCount(recoverable, "row")}.`
      : "";
  const each = Math.ceil(MOST_PLACES / losses.length);
  return {
    severity: isHeavy ? "warning" : "info",
    message: `${names} ${losses.length === 1 ? "has" : "have"} ${formatCount(count, "missing value")} (${written}), so ${outcome} left out.${gain}`,
    places: losses.slice(0, MOST_PLACES).flatMap((loss) =>
      rowsHolding(table, loss.column, MISSING, Math.min(each, loss.missing)).map((row) => ({
        row,
        column: loss.column,
      })),
    ),
    fixes,
  };
}
