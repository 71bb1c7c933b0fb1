import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";

export const command = (name, ...args) => vscode.commands.executeCommand(name, ...args);
export const uriOf = (name) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);

/** Gives each test of the enclosing suite an empty editor. */
export function closeEditorsAfterEach() {
  afterEach(async () => {
    for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
      await vscode.window.showTextDocument(document);
      await command("workbench.action.revertAndCloseActiveEditor");
    }
    await command("workbench.action.closeAllEditors");
    await until(() => panels().length === 0);
  });
}

export function writeTable(name, content) {
  writeFileSync(uriOf(name).fsPath, content);
  return uriOf(name);
}

export async function openTable(name, content) {
  const uri = writeTable(name, content);
  await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.One, preview: false });
  return uri;
}

export async function outcomeOf(uri, change) {
  const theta = await vscode.extensions.getExtension("theta.theta").activate();
  return theta.fit(uri, change);
}

export async function reportOf(uri, change) {
  const { report, failure } = await outcomeOf(uri, change);
  assert.ok(report, failure?.message);
  return report;
}

export const slopeOf = async (uri, change) => (await reportOf(uri, change)).coefficients[1].estimate;

export function assertClose(actual, expected, tolerance = 1e-9) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}

export async function replace(uri, [line, character, endLine, endCharacter], text) {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(uri, new vscode.Range(line, character, endLine, endCharacter), text);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

export const diagnosticsOf = (uri, code) =>
  vscode.languages
    .getDiagnostics(uri)
    .filter((found) => found.source === "Theta" && (!code || found.code.value === code));

export const panels = () =>
  vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ input }) => input instanceof vscode.TabInputWebview);

/** The light bulb's actions on the first finding with this code. */
export async function fixesFor(uri, code) {
  const [diagnostic] = diagnosticsOf(uri, code);
  assert.ok(diagnostic, `there is no ${code}`);
  const actions = await command("vscode.executeCodeActionProvider", uri, diagnostic.range);
  return actions.filter((action) => action.command?.command === "theta.applyFix");
}

export async function applyFix(uri, code, title) {
  const actions = await fixesFor(uri, code);
  const action = actions.find((candidate) => title.test(candidate.title));
  assert.ok(action, `no ${title} among ${actions.map((candidate) => candidate.title)}`);
  await command(action.command.command, ...action.command.arguments);
}

/** Waits for a condition, and gives its value. */
export async function until(condition) {
  for (let tries = 0; tries < 1200; tries++) {
    const value = await condition();
    if (value) return value;
    await setTimeout(50);
  }
  assert.fail(`never true: ${condition}`);
}

/** Runs a command that opens a quick pick, and takes the pick's first item. */
export async function acceptingFirst(name, ...args) {
  let finished = false;
  const running = command(name, ...args).then(() => (finished = true));
  await until(() => finished || command("workbench.action.acceptSelectedQuickOpenItem").then(() => false));
  await running;
}
