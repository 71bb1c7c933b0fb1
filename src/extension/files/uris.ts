import { posix } from "node:path";
import * as vscode from "vscode";
import { followPath, pathBetween } from "./paths";

/** As in the manifest's `when` clauses. A table goes by its name, since other extensions change its language. */
export const TABLE_EXTENSIONS = ["csv", "tsv", "tab", "psv", "txt", "dat", "data"];
export const MODEL_EXTENSION = ".theta.json";

export function isTable(uri: vscode.Uri): boolean {
  return uri.scheme === "untitled" || TABLE_EXTENSIONS.includes(posix.extname(uri.path).slice(1).toLowerCase());
}

export function isSame(a: vscode.Uri | undefined, b: vscode.Uri): boolean {
  return a?.toString() === b.toString();
}

export function nameOf(uri: vscode.Uri): string {
  return posix.basename(uri.path);
}

export function folderOf(uri: vscode.Uri): vscode.Uri {
  return vscode.Uri.joinPath(uri, "..");
}

/** The file beside a table that has its name and another ending. An untitled table has none. */
export function siblingOf(uri: vscode.Uri, ending: string): vscode.Uri | undefined {
  if (uri.scheme === "untitled") return undefined;
  return vscode.Uri.joinPath(folderOf(uri), posix.parse(uri.path).name + ending);
}

/** The path from one file's folder to another file; null when they are on different file systems. */
export function relativePath(from: vscode.Uri, to: vscode.Uri): string | null {
  if (from.scheme !== to.scheme || from.authority !== to.authority) return null;
  return pathBetween(folderOf(from).path, to.path);
}

/** The reverse of `relativePath`. */
export function resolvePath(from: vscode.Uri, path: string): vscode.Uri {
  return from.with({ path: followPath(folderOf(from).path, path) });
}

/** The file of a tab. Unlike a text editor, a tab exists for a file of any size. */
export function uriOf(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const input = tab?.input;
  if (input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom) return input.uri;
  return input instanceof vscode.TabInputTextDiff ? input.modified : undefined;
}

export function activeUri(): vscode.Uri | undefined {
  return uriOf(vscode.window.tabGroups.activeTabGroup.activeTab);
}

export function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

/** The file's document, if it is open. VS Code gives extensions none for a file over 50 MB. */
export function documentOf(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => isSame(document.uri, uri));
}

export async function statOf(uri: vscode.Uri): Promise<vscode.FileStat | undefined> {
  try {
    return await vscode.workspace.fs.stat(uri);
  } catch (error) {
    if (error instanceof vscode.FileSystemError && error.code === "FileNotFound") return undefined;
    throw error;
  }
}

/** The first editor group in which a document would not cover a webview, such as the panel. It may be a new one. */
export function columnForText(): vscode.ViewColumn {
  const groups = vscode.window.tabGroups.all.toSorted((a, b) => a.viewColumn - b.viewColumn);
  const free = groups.find(({ activeTab }) => !(activeTab?.input instanceof vscode.TabInputWebview));
  return free?.viewColumn ?? vscode.ViewColumn.Beside;
}
