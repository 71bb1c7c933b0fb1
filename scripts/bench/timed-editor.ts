import { readFileSync } from "node:fs";
import { Editor } from "../editor/driver.ts";
import type { Stopwatch } from "../editor/stopwatch.ts";
import { packageExtension } from "../vsix.ts";
import { scratchFile } from "./tables.ts";

export const REFIT_DELAY_MS = 250;
/** Lets the work that follows an action end before the next is timed. */
export const REST_MS = 1000;

/** An editor with the current build and a stopwatch in it. `tables` has the path of each, by its name in the editor. */
export async function openTimedEditor(watch: Stopwatch, tables: Record<string, string>): Promise<Editor> {
  // vsce prints its listing with console.log, and the output is for the tables alone.
  const { log } = console;
  console.log = () => undefined;
  const vsix = [await packageExtension(scratchFile("theta.vsix")), await watch.packageProbe()];
  console.log = log;
  const files = Object.fromEntries(Object.entries(tables).map(([name, path]) => [name, readFileSync(path)]));
  const editor = await Editor.open({ vsix, files, settings: { "theta.refitDelay": REFIT_DELAY_MS } });
  // The window's other extensions start in this time.
  await editor.page.waitForTimeout(10 * REST_MS);
  await watch.attach(editor);
  return editor;
}

export async function openAlone(editor: Editor, name: string): Promise<void> {
  await editor.run("View: Close All Editors");
  await editor.openFile(name);
  // VS Code's own extensions take seconds to read a large document that has just opened.
  await editor.page.waitForTimeout(10 * REST_MS);
}
