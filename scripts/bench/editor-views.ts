// Each part of the panel in a real editor, from the click to the painted view.
import type { Locator } from "playwright-core";
import type { Editor } from "../editor/driver.ts";
import { Stopwatch } from "../editor/stopwatch.ts";
import { median, printTable, seconds } from "./measure.ts";
import { generated, scratchFile, withManyLevels } from "./tables.ts";
import { openAlone, openTimedEditor, REST_MS } from "./timed-editor.ts";

const RUNS = 3;

/** Fits the open table afresh and opens every view. A part that opens by itself takes no time of its own. */
async function* tour(editor: Editor, watch: Stopwatch): AsyncGenerator<[view: string, milliseconds: number]> {
  const { page, panel } = editor;
  const button = (name: string): Locator => panel.getByRole("button", { name });
  const tab = (name: string): Locator => panel.getByRole("tab", { name });
  const click = async (target: Locator): Promise<number> => {
    await page.waitForTimeout(REST_MS);
    return watch.time(() => target.click());
  };

  await editor.run("View: Close Editors in Other Groups");
  yield ["Fit, with the overview", await click(page.getByRole("button", { name: "Fit Regression" }))];
  yield ["Descent", await click(tab("Descent"))];
  for (const part of ["Compare learning rates", "Solvers side by side"]) {
    const isOpen = (await button(part).getAttribute("aria-expanded")) === "true";
    yield [part, isOpen ? 0 : await click(button(part))];
  }
  for (const name of ["Residuals", "Tune", "Predict", "Data"]) yield [name, await click(tab(name))];

  await button("Export").click();
  yield ["Export HTML, to its save dialog", await click(button("HTML report"))];
  await page.locator(".quick-input-box input").press("Escape");
  yield ["Export code", await click(button("Python function"))];
  await editor.run("View: Revert and Close Editor");
  await editor.run("View: Focus First Editor Group");
}

export async function benchViews(): Promise<void> {
  const tables = {
    "300 × 3": generated(300, 3, "--seed", "9"),
    "1M × 7, mixed": generated(1e6, 7, "--seed", "9", "--mixed"),
    "200k × 10 and 500 levels": withManyLevels(200_000, 500),
    "100 × 5,000": generated(100, 5_000, "--seed", "9"),
  };
  const files = Object.fromEntries(Object.values(tables).map((path, i) => [`table-${i}.csv`, path]));
  const watch = new Stopwatch(scratchFile("views"), "view");
  await using editor = await openTimedEditor(watch, files);

  const columns: [string, number][][][] = [];
  for (const name of Object.keys(files)) {
    await openAlone(editor, name);
    const tours = [];
    for (let run = 0; run < RUNS; run++) tours.push(await Array.fromAsync(tour(editor, watch)));
    columns.push(tours);
  }
  const shown = (ms: number): string => (ms === 0 ? "in Descent" : seconds(ms / 1000));
  const rows = columns[0][0].map(([view], i) => [
    view,
    ...columns.map((tours) => shown(median(tours.map((times) => times[i][1])))),
  ]);
  printTable("Each view in the panel", ["View", ...Object.keys(tables)], rows);
}
