import * as vscode from "vscode";
import { showFile } from "../editor/navigation";
import { statOf } from "../files/uris";
import type { FittedFiles } from "../fitted-files";

const SAMPLES = [
  { label: "synthetic-houses.csv", detail: "Price from size, bedrooms, age and district: a sound fit." },
  { label: "synthetic-study.csv", detail: "Exam score from hours of study: one feature, for watching the descent." },
  { label: "synthetic-braking.csv", detail: "Stopping distance from speed: a curve, for choosing a degree." },
  { label: "synthetic-greenhouse.csv", detail: "A dependent column, a typing slip and an outlier, each with its fix." },
];

/** Opens a copy of a sample, which the user is free to edit, and fits it. */
export async function openSample(files: FittedFiles, context: vscode.ExtensionContext, name?: string): Promise<void> {
  const options = { title: "Open Sample", placeHolder: "All samples are synthetic", matchOnDetail: true };
  const sample = SAMPLES.find(({ label }) => label === name) ?? (await vscode.window.showQuickPick(SAMPLES, options));
  if (!sample) return;
  const copy = vscode.Uri.joinPath(vscode.Uri.file(context.globalStorageUri.fsPath), "samples", sample.label);
  const original = vscode.Uri.joinPath(context.extensionUri, "media/samples", sample.label);
  if (!(await statOf(copy))) await vscode.workspace.fs.writeFile(copy, await vscode.workspace.fs.readFile(original));
  await showFile(copy);
  await files.open(copy).analysis.settled();
}
