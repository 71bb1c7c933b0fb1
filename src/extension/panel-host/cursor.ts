import * as vscode from "vscode";
import type { ToPanel } from "../../core/report/protocol";
import type { Analysis } from "../analysis";
import { inspect } from "../editor/inspect";
import { isSame } from "../files/uris";

/** Tells the panel which row the cursor is on, whenever it moves and after each fit. */
export function followCursor(analysis: Analysis, post: (message: ToPanel) => void): vscode.Disposable {
  let wanted = new AbortController();

  const update = async (editor: vscode.TextEditor | undefined): Promise<void> => {
    if (!editor || !isSame(editor.document.uri, analysis.uri) || !analysis.current) return;
    wanted.abort();
    wanted = new AbortController();
    const { signal } = wanted;
    const found = await inspect(analysis, editor.selection.active, signal);
    if (signal.aborted) return;
    post({ type: "cursor", point: found?.kind === "row" ? found.point : null });
  };
  return vscode.Disposable.from(
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => update(textEditor)),
    analysis.onDidChange(() => {
      wanted.abort();
      return update(vscode.window.visibleTextEditors.find(({ document }) => isSame(document.uri, analysis.uri)));
    }),
    { dispose: () => wanted.abort() },
  );
}
