import * as vscode from "vscode";
import { formatRSquared } from "../../core/format";
import type { Analysis } from "../analysis";
import { withoutIcons } from "../escape";
import type { FittedFiles } from "../fitted-files";
import { findingsOf, type Result } from "../result";

/** As in the panel, a refit is announced only after this long, so that a quick one does not flicker. */
const PATIENCE_MS = 250;

/** Sums up the active file's fit in the status bar, and tells the menus whether there is one. */
export function showStatus(files: FittedFiles): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("theta.fit", vscode.StatusBarAlignment.Right, 100);
  item.name = "Theta";
  item.command = "theta.fit";
  let isFitted = false;
  let shown: Analysis | undefined;
  let patience: NodeJS.Timeout | undefined;

  const show = (result: Result | undefined): void => {
    const [text, tooltip] = summarise(result);
    item.text = text;
    item.tooltip = withoutIcons(tooltip);
    item.accessibilityInformation = { label: `Theta: ${tooltip}` };
    item.show();
  };
  const update = (): void => {
    const analysis = files.active?.analysis;
    if (isFitted !== (analysis !== undefined)) {
      isFitted = !isFitted;
      void vscode.commands.executeCommand("setContext", "theta.isFitted", isFitted);
    }
    if (analysis && analysis === shown && !analysis.current) {
      patience ??= setTimeout(show, PATIENCE_MS, undefined);
      return;
    }
    clearTimeout(patience);
    patience = undefined;
    shown = analysis;
    if (analysis) show(analysis.current);
    else item.hide();
  };
  const { onDidChangeTabs, onDidChangeTabGroups } = vscode.window.tabGroups;
  return vscode.Disposable.from(
    { dispose: () => clearTimeout(patience) },
    item,
    files.onDidChange(update),
    onDidChangeTabs(update),
    onDidChangeTabGroups(update),
  );
}

function summarise(result: Result | undefined): [text: string, tooltip: string] {
  if (!result) return ["$(sync~spin) θ Fitting", "Fitting…"];
  if ("failure" in result.fit) return ["$(error) θ No model", result.fit.failure.message];
  const { descent, solver, rSquared, verdict } = result.fit.report;
  if (solver !== "normal" && descent.status === "diverged") return ["$(error) θ Diverged", verdict];
  const warnings = findingsOf(result).filter(({ severity }) => severity !== "info").length;
  return [`θ R² ${formatRSquared(rSquared)}${warnings > 0 ? ` $(warning) ${warnings}` : ""}`, verdict];
}
