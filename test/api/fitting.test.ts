import assert from "node:assert/strict";
import * as vscode from "vscode";
import { dependent, line } from "../tables";
import { assertClose, closeEditorsAfterEach, command, diagnosticsOf, openTable, outcomeOf } from "./support";
import { panels, replace, reportOf, slopeOf, until, uriOf, writeTable } from "./support";

describe("fitting", () => {
  closeEditorsAfterEach();

  it("registers every command of the manifest", async () => {
    const extension = vscode.extensions.getExtension("theta.theta");
    await extension.activate();
    const registered = await vscode.commands.getCommands();
    for (const { command } of extension.packageJSON.contributes.commands)
      assert.ok(registered.includes(command), command);
  });

  it("underlines a file only between Fit Regression and Clear Results", async () => {
    const uri = await openTable("dependent.csv", dependent());
    assert.deepEqual(diagnosticsOf(uri), []);
    await command("theta.fit");
    const [warning] = diagnosticsOf(uri, "singular-matrix");
    assert.equal(vscode.window.activeTextEditor.document.getText(warning.range), "kelvin");
    assert.equal(warning.severity, vscode.DiagnosticSeverity.Warning);
    await until(() => panels()[0]?.group.viewColumn === vscode.ViewColumn.Two);

    await command("theta.clear");
    assert.deepEqual(diagnosticsOf(uri), []);
    await until(() => panels().length === 0);
  });

  it("opens and fits a file from the explorer's menu", async () => {
    const uri = writeTable("closed [1].data", dependent());
    await command("theta.fit", uri);
    assert.equal(vscode.window.activeTextEditor.document.uri.path, uri.path);
    assert.equal(diagnosticsOf(uri, "singular-matrix").length, 1);
  });

  it("fits an untitled buffer through a change of language, and closes with it", async () => {
    const document = await vscode.workspace.openTextDocument({ content: line(3) });
    await vscode.window.showTextDocument(document);
    await reportOf(document.uri, { solver: "batch" });
    await vscode.languages.setTextDocumentLanguage(document, "ini");
    assert.equal((await reportOf(document.uri)).solver, "batch");
    await command("workbench.action.revertAndCloseActiveEditor");
    await until(() => panels().length === 0);
  });

  it("goes back to cross-validation when an untitled validation table is closed", async () => {
    const uri = writeTable("on-untitled.csv", line(2));
    const document = await vscode.workspace.openTextDocument({ content: line(2, 16) });
    await vscode.window.showTextDocument(document);
    assert.equal((await reportOf(uri, { solver: "batch", validation: document.uri.toString() })).validation.rows, 16);
    await command("workbench.action.revertAndCloseActiveEditor");
    await until(() => document.isClosed);
    const { solver, validation } = await reportOf(uri);
    assert.deepEqual([solver, validation.rows], ["batch", 24]);
  });

  it("fits a file of a virtual file system", async () => {
    const content = Buffer.from(line(4));
    const provider = vscode.workspace.registerFileSystemProvider("memory", {
      onDidChangeFile: new vscode.EventEmitter().event,
      watch: () => vscode.Disposable.from(),
      stat: () => ({ type: vscode.FileType.File, ctime: 0, mtime: 0, size: content.length }),
      readFile: () => content,
      ...Object.fromEntries(
        ["readDirectory", "createDirectory", "writeFile", "delete", "rename"].map((name) => [name, assert.fail]),
      ),
    });
    assertClose(await slopeOf(vscode.Uri.parse("memory:/table.csv")), 4);
    provider.dispose();
  });

  it("switches solver by command, and undoes and resets that", async () => {
    const uri = await openTable("solvers.csv", line(2));
    const solverAfter = (name) => command(name, uri).then(async () => (await reportOf(uri)).solver);
    assert.equal(await solverAfter("theta.runGradientDescent"), "batch");
    assert.equal(await solverAfter("theta.solveNormalEquation"), "normal");
    assert.equal(await solverAfter("theta.undo"), "batch");
    assert.equal(await solverAfter("theta.reset"), "normal");
  });

  it("gives one clear message for bad input", async () => {
    assert.match((await outcomeOf(await openTable("empty.csv", ""))).failure.message, /empty/);
    const uri = await openTable("misspelt.csv", dependent());
    assert.match((await outcomeOf(uri, { formula: "growth ~ celcius" })).failure.message, /celsius/);
  });

  it("underlines the exact cell after emoji, a multi-line cell and CRLF", async () => {
    const rows = line(2).trim().split("\n").slice(1);
    const notes = rows.map((row, index) => (index === 1 ? `"a\r\nb",${row}` : index === 5 ? "😀😀,4o,7" : `n,${row}`));
    const uri = await openTable("cells.csv", ["note,x,y", ...notes].join("\r\n"));
    await reportOf(uri, { formula: "y ~ x" });
    const [{ range }] = diagnosticsOf(uri, "not-a-number");
    assert.equal(vscode.window.activeTextEditor.document.getText(range), "4o");
  });

  it("follows the configured defaults and rule severities", async () => {
    const uri = await openTable("configured.csv", dependent());
    const configure = (key, value) => vscode.workspace.getConfiguration("theta").update(key, value, true);
    await reportOf(uri);
    try {
      await configure("rules", { "singular-matrix": "info" });
      await until(() => diagnosticsOf(uri, "singular-matrix")[0]?.severity === vscode.DiagnosticSeverity.Information);
      await configure("rules", { "singular-matrix": "off" });
      await configure("defaults.solver", "steepest");
      assert.equal((await reportOf(uri)).solver, "steepest");
      assert.deepEqual(diagnosticsOf(uri, "singular-matrix"), []);
    } finally {
      await configure("rules", undefined);
      await configure("defaults.solver", undefined);
    }
  });

  it("remembers a file's settings, through a rename too", async () => {
    const uri = await openTable("before.csv", dependent());
    await reportOf(uri, { seed: 5, solver: "batch" });
    await command("theta.clear", uri);
    assert.equal((await reportOf(uri)).solver, "batch");

    const rename = new vscode.WorkspaceEdit();
    rename.renameFile(uri, uriOf("after.csv"));
    await vscode.workspace.applyEdit(rename);
    await until(() => diagnosticsOf(uriOf("after.csv"), "singular-matrix").length === 1);
    assert.equal((await reportOf(uriOf("after.csv"))).solver, "batch");
    assert.deepEqual(diagnosticsOf(uri), []);
    await until(
      () =>
        panels()
          .map(({ label }) => label)
          .join() === "Theta: after.csv",
    );
  });

  it("validates on a second table, and refits when that changes", async () => {
    const other = await openTable("held-out.csv", line(2, 16));
    const uri = await openTable("training.csv", line(2));
    assert.equal((await reportOf(uri, { validation: other.toString() })).validation.rows, 16);
    await replace(other, [1, 0, 2, 0], "");
    assert.equal((await reportOf(uri)).validation.rows, 15);
  });

  it("opens each sample with the findings that it is there to show", async () => {
    const expected = {
      houses: [],
      study: [],
      braking: ["curved-residuals"],
      greenhouse: ["not-a-number", "outlier", "singular-matrix"],
    };
    for (const [name, codes] of Object.entries(expected)) {
      await command("theta.openSample", `synthetic-${name}.csv`);
      const { findings } = await reportOf(vscode.window.activeTextEditor.document.uri);
      const warnings = findings.filter(({ severity }) => severity !== "info");
      assert.deepEqual(warnings.map(({ code }) => code).sort(), codes, name);
    }
  });

  it("links each finding to an explanation that is there offline", async () => {
    const uri = await openTable("explained.csv", dependent());
    await reportOf(uri);
    const { target } = diagnosticsOf(uri, "singular-matrix")[0].code;
    await command(target.path, ...JSON.parse(target.query));
    await until(() => panels().some(({ label }) => label.includes("singular-matrix")));

    const { properties } = vscode.extensions.getExtension("theta.theta").packageJSON.contributes.configuration;
    for (const code of properties["theta.rules"].propertyNames.enum) {
      const page = await vscode.workspace.openTextDocument(vscode.Uri.parse(`theta-rule:/${code}.md`));
      assert.ok(page.lineAt(0).text.includes(code) && page.lineCount > 3, code);
    }
  });
});
