import * as v from "valibot";
import * as vscode from "vscode";
import type { Settings } from "../core/settings";
import { Analysis } from "./analysis";
import { showDiagnostics } from "./editor/diagnostics";
import { offerHovers } from "./editor/hovers";
import { offerQuickFixes } from "./editor/quick-fixes";
import { onDidCloseUntitled } from "./files/untitled";
import { activeUri, allTabs, uriOf } from "./files/uris";
import { createView } from "./panel-host/page";
import { Panel } from "./panel-host/panel";
import { afterRename, SettingsStore } from "./state/settings-store";

const PanelStateSchema = v.object({ uri: v.string() });

export interface FittedFile {
  analysis: Analysis;
  panel: Panel;
  /** Ends the analysis and all that shows it, but leaves the panel's tab open. */
  detach(): void;
}

/** The files that the user has fitted. Each lasts as long as its panel. */
export class FittedFiles implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when a file comes or goes, when its analysis changes, and when its panel gains or loses the focus. */
  readonly onDidChange = this.changed.event;

  private readonly files = new Map<string, FittedFile>();
  private readonly diagnostics = vscode.languages.createDiagnosticCollection("theta");
  private readonly savedSettings: SettingsStore;
  /** Kept apart, as every window has an "Untitled-1" of its own. */
  private readonly untitledSettings: SettingsStore;
  private readonly subscriptions: vscode.Disposable[];

  constructor(private readonly context: vscode.ExtensionContext) {
    this.savedSettings = new SettingsStore(context.globalState);
    this.untitledSettings = new SettingsStore(context.workspaceState);
    this.subscriptions = [
      this.diagnostics,
      this.changed,
      vscode.workspace.onDidRenameFiles(({ files }) => {
        for (const { oldUri, newUri } of files) this.followRename(oldUri.toString(), newUri.toString());
      }),
      onDidCloseUntitled((uri, savedAs) => (savedAs ? this.followSave(uri, savedAs) : this.forgetUntitled(uri))),
      vscode.workspace.onDidChangeConfiguration((event) => {
        for (const { analysis } of this.all) if (event.affectsConfiguration("theta", analysis.uri)) analysis.refit();
      }),
    ];
  }

  /** Oldest first. */
  get all(): FittedFile[] {
    return [...this.files.values()];
  }

  /** The one whose panel or table is the active tab. */
  get active(): FittedFile | undefined {
    const uri = activeUri();
    return uri ? this.get(uri) : this.all.find(({ panel }) => panel.view.active);
  }

  get(uri: vscode.Uri): FittedFile | undefined {
    return this.files.get(uri.toString());
  }

  /** Undefined for a file that follows the defaults. */
  rememberedSettings(uri: vscode.Uri): Settings | undefined {
    return this.storeOf(uri).read(uri.toString());
  }

  /** Fits a file, unless that is done already, and shows its panel. */
  open(uri: vscode.Uri): FittedFile {
    const file = this.get(uri);
    if (!file) return this.attach(uri, createView());
    file.panel.view.reveal(undefined, true);
    if (file.analysis.current?.job === null) file.analysis.refit();
    return file;
  }

  /** Brings a panel back after a reload. A hidden one comes back late, and then replaces any newer panel of its file. */
  restore(view: vscode.WebviewPanel, state: unknown): void {
    const uri = v.is(PanelStateSchema, state) ? vscode.Uri.parse(state.uri) : undefined;
    if (uri) this.attach(uri, view);
    else view.dispose();
  }

  dispose(): void {
    for (const file of this.all) file.detach();
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private attach(uri: vscode.Uri, view: vscode.WebviewPanel): FittedFile {
    this.get(uri)?.panel.close();
    this.dropClosedValidation(uri);
    const analysis = new Analysis(uri, this.storeOf(uri), this.context.asAbsolutePath("dist/worker.js"));
    const panel = new Panel(view, analysis, this.context.extensionUri);
    const detach = (): void => {
      this.files.delete(uri.toString());
      parts.dispose();
      this.changed.fire();
    };
    const parts = vscode.Disposable.from(
      panel,
      showDiagnostics(analysis, this.diagnostics),
      offerQuickFixes(analysis),
      offerHovers(analysis),
      analysis.onDidChange(() => this.changed.fire()),
      view.onDidChangeViewState(() => this.changed.fire()),
      view.onDidDispose(detach),
      analysis,
    );
    const file = { analysis, panel, detach };
    this.files.set(uri.toString(), file);
    this.changed.fire();
    return file;
  }

  private storeOf(uri: vscode.Uri): SettingsStore {
    return uri.scheme === "untitled" ? this.untitledSettings : this.savedSettings;
  }

  /** An untitled table can close unnoticed: in another window, or while Theta is not active. */
  private dropClosedValidation(uri: vscode.Uri): void {
    const validation = this.rememberedSettings(uri)?.validation;
    if (!validation?.startsWith("untitled:")) return;
    const isOpen = allTabs().some((tab) => uriOf(tab)?.toString() === validation);
    if (!isOpen) this.storeOf(uri).forgetValidation(validation);
  }

  private followSave(untitled: vscode.Uri, saved: vscode.Uri): void {
    const settings = this.rememberedSettings(untitled);
    if (settings || this.get(untitled)) this.savedSettings.write(saved.toString(), settings);
    this.untitledSettings.write(untitled.toString(), undefined);
    this.followRename(untitled.toString(), saved.toString());
  }

  private forgetUntitled(untitled: vscode.Uri): void {
    const name = untitled.toString();
    this.get(untitled)?.panel.close();
    this.untitledSettings.write(name, undefined);
    for (const store of [this.savedSettings, this.untitledSettings]) store.forgetValidation(name);
    for (const file of this.all) if (file.analysis.settings.validation === name) this.restart(file, file.analysis.uri);
  }

  private followRename(from: string, to: string): void {
    for (const store of [this.savedSettings, this.untitledSettings]) store.move(from, to);
    const isMoved = (uri: string | undefined): boolean => uri !== undefined && afterRename(uri, from, to) !== uri;
    for (const [uri, file] of [...this.files]) {
      if (!isMoved(uri) && !isMoved(file.analysis.settings.validation)) continue;
      this.restart(file, vscode.Uri.parse(afterRename(uri, from, to)));
    }
  }

  /** Fits from the stored settings, in the same panel. */
  private restart(file: FittedFile, uri: vscode.Uri): void {
    file.detach();
    this.attach(uri, file.panel.view);
  }
}
