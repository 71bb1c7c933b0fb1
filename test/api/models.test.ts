import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import * as vscode from "vscode";
import { dependent, line } from "../tables";
import { acceptingFirst, assertClose, closeEditorsAfterEach, command, diagnosticsOf, openTable } from "./support";
import { panels, reportOf, until, uriOf, writeTable } from "./support";

describe("using a model", () => {
  closeEditorsAfterEach();

  it("saves a model that brings the analysis back after its folder has moved", async () => {
    mkdirSync(uriOf("project").fsPath);
    const validation = writeTable("project/held-out.csv", line(2, 16)).toString();
    const uri = writeTable("project/table.csv", line(2));
    const saved = await reportOf(uri, { formula: "y ~ x + x^2", lambda: 0.5, validation });
    await command("theta.saveModel", uri);
    await command("workbench.action.closeAllEditors");
    await until(() => panels().length === 0);

    renameSync(uriOf("project").fsPath, uriOf("moved").fsPath);
    await vscode.window.showTextDocument(uriOf("moved/table.theta.json"));
    await until(() => panels().length === 1);
    const reopened = await reportOf(uriOf("moved/table.csv"));
    assert.deepEqual(reopened.coefficients, saved.coefficients);
    assert.deepEqual(reopened.validation, saved.validation);
  });

  it("leaves a damaged or newer model file as it is", async () => {
    for (const [index, text] of ["{ not json", '{ "version": 99 }'].entries()) {
      const uri = writeTable(`bad-${index}.theta.json`, text);
      await command("theta.openModel", uri);
      assert.equal(readFileSync(uri.fsPath, "utf8"), text);
    }
    assert.equal(panels().length, 0);
  });

  it("checks a model file against its schema", async () => {
    const uri = await openTable("wrong.theta.json", '{ "version": 1, "settings": { "solver": "guess" } }');
    await until(() => vscode.languages.getDiagnostics(uri).some(({ message }) => message.includes('"steepest"')));
  });

  it("exports code into a new document", async () => {
    await acceptingFirst("theta.export", await openTable("exported.csv", dependent()));
    const { document } = vscode.window.activeTextEditor;
    assert.deepEqual([document.isUntitled, document.languageId], [true, "typescript"]);
    assert.match(document.getText(), /function predict/);
  });

  it("takes a command on its own output to be about the table", async () => {
    const uri = await openTable("source.csv", line(2));
    await reportOf(uri);
    await reportOf(writeTable("fitted-later.csv", line(3)));
    await acceptingFirst("theta.export", uri);
    assert.ok(vscode.window.activeTextEditor.document.isUntitled);
    await command("theta.saveModel");
    assert.ok(existsSync(uriOf("source.theta.json").fsPath));
    assert.equal(panels().length, 2);
  });

  it("predicts another table into a new document, and underlines what is out of range", async () => {
    const other = await openTable("new-rows.csv", "x\n5\n1000\n");
    await acceptingFirst("theta.predictFile", await openTable("predictor.csv", line(2)));
    const { document } = vscode.window.activeTextEditor;
    const [header, first] = document.getText().split(/\r?\n/);
    assert.deepEqual([document.isUntitled, header], [true, "x,prediction,lower,upper"]);
    assertClose(Number(first.split(",")[1]), 20);
    assert.equal(diagnosticsOf(other, "extrapolation")[0].range.start.line, 2);
  });
});
