import * as vscode from "vscode";
import { InputError } from "../../core/errors";
import { quote } from "../../core/format";
import { changeSettings } from "../../core/settings";
import type { Analysis } from "../analysis";
import { showFile } from "../editor/navigation";
import { withoutLinks } from "../escape";
import { MODEL_EXTENSION, nameOf, relativePath, siblingOf, statOf } from "../files/uris";
import { writeFile } from "../files/write";
import { inform } from "../notify";
import { withProgress } from "../progress";
import { requireModel } from "../result";

interface Destination {
  uri: vscode.Uri;
  replace: boolean;
}

/** Writes NAME.theta.json beside the table. It asks only when that file exists, or when the table has no name. */
export async function saveModel(analysis: Analysis): Promise<void> {
  requireModel(await analysis.settled());
  const destination = await chooseDestination(siblingOf(analysis.uri, MODEL_EXTENSION));
  if (!destination) return;
  const { uri, replace } = destination;

  const result = requireModel(await analysis.settled());
  const { validation } = result.settings;
  const validationPath = validation && relativePath(uri, vscode.Uri.parse(validation));
  if (validationPath === null)
    throw new InputError("The model cannot name its validation table. Save that table on the same file system first.");
  const extra = { settings: changeSettings(result.settings, { validation: validationPath }) };
  const query = { kind: "save", data: relativePath(uri, analysis.uri) } as const;
  const text = await withProgress(analysis, (onProgress) => analysis.ask(result, query, { extra, onProgress }));
  await writeFile(uri, Buffer.from(text), { replace });
  inform(`Saved ${quote(nameOf(uri))}.`, { Open: () => showFile(uri) });
}

async function chooseDestination(usual: vscode.Uri | undefined): Promise<Destination | undefined> {
  if (usual) {
    if (!(await statOf(usual))) return { uri: usual, replace: false };
    const question = withoutLinks(`${nameOf(usual)} already exists. Replace it?`);
    const choice = await vscode.window.showWarningMessage(question, { modal: true }, "Replace", "Save As…");
    if (choice !== "Save As…") return choice && { uri: usual, replace: true };
  }
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  const defaultUri = usual ?? (folder && vscode.Uri.joinPath(folder, `model${MODEL_EXTENSION}`));
  const uri = await vscode.window.showSaveDialog({ defaultUri, filters: { "Theta model": ["json"] } });
  return uri && { uri, replace: true };
}
