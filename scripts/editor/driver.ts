// Drives a real editor as a person would. Shared by the journeys, the screenshot and the benchmark.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Browser, FrameLocator, Locator, Page } from "playwright-core";
import { launchBrowser } from "./browser.ts";
import { installExtension, startServer, workbenchUrl, writeSettings, type Server } from "./code-server.ts";

export interface EditorOptions {
  /** The extensions to install. */
  vsix: string | string[];
  /** The folder's files, by name. */
  files?: Record<string, string | Uint8Array>;
  settings?: object;
  restricted?: boolean;
  /** Device pixels to a CSS pixel. */
  scale?: number;
}

const PALETTE_WAIT_MS = 2000;
const PALETTE_TRIES = 10;

const THEMES = { light: "Light Modern", dark: "Dark Modern", "high-contrast": "Dark High Contrast" };
export type Theme = keyof typeof THEMES;

/** An editor with the extension installed, on a temporary folder and profile of its own. */
export class Editor {
  static async open({ vsix, files = {}, settings, restricted, scale }: EditorOptions): Promise<Editor> {
    const home = realpathSync(mkdtempSync(join(tmpdir(), "theta-editor-")));
    const profile = join(home, "profile");
    writeSettings(profile, settings);
    for (const extension of [vsix].flat()) installExtension(profile, extension);
    const [server, browser] = await Promise.all([startServer({ profile, restricted }), launchBrowser()]);
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, deviceScaleFactor: scale });
    const editor = new Editor(page, server, browser, home);
    mkdirSync(editor.folder);
    for (const [name, content] of Object.entries(files)) editor.writeFile(name, content);
    await page.goto(workbenchUrl(server, editor.folder));
    await page.locator(".explorer-folders-view").waitFor();
    return editor;
  }

  readonly page: Page;
  readonly server: Server;
  readonly folder: string;
  private readonly browser: Browser;
  private readonly home: string;

  private constructor(page: Page, server: Server, browser: Browser, home: string) {
    this.page = page;
    this.server = server;
    this.browser = browser;
    this.home = home;
    this.folder = join(home, "tables");
  }

  /** The page of the panel that is on show. */
  get panel(): FrameLocator {
    return this.webview.contentFrame().frameLocator("#active-frame");
  }

  get notifications(): Locator {
    return this.page.locator(".notification-list-item");
  }

  private get webview(): Locator {
    return this.page.locator("iframe.webview.ready:visible");
  }

  writeFile(name: string, content: string | Uint8Array): void {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }

  /** Opens one of the folder's files from the explorer, in the first editor group. */
  async openFile(name: string): Promise<void> {
    await this.run("View: Focus First Editor Group");
    await this.page.getByRole("treeitem", { name, exact: true }).dblclick();
    await this.page
      .locator(`.editor-group-container.active .monaco-editor.focused[data-uri$="/${encodeURIComponent(name)}"]`)
      .waitFor();
  }

  /** Runs a command from the palette, by its title. */
  async run(title: string): Promise<void> {
    await (await this.findCommand(title)).click();
  }

  /** Opens the palette on a command. The palette lists what applied as it opened, so it may need opening again. */
  async findCommand(title: string): Promise<Locator> {
    const row = this.quickPickRow(title);
    for (let tries = 1; ; tries++) {
      try {
        await this.page.keyboard.press("F1");
        await this.page.locator(".quick-input-box input").fill(`>${title}`, { timeout: PALETTE_WAIT_MS });
        await row.waitFor({ timeout: PALETTE_WAIT_MS });
        return row;
      } catch (error) {
        if (tries === PALETTE_TRIES) throw error;
        await this.page.keyboard.press("Escape");
      }
    }
  }

  /** Chooses from the quick pick that is open. */
  async pick(label: string, typed: string = label): Promise<void> {
    await this.page.locator(".quick-input-box input").fill(typed);
    await this.quickPickRow(label).click();
  }

  quickPickRow(label: string): Locator {
    return this.page.locator(".quick-input-list .monaco-list-row", { hasText: label }).first();
  }

  /** Closes every editor, opens a file, fits it and waits for the result. */
  async fit(name: string): Promise<void> {
    await this.run("View: Close All Editors");
    await this.webview.waitFor({ state: "detached" });
    await this.openFile(name);
    await this.run("Theta: Fit Regression");
    await this.settled();
  }

  /** Waits until the panel shows a current result that is newer than the revision given, and returns its revision. */
  async settled(after: number = -1): Promise<number> {
    const app = this.panel.locator(`.app[data-revision]:not([aria-busy="true"]):not([data-revision="${after}"])`);
    return Number(await app.getAttribute("data-revision"));
  }

  /** Does something that refits, and waits for the new result. */
  async refit(action: () => Promise<unknown>): Promise<void> {
    const revision = await this.settled();
    await action();
    await this.settled(revision);
  }

  /** Puts the cursor of the first editor group on a line and column, from 1. */
  async goTo(line: number, column: number = 1): Promise<void> {
    await this.run("View: Focus First Editor Group");
    await this.page.keyboard.press("F1");
    await this.pick(`line ${line}`, `:${line}:${column}`);
  }

  /** Opens the Problems view, and gives its rows. */
  async problems(): Promise<Locator> {
    await this.run("Problems: Focus on Problems View");
    return this.page.locator(".markers-panel .monaco-list-row");
  }

  async setTheme(theme: Theme): Promise<void> {
    await this.run("Preferences: Color Theme");
    await this.page.getByPlaceholder(/^Select Color Theme/).waitFor();
    await this.pick(THEMES[theme]);
    await this.panel.locator(`body.vscode-${theme}`).waitFor({ state: "attached" });
  }

  /** Resizes the window until the panel is this wide. The panel takes half of any change. */
  async setPanelWidth(width: number, windowHeight: number = 900): Promise<void> {
    for (let tries = 0; tries < 8; tries++) {
      const shortfall = width - Math.round((await this.webview.boundingBox())?.width ?? 0);
      const window = this.page.viewportSize();
      if (!window || (Math.abs(shortfall) <= 1 && window.height === windowHeight)) return;
      await this.page.setViewportSize({ width: window.width + 2 * shortfall, height: windowHeight });
      await this.page.waitForTimeout(200);
    }
    throw new Error(`The panel cannot be made ${width} px wide.`);
  }

  async screenshot(path: string, of: "window" | "panel" = "window"): Promise<void> {
    await (of === "panel" ? this.webview : this.page).screenshot({ path });
  }

  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent("load"), this.run("Developer: Reload Window")]);
    await this.page.locator(".monaco-workbench .part.editor").waitFor();
  }

  async close(): Promise<void> {
    await this.browser.close();
    await this.server.stop();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
