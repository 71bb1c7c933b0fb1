import * as vscode from "vscode";

/** Saving an untitled buffer closes it at once. A longer gap means that the two were not one action. */
const SAVE_TO_CLOSE_MS = 5000;
/** Enough to tell two tables apart, and too few to stall the extension host. */
const MOST_LINES_COMPARED = 10_000;

/**
 * Reports each untitled buffer that closes, with the file that it was saved as, if any.
 * No event of VS Code's links the two, so that file is the one just saved with the buffer's text.
 */
export function onDidCloseUntitled(listener: (uri: vscode.Uri, savedAs?: vscode.Uri) => void): vscode.Disposable {
  const saves = new WeakMap<vscode.TextDocument, { uri: vscode.Uri; time: number }>();
  return vscode.Disposable.from(
    vscode.workspace.onDidSaveTextDocument((saved) => {
      for (const document of vscode.workspace.textDocuments) {
        if (document.isUntitled && isCopy(saved, document)) saves.set(document, { uri: saved.uri, time: Date.now() });
      }
    }),
    vscode.workspace.onDidCloseTextDocument((document) => {
      // A change of language also fires this event, but closes nothing.
      if (!document.isUntitled || !document.isClosed) return;
      const save = saves.get(document);
      listener(document.uri, save && Date.now() - save.time < SAVE_TO_CLOSE_MS ? save.uri : undefined);
    }),
  );
}

/** Saving may trim blanks, and add or remove the last line break. */
function isCopy(saved: vscode.TextDocument, original: vscode.TextDocument): boolean {
  const textAt = (document: vscode.TextDocument, line: number): string =>
    line < document.lineCount ? document.lineAt(line).text.trimEnd() : "";
  const lineCount = Math.max(saved.lineCount, original.lineCount);
  const stride = Math.ceil(lineCount / MOST_LINES_COMPARED);
  for (let line = 0; line < lineCount; line += stride) {
    if (textAt(saved, line) !== textAt(original, line)) return false;
  }
  return true;
}
