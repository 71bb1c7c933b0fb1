import * as vscode from "vscode";
import { explain } from "../editor/explanations";
import { showFile } from "../editor/navigation";
import { sourceOf } from "../files/outputs";
import { activeUri, isSame, isTable } from "../files/uris";
import type { FittedFile, FittedFiles } from "../fitted-files";
import { log } from "../log";
import { inform, reportingErrors } from "../notify";
import { applyFix, type FixPlace } from "./apply-fix";
import { chooseColumns } from "./choose-columns";
import { chooseValidation } from "./choose-validation";
import { exportModel } from "./export";
import { openModel } from "./open-model";
import { openSample } from "./open-sample";
import { predictFile } from "./predict-file";
import { saveModel } from "./save-model";

type FileCommand = (file: FittedFile) => unknown;

/** These fit their table first, if that has not been done. */
const TABLE_COMMANDS: Record<string, FileCommand> = {
  fit: ({ analysis }) => analysis.settled(),
  chooseColumns: ({ analysis }) => chooseColumns(analysis),
  runGradientDescent({ analysis, panel }) {
    const { solver = "auto" } = analysis.settings;
    if (solver === "auto" || solver === "normal") analysis.change({ solver: "batch" });
    panel.show("descent");
  },
  solveNormalEquation({ analysis, panel }) {
    analysis.change({ solver: "normal" });
    panel.show("overview");
  },
  compareLearningRates: ({ panel }) => panel.show("descent", true),
  tune: ({ panel }) => panel.show("tune"),
  predict: ({ panel }) => panel.show("predict"),
  predictFile: ({ analysis }) => predictFile(analysis),
  chooseValidation: ({ analysis }) => chooseValidation(analysis),
  saveModel: ({ analysis }) => saveModel(analysis),
  export: ({ analysis }) => exportModel(analysis),
};

/** These do nothing to a table that has not been fitted. */
const RESULT_COMMANDS: Record<string, FileCommand> = {
  undo: ({ analysis }) => analysis.undo(),
  reset: ({ analysis }) => analysis.replaceSettings(undefined),
  cancel: ({ analysis }) => analysis.cancel(),
  clear: ({ panel }) => panel.close(),
};

export function registerCommands(files: FittedFiles, context: vscode.ExtensionContext): vscode.Disposable {
  const tableCommands = Object.entries(TABLE_COMMANDS).map(([name, run]) =>
    register(name, async (target: unknown) => {
      const file = await fitTable(files, target);
      if (file) await run(file);
    }),
  );
  const resultCommands = Object.entries(RESULT_COMMANDS).map(([name, run]) =>
    register(name, (target: unknown) => {
      const file = target instanceof vscode.Uri ? files.get(target) : files.active;
      return file && run(file);
    }),
  );

  return vscode.Disposable.from(
    ...tableCommands,
    ...resultCommands,
    register("applyFix", (uri: vscode.Uri, place: FixPlace) => {
      const file = files.get(uri);
      return file && applyFix(file.analysis, place);
    }),
    register("openModel", (uri: vscode.Uri | undefined = activeUri()) => uri && openModel(files, uri)),
    register("openSample", (name?: string) => openSample(files, context, name)),
    register("explain", explain),
    register("showLog", () => log().show()),
  );
}

function register<Args extends unknown[]>(name: string, run: (...args: Args) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(`theta.${name}`, (...args: Args) => reportingErrors(() => run(...args)));
}

/** A menu passes its file. Otherwise the table is the one that the active tab is about, or the last one fitted. */
async function fitTable(files: FittedFiles, target: unknown): Promise<FittedFile | undefined> {
  const active = activeUri();
  if (target instanceof vscode.Uri) {
    if (!isSame(active, target)) await showFile(target);
    return files.open(target);
  }
  const uri = files.active?.analysis.uri ?? (active && tableFor(files, active)) ?? files.all.at(-1)?.analysis.uri;
  if (uri) return files.open(uri);
  inform("Open a CSV file or another table first.", {
    "Open Sample": () => vscode.commands.executeCommand("theta.openSample"),
  });
  return undefined;
}

function tableFor(files: FittedFiles, uri: vscode.Uri): vscode.Uri | undefined {
  const source = sourceOf(uri);
  if (source) return files.get(source)?.analysis.uri;
  return isTable(uri) ? uri : undefined;
}
