import { editFormula } from "../../design/edit";
import { formatCount, formatList, quote } from "../../format";
import { requireColumn } from "../../table/names";
import type { Fix } from "../finding";
import { MOST_PLACES, type ModelContext, type Problem, type Rule } from "../rule";

export const ignoredColumn: Rule<ModelContext> = {
  code: "ignored-column",
  explanation: {
    finds:
      "A column that `.` leaves out: a row id, free text, a constant or a mostly empty column. An id is named like one, " +
      "or is a first column that counts the rows; the only feature is never one.",
    matters: "Such a column explains nothing, or lets the model memorise the rows, or would cost most of the rows.",
    remedy: "Nothing, as a rule. To use the column all the same, name it in the formula.",
  },

  check(context: ModelContext): Problem[] {
    const { table, model } = context;
    const oneLevel = model.design.basis.categories
      .filter(({ levels }) => levels.length === 1)
      .map(({ column }) => ({
        column: requireColumn(table, column),
        reason: "has the same value in every row in use",
      }));
    const ignored = [...model.formula.ignored, ...oneLevel];
    const names = ignored.map(({ column }) => quote(table.columns[column].name));
    if (ignored.length > MOST_PLACES) {
      const reasons = ignored.map(({ reason }, i) => `${names[i]} ${reason}`);
      const message = `${formatCount(ignored.length, "column")} are not used: ${formatList(reasons)}.`;
      return [{ severity: "info", message, places: ignored.map(({ column }) => ({ column })), fixes: [] }];
    }
    return ignored.map(({ column, reason }, i) => ({
      severity: "info",
      message: `${names[i]} is not used: it ${reason}.`,
      places: [{ column }],
      fixes: useAnyway(context, column),
    }));
  },
};

function useAnyway({ table, model }: ModelContext, column: number): Fix[] {
  const { name, type, min, max } = table.columns[column];
  if (type !== "number" || !(min < max)) return [];
  const formula = editFormula(model.formula.text, { kind: "add", column: name });
  return [{ title: `Use ${quote(name)} as a feature`, safe: false, change: { formula } }];
}
