import { formatCount } from "../../format";
import { recordOf } from "../../table/rows";
import { MOST_PLACES, type FileContext, type Rule } from "../rule";
import { MOST_EDITS, rewriteCells } from "./fixes";

export const unclosedQuote: Rule<FileContext> = {
  code: "unclosed-quote",
  explanation: {
    finds: "A cell that opens with a quote which is never closed, or is closed only by a stray quote rows later.",
    matters: "Most tools read everything after it as one cell, and lose those rows without a word.",
    remedy: "Close the quote or remove it.",
  },
  check(context) {
    const { runner, table } = context;
    const quotes = table.openQuotes;
    if (quotes.length === 0) return [];
    const [first] = quotes;
    const { line, endLine } = recordOf(runner, table, first.row);
    const effect = first.swallows
      ? `is not closed until line ${endLine}, so ${formatCount(endLine - line + 1, "line")} that look like rows were read as one.`
      : "is never closed, so it was read as part of the cell's text.";
    const others = quotes.length > 1 ? ` There are ${formatCount(quotes.length, "such quote")} in all.` : "";
    const cells = quotes.slice(0, MOST_EDITS + 1).map(({ row, column, swallows }) => {
      const raw = recordOf(runner, table, row).raw(column);
      return { row, column, written: raw.slice(1, swallows ? -1 : undefined) };
    });
    return [
      {
        severity: "warning",
        message: `The quote that opens this cell ${effect}${others}`,
        places: quotes.slice(0, MOST_PLACES).map(({ row, column }) => ({ row, column })),
        fixes: rewriteCells(
          context,
          quotes.length > 1 || first.swallows ? "Remove the quotes" : "Remove the quote",
          cells,
        ),
      },
    ];
  },
};
