import * as vscode from "vscode";
import type { Outcome } from "../core/report/report";
import type { SettingsChange } from "../core/settings";
import { registerCommands } from "./commands/register";
import { openModelsOnSight } from "./commands/open-model";
import { provideExplanations } from "./editor/explanations";
import { checkModelsAgainstSchema } from "./editor/model-schema";
import { showStatus } from "./editor/status-bar";
import { FittedFiles } from "./fitted-files";
import { closeLog } from "./log";
import { PANEL_TYPE } from "./panel-host/page";

/** What other extensions, and the tests, can call. */
export interface ThetaApi {
  /** Fits a table as Fit Regression does, after any change to its settings. Resolves with the next current outcome. */
  fit(uri: vscode.Uri, change?: SettingsChange): Promise<Outcome>;
}

export function activate(context: vscode.ExtensionContext): ThetaApi {
  const files = new FittedFiles(context);
  context.subscriptions.push(
    files,
    { dispose: closeLog },
    registerCommands(files, context),
    provideExplanations(context.extensionUri),
    showStatus(files),
    openModelsOnSight(files),
    checkModelsAgainstSchema(),
    vscode.window.registerWebviewPanelSerializer(PANEL_TYPE, {
      deserializeWebviewPanel: async (view, state) => files.restore(view, state),
    }),
  );
  return {
    async fit(uri: vscode.Uri, change?: SettingsChange): Promise<Outcome> {
      const { analysis } = files.open(uri);
      if (change) analysis.change(change);
      return (await analysis.settled()).fit;
    },
  };
}
