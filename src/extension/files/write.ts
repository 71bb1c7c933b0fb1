// Where Theta's output goes: into a new document, or a file that the user has agreed to.
import * as vscode from "vscode";
import { writeFileAtomically } from "../../engine/write-file";

/** A larger file is written through VS Code, which does not block but deletes a file just before it replaces it. */
const MOST_BLOCKING_BYTES = 16 * 2 ** 20;

export async function showNewDocument(content: string, language: string): Promise<void> {
  const document = await vscode.workspace.openTextDocument({ content, language });
  await vscode.window.showTextDocument(document, { viewColumn: vscode.ViewColumn.One, preview: false });
}

/** The dialog itself asks before it gives the name of a file that exists. */
export async function saveAs(
  content: Uint8Array,
  defaultUri: vscode.Uri | undefined,
  filters: Record<string, string[]>,
): Promise<vscode.Uri | undefined> {
  const uri = await vscode.window.showSaveDialog({ defaultUri, filters });
  if (uri) await writeFile(uri, content, { replace: true });
  return uri;
}

/** Writes the whole file or nothing. */
export async function writeFile(
  uri: vscode.Uri,
  content: Uint8Array,
  { replace }: { replace: boolean },
): Promise<void> {
  if (uri.scheme === "file" && content.length <= MOST_BLOCKING_BYTES)
    return writeFileAtomically(uri.fsPath, content, { replace });
  const draft = uri.with({ path: `${uri.path}.${crypto.randomUUID()}.tmp` });
  await vscode.workspace.fs.writeFile(draft, content);
  try {
    await vscode.workspace.fs.rename(draft, uri, { overwrite: replace });
  } catch (error) {
    await vscode.workspace.fs.delete(draft);
    throw error;
  }
}
