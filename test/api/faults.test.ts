import assert from "node:assert/strict";
import { renameSync, rmSync, truncateSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import { line, longLine, OVER_50_MB } from "../tables";
import { assertClose, closeEditorsAfterEach, command, openTable, outcomeOf, replace, reportOf } from "./support";
import { slopeOf, until, uriOf, writeTable } from "./support";

/** Far more work than any test waits for. */
const ENDLESS = { solver: "stochastic", iterations: 1_000_000 };
const hasSlope = ({ report }, slope) => Math.abs(report?.coefficients[1].estimate - slope) < 1e-6;

describe("faults", () => {
  closeEditorsAfterEach();

  it("shows only the last text's result during fast typing", async () => {
    const uri = await openTable("typed.csv", line(1));
    const slopes = [];
    await reportOf(uri);
    for (let slope = 2; slope <= 20; slope++) {
      await replace(uri, [0, 0, 99, 0], line(slope));
      // Whenever a result counts as current, it must be of the text at that moment.
      const { document } = vscode.window.activeTextEditor;
      slopes.push(slopeOf(uri).then((found) => assert.equal(document.getText(), line(Math.round(found)))));
      await setTimeout((slope * 53) % 320);
    }
    await Promise.all(slopes);
    assertClose(await slopeOf(uri), 20);
  });

  it("keeps several files apart under rapid changes", async () => {
    const uris = [2, 3, 4].map((slope) => writeTable(`several-${slope}.csv`, line(slope)));
    const superseded = [];
    for (let lambda = 30; lambda > 0; lambda--) {
      superseded.push(...uris.map((uri) => outcomeOf(uri, { lambda })));
      await setTimeout(lambda % 4);
    }
    const reports = await Promise.all(uris.map((uri) => reportOf(uri, { lambda: 0 })));
    for (const [index, { coefficients }] of reports.entries()) assertClose(coefficients[1].estimate, index + 2);
    await Promise.all(superseded);
  });

  it("cancels a long fit, and the next one works", async () => {
    const uri = writeTable("cancelled.csv", longLine(2, 2 ** 20));
    await reportOf(uri);
    const cancelled = outcomeOf(uri, ENDLESS);
    await setTimeout(300);
    await command("theta.cancel", uri);
    assert.match((await cancelled).failure.message, /cancelled/);
    assertClose(await slopeOf(uri, { solver: null, iterations: null }), 2);
  });

  it("drops a long fit for a newer one", async () => {
    const uri = writeTable("replaced-fit.csv", longLine(2, 2 ** 20));
    const superseded = outcomeOf(uri, ENDLESS);
    await setTimeout(500);
    assertClose(await slopeOf(uri, { solver: null, iterations: null }), 2);
    assert.equal((await superseded).report.solver, "normal");
  });

  const gone = ({ failure }) => /no longer exists/.test(failure?.message);
  const accidents = {
    deleted: [(path) => rmSync(path), gone],
    renamed: [(path) => renameSync(path, `${path}.old`), gone],
    truncated: [(path) => truncateSync(path, 0), ({ failure }) => /empty/.test(failure?.message)],
    replaced: [(path) => renameSync(uriOf("replacement").fsPath, path), (outcome) => hasSlope(outcome, 5)],
  };
  for (const [name, [happen, isNoticed]] of Object.entries(accidents)) {
    it(`notices a large file that is ${name} in the middle of a fit, and the next fit works`, async () => {
      writeTable("replacement", longLine(5, 2 ** 20));
      const uri = writeTable(`${name}.csv`, longLine(2, OVER_50_MB));
      await reportOf(uri);
      // Another spelling of "missing" has the file read again.
      const interrupted = outcomeOf(uri, { missing: ["?"] });
      await setTimeout(20);
      happen(uri.fsPath);
      await interrupted;
      await until(async () => isNoticed(await outcomeOf(uri)));

      writeTable(`${name}.csv`, line(3));
      await until(async () => hasSlope(await outcomeOf(uri), 3));
    });
  }

  it("names a workbook as such", async () => {
    const uri = writeTable(
      "workbook.csv",
      Buffer.from("PK\x03\x04\x14\0\0\0\x08\0[Content_Types].xml\0\0xl/", "latin1"),
    );
    assert.match((await outcomeOf(uri)).failure.message, /workbook/i);
  });
});
