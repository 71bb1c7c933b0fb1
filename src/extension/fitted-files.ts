import * as v from "valibot";
import * as vscode from "vscode";
import { Analysis } from "./analysis";
import { showDiagnostics } from "./editor/diagnostics";
import { offerHovers } from "./editor/hovers";
import { offerQuickFixes } from "./editor/quick-fixes";
import { activeUri } from "./files/uris";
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
      // A change of language also fires this event, but closes nothing.
      vscode.workspace.onDidCloseTextDocument(({ uri, isUntitled, isClosed }) => {
        if (!isUntitled || !isClosed) return;
        this.get(uri)?.panel.close();
        this.untitledSettings.write(uri.toString(), undefined);
      }),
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
    const store = uri.scheme === "untitled" ? this.untitledSettings : this.savedSettings;
    const analysis = new Analysis(uri, store, this.context.asAbsolutePath("dist/worker.js"));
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

  private followRename(from: string, to: string): void {
    this.savedSettings.move(from, to);
    const isMoved = (uri: string | undefined): boolean => uri !== undefined && afterRename(uri, from, to) !== uri;
    for (const [uri, file] of [...this.files]) {
      if (!isMoved(uri) && !isMoved(file.analysis.settings.validation)) continue;
      file.detach();
      this.attach(vscode.Uri.parse(afterRename(uri, from, to)), file.panel.view);
    }
  }
}
