import * as vscode from "vscode";
import { editFormula } from "../../core/design/edit";
import { writeName } from "../../core/design/syntax";
import { InputError } from "../../core/errors";
import { canBeFeature, canBeTarget } from "../../core/report/outcome";
import type { ColumnChoice } from "../../core/report/report";
import type { Analysis } from "../analysis";
import { withoutIcons } from "../escape";

type ColumnItem = vscode.QuickPickItem & { column: ColumnChoice };

/** Asks for the target, then the features. The columns that stay keep their powers and transforms. */
export async function chooseColumns(analysis: Analysis): Promise<void> {
  const { fit } = await analysis.settled();
  const targets = fit.columns.filter(canBeTarget);
  if (targets.length === 0) throw new InputError("failure" in fit ? fit.failure.message : "No column holds numbers.");

  const currentFirst = targets.toSorted((a, b) => Number(b.role === "target") - Number(a.role === "target"));
  const target = await vscode.window.showQuickPick(currentFirst.map(itemOf), {
    title: "Choose Target and Features (1/2)",
    placeHolder: "The column to predict",
  });
  if (!target) return;
  const candidates = fit.columns.filter((column) => canBeFeature(column) && column !== target.column);
  const features = await vscode.window.showQuickPick(candidates.map(itemOf), {
    title: "Choose Target and Features (2/2)",
    placeHolder: "The columns to predict it from",
    canPickMany: true,
  });
  if (!features) return;

  const { name, role } = target.column;
  let formula = analysis.editableFormula || `${writeName(name)} ~ 1`;
  if (role !== "target") formula = editFormula(formula, { kind: "target", column: name });
  formula = editFormula(formula, { kind: "features", columns: features.map(({ column }) => column.name) });
  analysis.change({ formula });
}

function itemOf(column: ColumnChoice): ColumnItem {
  const description = column.role === "target" ? `${column.type}, the target now` : column.type;
  return { label: withoutIcons(column.name), description, picked: column.role === "feature", column };
}
