import { printExpression } from "../../design/expression";
import { formatCount, formatNumber, quote } from "../../format";
import { excludeRows } from "../fixes";
import { MOST_PLACES, type FitContext, type Problem, type Rule } from "../rule";
import { boundBesidePattern, influentialRows } from "./influential-row";
import { residualsAreTelling } from "./patterns";

export const outlier: Rule<FitContext> = {
  code: "outlier",
  explanation: {
    finds:
      "A row whose studentised residual is too large for chance, allowing for the number of rows: about 4 standard " +
      "deviations in a small file, and nearly 6 in a million rows.",
    matters:
      "It may be a slip of the keyboard or a case of another kind. Squared errors give it a large say in θ and in the typical error.",
    remedy: "Check the row. Correct it, or exclude it: the file stays as it is, and the exclusion stays in view.",
  },

  check(context: FitContext): Problem[] {
    if (!residualsAreTelling(context) || context.found.has("overfit")) return [];
    const { model, assessment } = context;
    const reported = new Set(influentialRows(context).map(({ row }) => row));
    const bound = boundBesidePattern(context);
    const rows = assessment.outliers.filter(
      ({ row, studentized }) => !reported.has(row) && Math.abs(studentized) > bound,
    );
    if (rows.length === 0) return [];

    const [{ actual, predicted, studentized }] = rows;
    const count = bound > 0 ? rows.length : Math.max(rows.length, assessment.residuals.outliers - reported.size);
    const distance = Number.isFinite(studentized)
      ? `${formatNumber(Math.abs(studentized), 2)} standard deviations off`
      : "while the others fit exactly";
    const message =
      `${quote(printExpression(model.formula.target))} is ${formatNumber(actual)} here, where the model expects ` +
      `${formatNumber(predicted)}: ${distance}.${count > 1 ? ` ${formatCount(count, "row")} are further out than chance allows.` : ""}`;
    const shown = rows.slice(0, MOST_PLACES).map(({ row }) => row);
    const places = shown.map((row) => ({ row, column: model.targetColumn }));
    return [{ severity: "warning", message, places, fixes: [excludeRows(model, shown)] }];
  },
};
