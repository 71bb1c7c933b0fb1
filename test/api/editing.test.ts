import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as vscode from "vscode";
import { dependent, line, longLine } from "../tables";
import { acceptingFirst, applyFix, assertClose, closeEditorsAfterEach, command, diagnosticsOf } from "./support";
import { fixesFor, openTable, replace, reportOf, slopeOf, until, writeTable } from "./support";

async function hoverAt(uri, lineNumber, character) {
  const hovers = await command("vscode.executeHoverProvider", uri, new vscode.Position(lineNumber, character));
  return hovers.map(({ contents }) => contents[0].value.replace(/\\(.)/g, "$1")).join();
}

describe("working in the file", () => {
  closeEditorsAfterEach();

  it("withdraws the underlines at an edit, and refits the unsaved text", async () => {
    const uri = await openTable("edited.csv", dependent());
    await reportOf(uri);
    await replace(uri, [0, 0, 99, 0], line(7));
    assert.deepEqual(diagnosticsOf(uri), []);
    assertClose(await slopeOf(uri), 7);
    assert.equal(readFileSync(uri.fsPath, "utf8"), dependent());
  });

  it("applies a fix to the model, not the text, and undoes it", async () => {
    const uri = await openTable("fixed.csv", dependent());
    const { findings } = await reportOf(uri);
    const { fixes } = findings.find(({ code }) => code === "singular-matrix");
    for (const { isPreferred, command } of await fixesFor(uri, "singular-matrix")) {
      if (isPreferred) assert.ok(fixes[command.arguments[1].fix].safe);
    }
    await applyFix(uri, "singular-matrix", /^Leave/);
    assert.equal((await reportOf(uri)).formula, "growth ~ celsius");
    assert.deepEqual(diagnosticsOf(uri, "singular-matrix"), []);
    assert.equal(vscode.window.activeTextEditor.document.isDirty, false);

    await command("theta.undo");
    await reportOf(uri);
    await applyFix(uri, "singular-matrix", /^Silence/);
    assert.match((await reportOf(uri)).formula, /kelvin/);
    assert.deepEqual(diagnosticsOf(uri, "singular-matrix"), []);
  });

  it("does not apply a fix that was offered for an older text", async () => {
    const uri = await openTable("stale-fix.csv", dependent());
    await reportOf(uri);
    const [{ command: stale }] = await fixesFor(uri, "singular-matrix");
    await replace(uri, [1, 0, 2, 0], "");
    await reportOf(uri);
    await command(stale.command, ...stale.arguments);
    await reportOf(uri);
    assert.equal(diagnosticsOf(uri, "singular-matrix").length, 1);
  });

  it("unifies a spelling by an edit that is not saved and can be undone", async () => {
    const regionOf = (index) => (index === 0 ? "region" : index === 3 ? "North" : index % 2 ? "north" : "south");
    const rows = line(2).trim().split("\n");
    const text = rows.map((row, index) => `${regionOf(index)},${row}\n`).join("");
    const uri = await openTable("spelling.csv", text);
    const { document } = vscode.window.activeTextEditor;
    await reportOf(uri);
    await applyFix(uri, "similar-categories", /north/);
    assert.equal(document.getText(), text.replace("North", "north"));
    await reportOf(uri);
    assert.deepEqual(diagnosticsOf(uri, "similar-categories"), []);
    assert.equal(readFileSync(uri.fsPath, "utf8"), text);
    await command("undo");
    await until(() => document.getText() === text);
  });

  it("keeps a row excluded while lines are added above it and it is edited", async () => {
    const uri = await openTable("outlier.csv", `${line(2, 48)}20,900\n`);
    await reportOf(uri);
    await applyFix(uri, "outlier", /^Exclude/);
    assertClose(await slopeOf(uri), 2);

    await replace(uri, [1, 0, 1, 0], "0,10\n0,10\n");
    await replace(uri, [51, 3, 51, 6], "800");
    const report = await reportOf(uri);
    assert.deepEqual(report.rows.excluded, [{ line: 52, text: "20,800", found: true }]);
    assertClose(report.coefficients[1].estimate, 2);
    assert.match(await hoverAt(uri, 51, 1), /not used/);
  });

  it("reopens undecodable text in another encoding", async () => {
    const uri = await openTable("latin.csv", Buffer.from(line(2).replace("x,y", "température,y"), "latin1"));
    await reportOf(uri);
    const [reopen] = await fixesFor(uri, "undecodable-text");
    await acceptingFirst(reopen.command.command, ...reopen.command.arguments);
    await until(async () => (await reportOf(uri)).coefficients[1].term.includes("température"));
    assert.deepEqual(diagnosticsOf(uri, "undecodable-text"), []);
  });

  it("reopens a table in its remembered encoding, which can go back to UTF-8", async () => {
    const uri = writeTable("remembered.csv", Buffer.from(line(2).replace("x,y", "température,y"), "latin1"));
    const term = async () => (await reportOf(uri)).coefficients[1].term;
    await reportOf(uri, { encoding: "windows-1252" });
    const { document } = await vscode.window.showTextDocument(uri);
    await until(() => document.encoding === "windows1252");
    assert.match(await term(), /température/);

    await vscode.workspace.openTextDocument(uri, { encoding: "utf8" });
    await until(async () => (await term()).includes("\ufffd"));
    assert.equal(document.encoding, "utf8");
  });

  it("decodes an open validation table as it does a closed one", async () => {
    const latin = Buffer.from(line(2).replace("x,y", "température,y"), "latin1");
    const validation = (await openTable("latin-held-out.csv", latin)).toString();
    const uri = writeTable("latin-training.csv", latin);
    assert.equal((await reportOf(uri, { encoding: "windows-1252", validation })).validation.rows, 24);
  });

  it("applies a fix that was offered before a draft was completed", async () => {
    const uri = await openTable("draft.csv", longLine(2, 7 * 2 ** 20).replace("\n", "\n4o,1\n"));
    assert.equal((await reportOf(uri, { lambda: 5 })).mae, null);
    const offered = await fixesFor(uri, "not-a-number");
    const { command: fix } = offered.find(({ title }) => /^Silence/.test(title));
    await until(async () => (await reportOf(uri)).mae !== null);
    await command(fix.command, ...fix.arguments);
    await reportOf(uri);
    assert.deepEqual(diagnosticsOf(uri, "not-a-number"), []);
  });

  it("shows a column's coefficient on its header, and a prediction on a row", async () => {
    const uri = await openTable("hover.csv", line(2));
    assert.equal(await hoverAt(uri, 0, 0), "");
    await reportOf(uri);
    assert.match(await hoverAt(uri, 0, 0), /From 0 to 23.*θ for `x` = 2 /s);
    assert.match(await hoverAt(uri, 1, 0), /actual 11, predicted 10, residual 1/);
  });
});
