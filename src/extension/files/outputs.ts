// The untitled documents that Theta writes. One takes the focus, but the next command is still about its table.
import * as vscode from "vscode";
import { columnForText, documentOf } from "./uris";

const sources = new WeakMap<vscode.TextDocument, vscode.Uri>();

/** `source` is the fitted table that the content comes from. */
export async function showOutput(content: string, language: string, source: vscode.Uri): Promise<void> {
  const document = await vscode.workspace.openTextDocument({ content, language });
  sources.set(document, source);
  await vscode.window.showTextDocument(document, { viewColumn: columnForText(), preview: false });
}

/** The table that an output came from. Undefined for any other file. */
export function sourceOf(uri: vscode.Uri): vscode.Uri | undefined {
  const document = documentOf(uri);
  return document && sources.get(document);
}
