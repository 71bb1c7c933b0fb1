import * as vscode from "vscode";
import type { Location } from "../../core/findings/finding";
import type { Analysis } from "../analysis";
import { openInEncoding } from "../files/encodings";
import { MOST_DOCUMENT_BYTES } from "../files/read-table";
import { allTabs, columnForText, documentOf, isSame, statOf, uriOf } from "../files/uris";

export function rangeOf({ line, column, endLine, endColumn }: Location): vscode.Range {
  return new vscode.Range(line - 1, column - 1, endLine - 1, endColumn - 1);
}

/** Shows a file in the group that has it already, and selects a place. Works on a file of any size. */
export async function showFile(uri: vscode.Uri, location?: Location): Promise<void> {
  const tabs = allTabs().filter((tab) => isSame(uriOf(tab), uri));
  const tab = tabs.find(({ isActive }) => isActive) ?? tabs.at(0);
  const options: vscode.TextDocumentShowOptions = {
    viewColumn: tab?.group.viewColumn ?? columnForText(),
    selection: location && rangeOf(location),
    preview: false,
  };
  await vscode.commands.executeCommand("vscode.open", uri, options);
}

/** Shows a place in a fitted table, decoded as it was for the fit. */
export async function showPlace({ uri, settings }: Analysis, location: Location): Promise<void> {
  if (settings.encoding && !documentOf(uri)) {
    const stat = await statOf(uri);
    if (stat && stat.size <= MOST_DOCUMENT_BYTES) await openInEncoding(uri, settings.encoding);
  }
  await showFile(uri, location);
}
