import { parseFormula } from "../../core/design/formula";
import { DOT } from "../../core/design/print";
import { attempt, InputError } from "../../core/errors";
import type { ColumnChoice } from "../../core/report/report";

/** Whether a formula parses, and names only these columns. With none to go by, any name will do. */
export function isEditable(formula: string, columns: ColumnChoice[]): boolean {
  const known = new Set(columns.map(({ name }) => name));
  const named: string[] = [];
  const parsed = attempt(() =>
    parseFormula(formula, {
      column(name) {
        named.push(name);
        return { kind: "column", name };
      },
      dot: () => [DOT],
    }),
  );
  return !(parsed instanceof InputError) && (known.size === 0 || named.every((name) => known.has(name)));
}
