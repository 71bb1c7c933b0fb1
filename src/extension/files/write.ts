import * as vscode from "vscode";
import { writeFileInBackground } from "../../engine/write-file";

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
  // VS Code deletes a file just before it renames another to it, so it gets only what Node cannot reach.
  if (uri.scheme === "file") return writeFileInBackground(uri.fsPath, content, { replace });
  const draft = uri.with({ path: `${uri.path}.${crypto.randomUUID()}.tmp` });
  await vscode.workspace.fs.writeFile(draft, content);
  try {
    await vscode.workspace.fs.rename(draft, uri, { overwrite: replace });
  } catch (error) {
    await vscode.workspace.fs.delete(draft);
    throw error;
  }
}
