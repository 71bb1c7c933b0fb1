import { printExpression } from "../design/expression";
import type { LeftOut, Selection } from "../design/selection";
import { formatCount, formatList, quote } from "../format";
import type { Model } from "../pipeline/model";
import { rowText } from "../table/locate";
import type { Table } from "../table/table";
import type { RowAccount } from "./report";

export function accountForRows(model: Model): RowAccount {
  const { runner, table, selection, settings, exclusions } = model;
  return {
    read: table.rowCount,
    used: selection.rows.length,
    leftOut: selection.leftOut
      .filter(({ count }) => count > 0)
      .map(({ cause, column, count }) => ({
        cause,
        column: column === null ? null : table.columns[column].name,
        count,
      })),
    excluded: (settings.exclude ?? []).map(({ line, text = "" }, i) => {
      const row = exclusions[i];
      if (row === undefined) return { line, text, found: false };
      return { line: model.lineOf(row), text: rowText(runner, table, row), found: true };
    }),
  };
}

/** "in 3 rows `x` is missing and in 1 row …", commonest first; empty when every row is used. */
export function describeLeftOut(table: Table, { leftOut }: Selection): string {
  const entries = leftOut.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
  return formatList(entries.map((entry) => `in ${formatCount(entry.count, "row")} ${describeCause(table, entry)}`));
}

export function describeCause(table: Table, { cause, column, expression }: LeftOut): string {
  const name = column === null ? "" : quote(table.columns[column].name);
  switch (cause) {
    case "missing":
      return `${name} is missing`;
    case "not-a-number":
      return `${name} cannot be read`;
    case "ragged":
      return "the number of cells is wrong";
    case "out-of-domain":
      return expression ? `${quote(printExpression(expression))} is not defined` : `the weight ${name} is negative`;
    case "zero-weight":
      return `the weight ${name} is zero`;
    case "excluded":
      return "the settings exclude it";
  }
}
