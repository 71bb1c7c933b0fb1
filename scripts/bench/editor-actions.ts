// The actions that have a target time, in a real editor, from the input to the painted panel.
import type { Locator } from "playwright-core";
import type { Editor } from "../editor/driver.ts";
import { Stopwatch } from "../editor/stopwatch.ts";
import { median, printTable } from "./measure.ts";
import { generated, scratchFile } from "./tables.ts";
import { openAlone, openTimedEditor, REFIT_DELAY_MS, REST_MS } from "./timed-editor.ts";

const RUNS = 7;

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
    await openAlone(editor, name);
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

export async function benchEditor(): Promise<void> {
  const watch = new Stopwatch(scratchFile("actions"), "result");
  await using editor = await openTimedEditor(watch, {
    "1k.csv": generated(1000, 5),
    "100k.csv": generated(100_000, 10),
    // The largest text that VS Code still hands to extensions.
    "500k.csv": generated(500_000, 10),
    "1m.csv": generated(1_000_000, 10),
  });
  const rows: string[][] = [];
  for await (const [action, target, times] of measure(editor, watch)) {
    const shown = (ms: number): string => (times.length > 0 ? `${Math.round(ms).toLocaleString("en")} ms` : "");
    const stall = `${watch.longestStall() || "< 10"} ms`;
    rows.push([action, target, shown(median(times)), shown(Math.max(...times)), stall]);
  }
  printTable("In the editor", ["Action", "Target", "Median", "Slowest", "Longest stall of the host"], rows);
}
