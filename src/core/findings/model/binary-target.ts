import { Cells } from "../../design/cells";
import { levelName } from "../../design/levels";
import { quote } from "../../format";
import { SAMPLE_ROWS } from "../../assess/sample";
import { sampleOf } from "../../random";
import { targetPlace } from "../fixes";
import type { ModelContext, Problem, Rule } from "../rule";

/** In a shorter table, two values may be all that happened to occur. */
const LEAST_ROWS = 6;

export const binaryTarget: Rule<ModelContext> = {
  code: "binary-target",
  explanation: {
    finds: "A target with only two values, such as 0 and 1, or yes and no.",
    matters: "A line predicts values outside the two, and its errors cannot be Gaussian, so the intervals are rough.",
    remedy:
      "Read the predictions as approximate shares. To classify, use logistic regression, which Theta does not do.",
  },

  check({ model, table }: ModelContext): Problem[] {
    const { rows, formula, targetColumn } = model;
    const column = table.columns[targetColumn];
    const { min, max } = column;
    if (formula.target.kind !== "column" || rows.length < LEAST_ROWS || min === max) return [];
    const sample = sampleOf(rows, SAMPLE_ROWS);
    if (!new Cells(table, sample).column(targetColumn).every((value) => value === min || value === max)) return [];
    const message =
      `${quote(column.name)} is only ever ${quote(levelName(column, min))} or ${quote(levelName(column, max))}. A line can ` +
      "predict values beyond both; logistic regression is the usual model for such a target.";
    return [{ severity: "warning", message, places: targetPlace(model), fixes: [] }];
  },
};
