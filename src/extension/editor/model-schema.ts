import * as vscode from "vscode";

/**
 * Model files have a language of their own, so that Theta starts for them and not for all JSON. VS Code's JSON support
 * checks them against the schema, but does not start for that language by itself.
 */
export function checkModelsAgainstSchema(): vscode.Disposable {
  const startIfModel = ({ languageId }: vscode.TextDocument): void => {
    if (languageId === "theta-model") void vscode.extensions.getExtension("vscode.json-language-features")?.activate();
  };
  vscode.workspace.textDocuments.forEach(startIfModel);
  return vscode.workspace.onDidOpenTextDocument(startIfModel);
}
