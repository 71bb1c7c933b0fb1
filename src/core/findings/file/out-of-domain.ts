import { editFormula } from "../../design/edit";
import { isLogarithm } from "../../design/expression";
import { formatCount, quote } from "../../format";
import { describeCause } from "../../report/rows";
import { cellText } from "../../table/locate";
import type { Fix } from "../finding";
import type { FileContext, Problem, Rule } from "../rule";

export const outOfDomain: Rule<FileContext> = {
  code: "out-of-domain",
  explanation: {
    finds:
      "Rows where a term has no value: the log of zero, the root of a negative number, a division by zero, or a " +
      "negative weight.",
    matters: "Those rows are left out. They are seldom a random few, so the fit may not speak for them.",
    remedy: "Use the column as it is, or shift it, as in `log(x + 1)`.",
  },

  check({ runner, table, selection, formula, leaveOut }: FileContext): Problem[] {
    return (selection?.leftOut ?? []).flatMap((entry) => {
      const { cause, column, expression, count, rows } = entry;
      if (cause !== "out-of-domain" || column === null || count === 0) return [];
      const { name } = table.columns[column];
      const example = `${quote(name)} is ${quote(cellText(runner, table, rows[0], column))}`;
      const fixes: Fix[] = leaveOut(column);
      if (formula && expression && isLogarithm(expression)) {
        const change = { formula: editFormula(formula, { kind: "log", column: name, on: false }) };
        fixes.unshift({ title: `Use ${quote(name)} without the log`, safe: false, change });
      }
      return {
        severity: "warning",
        message:
          `${describeCause(table, entry)} here, where ${example}, so ${formatCount(count, "row was", "rows were")} left out.`.replace(
            /^the/,
            "The",
          ),
        places: rows.map((row) => ({ row, column })),
        fixes,
      };
    });
  },
};
