import * as vscode from "vscode";
import { editFormula } from "../../core/design/edit";
import type { FromPanel, PanelAction, Tab, ToPanel, ViewKind } from "../../core/report/protocol";
import type { Analysis } from "../analysis";
import { applyFix } from "../commands/apply-fix";
import { chooseValidation } from "../commands/choose-validation";
import { exportModel } from "../commands/export";
import { predictFile } from "../commands/predict-file";
import { reopenWithEncoding } from "../commands/reopen-with-encoding";
import { saveModel } from "../commands/save-model";
import { explain } from "../editor/explanations";
import { showPlace } from "../editor/navigation";
import { nameOf } from "../files/uris";
import { log } from "../log";
import { describeError, reportingErrors } from "../notify";
import { withProgress } from "../progress";
import { followCursor } from "./cursor";
import { parsePanelMessage } from "./messages";
import { loadPage } from "./page";

const ACTIONS: Record<PanelAction, (analysis: Analysis) => unknown> = {
  refit: (analysis) => analysis.refit(),
  cancel: (analysis) => analysis.cancel(),
  undo: (analysis) => analysis.undo(),
  reset: (analysis) => analysis.replaceSettings(undefined),
  "save-model": saveModel,
  "predict-file": predictFile,
  "choose-validation": chooseValidation,
  "reopen-with-encoding": reopenWithEncoding,
};

/** The extension's end of a panel: it posts an analysis's state to the webview, and acts on the webview's messages. */
export class Panel implements vscode.Disposable {
  private ready = false;
  private heldUntilReady: ToPanel | undefined;
  /** The question of each kind that is being answered. */
  private readonly questions = new Map<ViewKind, AbortController>();
  private readonly subscriptions: vscode.Disposable;

  constructor(
    readonly view: vscode.WebviewPanel,
    private readonly analysis: Analysis,
    extensionUri: vscode.Uri,
  ) {
    view.title = `Theta: ${nameOf(analysis.uri)}`;
    view.iconPath = vscode.Uri.joinPath(extensionUri, "media/icon.png");
    loadPage(view.webview, extensionUri);
    this.subscriptions = vscode.Disposable.from(
      view.webview.onDidReceiveMessage((raw: unknown) => {
        const message = parsePanelMessage(raw);
        if (message) void reportingErrors(() => this.receive(message));
        else log().warn("Ignored a message from the panel that is not in the protocol.");
      }),
      analysis.onDidWithdraw(() => this.dropQuestions()),
      analysis.onDidChange(() => this.postState()),
      followCursor(analysis, (message) => this.post(message)),
    );
  }

  /** Gives the panel the focus, on one of its tabs. */
  show(tab: Tab, compareRates: boolean = false): void {
    const message: ToPanel = { type: "show", tab, compareRates };
    this.view.reveal(this.view.viewColumn);
    if (this.ready) this.post(message);
    else this.heldUntilReady = message;
  }

  close(): void {
    this.view.dispose();
  }

  dispose(): void {
    this.ready = false;
    this.dropQuestions();
    this.subscriptions.dispose();
  }

  private receive(message: FromPanel): unknown {
    const { analysis } = this;
    switch (message.type) {
      case "ready":
        return this.greet();
      case "change":
        return analysis.change(message.change);
      case "edit-formula":
        return analysis.change({ formula: editFormula(analysis.editableFormula, message.edit) || null });
      case "ask":
        return this.answer(message);
      case "fix":
        return applyFix(analysis, message);
      case "reveal":
        return showPlace(analysis, message.location);
      case "reveal-row":
        return this.revealRow(message.revision, message.row);
      case "explain":
        return explain(message.code);
      case "export":
        return exportModel(analysis, message.format);
      case "run":
        return ACTIONS[message.action](analysis);
    }
  }

  /** The page loads anew when its tab moves to another window, so this can happen more than once. */
  private greet(): void {
    this.ready = true;
    this.postState();
    if (this.heldUntilReady) this.post(this.heldUntilReady);
    this.heldUntilReady = undefined;
  }

  private postState(): void {
    const { uri, current, settings, canUndo, canReset, progress } = this.analysis;
    const file = { uri: uri.toString(), name: nameOf(uri) };
    if (current) {
      this.post({ type: "result", revision: current.revision, file, settings, canUndo, canReset, fit: current.fit });
    } else {
      this.post({
        type: "working",
        file,
        settings,
        activity: progress?.activity ?? null,
        fraction: progress?.fraction ?? null,
      });
    }
  }

  private async answer({ id, revision, query }: Extract<FromPanel, { type: "ask" }>): Promise<void> {
    const { analysis } = this;
    const result = analysis.resultAt(revision);
    if (!result) return;
    this.questions.get(query.kind)?.abort();
    const question = new AbortController();
    this.questions.set(query.kind, question);
    const { signal } = question;
    try {
      const view = await withProgress(analysis, (onProgress) => analysis.ask(result, query, { signal, onProgress }));
      if (!signal.aborted) this.post({ type: "answer", id, view });
    } catch (error) {
      if (!signal.aborted) this.post({ type: "refusal", id, message: describeError(error) });
    }
  }

  private async revealRow(revision: number, row: number): Promise<void> {
    const { analysis } = this;
    const result = analysis.resultAt(revision);
    if (result) await showPlace(analysis, await analysis.ask(result, { kind: "locate", row }));
  }

  private dropQuestions(): void {
    for (const question of this.questions.values()) question.abort();
    this.questions.clear();
  }

  private post(message: ToPanel): void {
    if (this.ready) void this.view.webview.postMessage(message);
  }
}
