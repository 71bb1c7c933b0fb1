import * as vscode from "vscode";
import { formatRSquared } from "../../core/format";
import { withoutIcons } from "../escape";
import type { FittedFiles } from "../fitted-files";
import { findingsOf, type Result } from "../result";

/** Sums up the active file's fit in the status bar, and tells the menus whether there is one. */
export function showStatus(files: FittedFiles): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("theta.fit", vscode.StatusBarAlignment.Right, 100);
  item.name = "Theta";
  item.command = "theta.fit";
  let isFitted = false;

  const update = (): void => {
    const analysis = files.active?.analysis;
    if (isFitted !== (analysis !== undefined)) {
      isFitted = !isFitted;
      void vscode.commands.executeCommand("setContext", "theta.isFitted", isFitted);
    }
    if (!analysis) return item.hide();
    const [text, tooltip] = summarise(analysis.current);
    item.text = text;
    item.tooltip = withoutIcons(tooltip);
    item.accessibilityInformation = { label: `Theta: ${tooltip}` };
    item.show();
  };
  const { onDidChangeTabs, onDidChangeTabGroups } = vscode.window.tabGroups;
  return vscode.Disposable.from(item, files.onDidChange(update), onDidChangeTabs(update), onDidChangeTabGroups(update));
}

function summarise(result: Result | undefined): [text: string, tooltip: string] {
  if (!result) return ["$(sync~spin) θ Fitting", "Fitting…"];
  if ("failure" in result.fit) return ["$(error) θ No model", result.fit.failure.message];
  const { descent, solver, rSquared, verdict } = result.fit.report;
  if (solver !== "normal" && descent.status === "diverged") return ["$(error) θ Diverged", verdict];
  const warnings = findingsOf(result).filter(({ severity }) => severity !== "info").length;
  return [`θ R² ${formatRSquared(rSquared)}${warnings > 0 ? ` $(warning) ${warnings}` : ""}`, verdict];
}
