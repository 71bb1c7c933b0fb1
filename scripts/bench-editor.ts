// Measures the current build in a real editor, from each action to the painted panel. Prints a Markdown table.
import { mkdtempDisposableSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Locator } from "playwright-core";
import { median } from "./bench/measure.ts";
import { Editor } from "./editor/driver.ts";
import { Stopwatch } from "./editor/stopwatch.ts";
import { runNode } from "./programs.ts";
import { packageExtension } from "./vsix.ts";

const RUNS = 7;
const REFIT_DELAY_MS = 250;
/** Lets the work that follows an action end before the next is timed. */
const REST_MS = 1000;
/** Rows and features. 500,000 rows make the largest text that VS Code still hands to extensions. */
const TABLES = { "1k.csv": [1000, 5], "100k.csv": [100_000, 10], "500k.csv": [500_000, 10], "1m.csv": [1_000_000, 10] };

type Row = [action: string, target: string, milliseconds: number[]];

async function* measure(editor: Editor, watch: Stopwatch): AsyncGenerator<Row> {
  const { page, panel } = editor;
  const control = (label: string): Locator => panel.getByLabel(label, { exact: true });
  const enter = (label: string, text: string): Promise<void> =>
    control(label)
      .fill(text)
      .then(() => control(label).press("Enter"));

  async function repeat(
    action: (run: number) => Promise<unknown>,
    prepare?: () => Promise<unknown>,
  ): Promise<number[]> {
    const times: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      await prepare?.();
      await page.waitForTimeout(REST_MS);
      times.push(await watch.time(() => action(run)));
    }
    return times;
  }

  async function fitAfresh(name: string): Promise<number[]> {
    await editor.run("View: Close All Editors");
    await editor.openFile(name);
    // VS Code's own extensions take seconds to read a large document that has just opened.
    await page.waitForTimeout(10 * REST_MS);
    return repeat(
      () => page.getByRole("button", { name: "Fit Regression" }).click(),
      () => editor.run("View: Close Editors in Other Groups"),
    );
  }

  yield ["Fit Regression, 1,000 rows", "500 ms", await fitAfresh("1k.csv")];
  await editor.run("Developer: Show Running Extensions");
  const activation = page.locator(".monaco-list-row", { hasText: "Theta" }).getByText(/Activation: \d+ms/);
  yield ["Activation", "30 ms", [parseInt((await activation.innerText()).replace(/\D+/, ""))]];

  await editor.fit("100k.csv");
  await editor.goTo(2, 4);
  const edits = await repeat((run) => page.keyboard.type(String(run)));
  yield ["Edit a cell, 100,000 rows, after the debounce", "300 ms", edits.map((time) => time - REFIT_DELAY_MS)];
  await editor.run("View: Close Editors in Other Groups");
  await watch.cover(() => page.keyboard.type("1234567", { delay: 2 * REST_MS }));
  yield ["The same edits with no fit, for comparison", "", []];
  await editor.run("File: Revert File");

  yield ["Fit Regression, 500,000 rows in a document", "", await fitAfresh("500k.csv")];
  yield ["Fit Regression, 1M rows", "1,500 ms", await fitAfresh("1m.csv")];
  yield ["Change the formula, 1M rows", "300 ms", await repeat((run) => enter("Formula", `y ~ . - x${run + 1}`))];
  await panel.getByRole("button", { name: "Solver settings" }).click();
  yield ["Change λ, 1M rows", "100 ms", await repeat((run) => enter("Ridge λ", String(run + 1)))];
  await editor.refit(() => editor.run("Theta: Reset Settings"));
  await editor.refit(() => control("Solver").selectOption("batch"));
  const scales = ["range", "max", "standard"];
  yield ["Change scaling, 1M rows", "100 ms", await repeat((run) => control("Scaling").selectOption(scales[run % 3]))];
  yield ["Change α, 1M rows", "100 ms", await repeat((run) => enter("Learning rate α", `0.0${run + 1}`))];
  yield ["Change iterations, 1M rows", "100 ms", await repeat((run) => enter("Iterations", `${run + 1}00`))];

  await control("Solver").selectOption("stochastic");
  let iterations = 100_000;
  const startLongFit = (): Promise<void> => enter("Iterations", String(iterations++));
  yield ["Cancel", "200 ms", await repeat(() => panel.getByRole("button", { name: "Cancel" }).click(), startLongFit)];
}

async function benchmark(folder: string): Promise<void> {
  const watch = new Stopwatch(folder);
  // vsce prints its listing with console.log, and the output is for the table alone.
  const print = console.log;
  console.log = () => undefined;
  const vsix = [await packageExtension(join(folder, "theta.vsix")), await watch.packageProbe()];
  const files: Record<string, Uint8Array> = {};
  for (const [name, shape] of Object.entries(TABLES)) {
    runNode("../shared/bench/generate.mjs", join(folder, name), ...shape.map(String));
    files[name] = readFileSync(join(folder, name));
  }
  await using editor = await Editor.open({ vsix, files, settings: { "theta.refitDelay": REFIT_DELAY_MS } });
  // The window's other extensions start in this time.
  await editor.page.waitForTimeout(10 * REST_MS);
  await watch.attach(editor);
  print("| Action | Target | Median | Slowest | Longest stall of the host |\n| --- | --: | --: | --: | --: |");
  for await (const [action, target, times] of measure(editor, watch)) {
    const shown = (ms: number): string => (times.length > 0 ? `${Math.round(ms).toLocaleString("en")} ms` : "");
    const stall = `${watch.longestStall() || "< 10"} ms`;
    print(`| ${[action, target, shown(median(times)), shown(Math.max(...times)), stall].join(" | ")} |`);
  }
}

using folder = mkdtempDisposableSync(join(tmpdir(), "theta-bench-"));
await benchmark(folder.path);
