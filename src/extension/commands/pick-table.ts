import * as vscode from "vscode";
import { withoutIcons } from "../escape";
import { sourceOf } from "../files/outputs";
import { allTabs, folderOf, isSame, isTable, nameOf, TABLE_EXTENSIONS, uriOf } from "../files/uris";

const MOST_NEIGHBOURS = 200;

/** Asks for a second table: one that is open, one beside the fitted table, or any other. */
export async function pickTable(fitted: vscode.Uri, title: string): Promise<vscode.Uri | undefined> {
  const open = allTabs()
    .flatMap((tab) => uriOf(tab) ?? [])
    .filter((uri) => !sourceOf(uri));
  const candidates = [...open, ...(await neighboursOf(fitted))].filter((uri) => isTable(uri) && !isSame(uri, fitted));
  const distinct = new Map(candidates.map((uri) => [uri.toString(), uri]));
  const items: (vscode.QuickPickItem & { uri?: vscode.Uri })[] = [...distinct.values()].map((uri) => {
    const path = vscode.workspace.asRelativePath(uri);
    return { label: withoutIcons(nameOf(uri)), description: path === nameOf(uri) ? "" : withoutIcons(path), uri };
  });
  items.push({ label: "$(folder-opened) Browse…", alwaysShow: true });

  const choice = await vscode.window.showQuickPick(items, { title });
  if (!choice) return undefined;
  if (choice.uri) return choice.uri;
  const defaultUri = fitted.scheme === "untitled" ? undefined : folderOf(fitted);
  const filters = { Tables: TABLE_EXTENSIONS, "All files": ["*"] };
  return (await vscode.window.showOpenDialog({ title, defaultUri, filters }))?.[0];
}

async function neighboursOf(uri: vscode.Uri): Promise<vscode.Uri[]> {
  if (uri.scheme === "untitled") return [];
  const folder = folderOf(uri);
  // Some virtual file systems cannot list a folder.
  const entries = await vscode.workspace.fs.readDirectory(folder).then(undefined, () => []);
  const files = entries.filter(([, type]) => type & vscode.FileType.File);
  return files
    .map(([name]) => vscode.Uri.joinPath(folder, name))
    .filter(isTable)
    .slice(0, MOST_NEIGHBOURS);
}
