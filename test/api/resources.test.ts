import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { measureMemory } from "node:vm";
import * as vscode from "vscode";
import { longLine } from "../tables";
import { closeEditorsAfterEach, command, openTable, outcomeOf, replace, reportOf, until } from "./support";

const MB = 2 ** 20;
const TABLE_BYTES = 4 * MB;
const REFITS = 200;
/** A twentieth of what the refits would leave if each kept its text alone. The allocator keeps some freed pages. */
const ALLOWANCE = (REFITS * TABLE_BYTES) / 20;

/** Theta's workers. Each one's helper threads end with it. */
const workers = new Set();
process.on("worker", (worker) => workers.add(worker.once("exit", () => workers.delete(worker))));
const workerCount = () => workers.size;

/** After a collection, so that ordinary garbage, the editor's own included, does not count. */
async function residentBytes() {
  await measureMemory({ execution: "eager" });
  await setTimeout(500);
  return process.memoryUsage.rss();
}

describe("resources", function () {
  this.timeout(300_000);
  closeEditorsAfterEach();
  const setDelay = (delay) => vscode.workspace.getConfiguration("theta").update("refitDelay", delay, true);
  before(() => setDelay(0));
  after(() => setDelay(undefined));

  const changes = {
    text: (uri, step) => replace(uri, [1, 0, 1, 1], String(step % 10)).then(() => reportOf(uri)),
    settings: (uri, step) => reportOf(uri, { missing: [`none-${step}`] }),
  };
  // The extension host's own heap grows once, the first time that it is this busy.
  before(async () => {
    const uri = await openTable("warm-up.csv", longLine(2, TABLE_BYTES));
    for (let step = 1; step <= REFITS; step++) await changes.text(uri, step);
    await command("theta.clear", uri);
  });

  for (const [name, refit] of Object.entries(changes)) {
    it(`gives memory and threads back after ${REFITS} changes of ${name}`, async () => {
      const uri = await openTable(`memory-${name}.csv`, longLine(2, TABLE_BYTES));
      await until(() => workerCount() === 0);
      const closed = await residentBytes();
      await reportOf(uri);
      const fitted = await residentBytes();

      for (let step = 1; step <= REFITS; step++) await refit(uri, step);
      const growth = (await residentBytes()) - fitted;
      assert.ok(growth < ALLOWANCE, `grew by ${Math.round(growth / MB)} MB`);
      await until(() => workerCount() === 1);

      await command("theta.clear", uri);
      await until(() => workerCount() === 0);
      await until(async () => (await residentBytes()) - closed < ALLOWANCE);
    });
  }

  it("leaves no thread when the panel is closed in the middle of a fit", async () => {
    const uri = await openTable("closed-early.csv", longLine(2, TABLE_BYTES));
    const abandoned = assert.rejects(outcomeOf(uri, { solver: "stochastic", iterations: 1_000_000 }));
    await setTimeout(500);
    await command("workbench.action.closeAllEditors");
    await abandoned;
    await until(() => workerCount() === 0);
  });
});
