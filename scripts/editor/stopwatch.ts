// Times the editor from the inside, so that the driver's own delays do not count.
import { createVSIX } from "@vscode/vsce";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Editor } from "./driver.ts";

/** What a stopwatch waits for, as an expression in the page whose value changes when that has arrived. */
const AWAITED = {
  result: "revision",
  // A tab, a part of one, an export or its dialog, with nothing still to come.
  view: `revision && !panel.querySelector('[aria-busy="true"]') && [
    revision,
    panel.querySelector('[role="tab"][aria-selected="true"]').id,
    panel.querySelectorAll(".view").length,
    !document.querySelector('[data-uri^="untitled"] .view-line'),
    !document.querySelector('.quick-input-widget:not([style*="display: none"])'),
  ].join()`,
};
type Sought = keyof typeof AWAITED;

/** Reports each input event, and what is awaited once it is painted. code-server's webviews share the page's origin. */
const markerSource = (awaited: Sought): string => `{
  const mark = (kind) => window.thetaMark(kind, Date.now());
  const onInput = () => mark("input");
  const inside = (page, selector) => page?.querySelector(selector)?.contentDocument;
  let last;
  const look = () => {
    const panel = inside(inside(document, "iframe.webview"), "#active-frame");
    for (const type of ["keydown", "pointerdown", "change"]) {
      for (const page of [document, panel]) page?.addEventListener(type, onInput, true);
    }
    const revision = panel?.querySelector('.app:not([aria-busy="true"])')?.dataset.revision;
    const shown = ${AWAITED[awaited]};
    if (shown && shown !== last) setTimeout(mark, 0, "painted");
    last = shown || last;
    requestAnimationFrame(look);
  };
  look();
}`;

/** An extension that logs each time that the extension host fails to run a timer for over 10 ms. */
const probeSource = (logFile: string): string => `
  let last = Date.now();
  setInterval(() => {
    const gap = Date.now() - last;
    if (gap > 10) require("node:fs").appendFileSync(${JSON.stringify(logFile)}, JSON.stringify([last, gap]) + "\\n");
    last = Date.now();
  }, 2);`;

export class Stopwatch {
  private readonly marks = { input: 0, painted: 0 };
  private readonly spans: [number, number][] = [];
  private readonly stallLog: string;
  private readonly folder: string;
  private readonly awaited: Sought;

  constructor(folder: string, awaited: Sought) {
    this.awaited = awaited;
    this.folder = folder;
    this.stallLog = join(folder, "stalls.log");
  }

  /** The .vsix to install beside Theta, for `longestStall`. */
  async packageProbe(): Promise<string> {
    const cwd = join(this.folder, "probe");
    const manifest = { name: "probe", publisher: "theta", version: "1.0.0", engines: { vscode: "^1.110.0" } };
    const entry = { main: "probe.js", files: ["probe.js"], activationEvents: ["onStartupFinished"] };
    mkdirSync(cwd, { recursive: true });
    writeFileSync(join(cwd, "package.json"), JSON.stringify({ ...manifest, ...entry }));
    writeFileSync(join(cwd, "probe.js"), probeSource(this.stallLog));
    const packagePath = join(this.folder, "probe.vsix");
    await createVSIX({ cwd, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
    return packagePath;
  }

  async attach({ page }: Editor): Promise<void> {
    await page.exposeFunction("thetaMark", (kind: "input" | "painted", at: number) => (this.marks[kind] = at));
    await page.evaluate(markerSource(this.awaited));
  }

  /** Milliseconds from an action's last input event to the painting of what it asks for. */
  async time(action: () => Promise<unknown>): Promise<number> {
    const began = Date.now();
    await action();
    while (this.marks.painted < Math.max(began, this.marks.input)) {
      if (Date.now() - began > 60_000) throw new Error("Nothing was painted.");
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    this.spans.push([this.marks.input, this.marks.painted]);
    return this.marks.painted - this.marks.input;
  }

  /** Runs an action that paints no result, for `longestStall` to cover. */
  async cover(action: () => Promise<unknown>): Promise<void> {
    const began = Date.now();
    await action();
    this.spans.push([began, Date.now()]);
  }

  /** The extension host's longest stall, in milliseconds, during what has been timed since the last call. */
  longestStall(): number {
    const lines = existsSync(this.stallLog) ? readFileSync(this.stallLog, "utf8").trim().split("\n") : [];
    const stalls: [number, number][] = lines.map((line) => JSON.parse(line));
    const spans = this.spans.splice(0);
    const timed = stalls.filter(([at, gap]) => spans.some(([from, to]) => at + gap > from && at < to));
    return Math.max(0, ...timed.map(([, gap]) => gap));
  }
}
