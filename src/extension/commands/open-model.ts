import * as vscode from "vscode";
import { quote } from "../../core/format";
import { parseSavedModel } from "../../core/model/saved-model";
import { changeSettings, type Settings } from "../../core/settings";
import { activeUri, allTabs, MODEL_EXTENSION, nameOf, resolvePath, statOf, uriOf } from "../files/uris";
import type { FittedFiles } from "../fitted-files";
import { inform, reportingErrors } from "../notify";
import { PANEL_TYPE } from "../panel-host/page";
import { keepsAll } from "../state/file-settings";
import { pickTable } from "./pick-table";

/** Brings a saved model's analysis back: its table, fitted with its settings. The model file is only read. */
export async function openModel(files: FittedFiles, uri: vscode.Uri, { onSight = false } = {}): Promise<void> {
  const model = parseSavedModel((await vscode.workspace.openTextDocument(uri)).getText());
  const { validation } = model.settings;
  const settings = changeSettings(model.settings, {
    validation: validation && resolvePath(uri, validation).toString(),
  });

  const table = model.data === null ? undefined : resolvePath(uri, model.data);
  if (!table || !(await statOf(table))) {
    const problem = model.data === null ? "This model names no table." : `The table ${quote(model.data)} has gone.`;
    return inform(`${problem} Choose one to fit with the model's settings.`, {
      async "Choose Table…"() {
        const chosen = await pickTable(uri, "Choose the Table to Fit");
        if (chosen) await fitWith(files, chosen, settings);
      },
    });
  }
  // To look at a file is not to ask for anything to be replaced.
  if (onSight && !keepsAll(settings, ownSettings(files, table))) {
    return inform(`${quote(nameOf(table))} has other settings than ${quote(nameOf(uri))}.`, {
      "Use the Model's Settings": () => fitWith(files, table, settings),
    });
  }
  await fitWith(files, table, settings);
}

/** Opens each model file that the user opens as text. */
export function openModelsOnSight(files: FittedFiles): vscode.Disposable {
  const openIfModel = (uri: vscode.Uri | undefined): void => {
    if (uri?.path.endsWith(MODEL_EXTENSION)) void reportingErrors(() => openModel(files, uri, { onSight: true }));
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

/** The formula is spelt as in a model where a fit has shown that spelling. */
function ownSettings(files: FittedFiles, table: vscode.Uri): Settings {
  const settings = files.rememberedSettings(table) ?? {};
  const analysis = files.get(table)?.analysis;
  return settings.formula && analysis ? { ...settings, formula: analysis.formula } : settings;
}
