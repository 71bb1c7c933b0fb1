import * as vscode from "vscode";
import { quote } from "../../core/format";
import { parseSavedModel } from "../../core/model/saved-model";
import { changeSettings, type Settings } from "../../core/settings";
import { activeUri, allTabs, folderOf, MODEL_EXTENSION, statOf, uriOf } from "../files/uris";
import type { FittedFiles } from "../fitted-files";
import { inform } from "../notify";
import { PANEL_TYPE } from "../panel-host/page";
import { pickTable } from "./pick-table";

/** Brings a saved model's analysis back: its table, fitted with its settings. The model file is only read. */
export async function openModel(files: FittedFiles, uri: vscode.Uri): Promise<void> {
  const model = parseSavedModel((await vscode.workspace.openTextDocument(uri)).getText());
  const resolve = (path: string): vscode.Uri => vscode.Uri.joinPath(folderOf(uri), path);
  const { validation } = model.settings;
  const settings = changeSettings(model.settings, { validation: validation && resolve(validation).toString() });

  if (model.data !== null && (await statOf(resolve(model.data)))) return fitWith(files, resolve(model.data), settings);
  const problem = model.data === null ? "This model names no table." : `The table ${quote(model.data)} has gone.`;
  inform(`${problem} Choose one to fit with the model's settings.`, {
    async "Choose Table…"() {
      const table = await pickTable(uri, "Choose the Table to Fit");
      if (table) await fitWith(files, table, settings);
    },
  });
}

/** Opens each model file that the user opens as text. */
export function openModelsOnSight(): vscode.Disposable {
  const openIfModel = (uri: vscode.Uri | undefined): void => {
    if (uri?.path.endsWith(MODEL_EXTENSION)) void vscode.commands.executeCommand("theta.openModel", uri);
  };
  // Opening the model may be what activated the extension. After a reload, though, the panel has newer settings.
  const isPanel = ({ input }: vscode.Tab): boolean =>
    input instanceof vscode.TabInputWebview && input.viewType.endsWith(PANEL_TYPE);
  if (!allTabs().some(isPanel)) openIfModel(activeUri());

  return vscode.window.tabGroups.onDidChangeTabs(({ opened }) => {
    for (const tab of opened) if (tab.input instanceof vscode.TabInputText) openIfModel(uriOf(tab));
  });
}

async function fitWith(files: FittedFiles, table: vscode.Uri, settings: Settings): Promise<void> {
  const { analysis } = files.open(table);
  analysis.replaceSettings(settings);
  await analysis.settled();
}
