import * as vscode from "vscode";
import { Cancelled, InputError } from "../core/errors";
import { formatCount } from "../core/format";
import type { Answer, Queries, Query } from "../core/report/queries";
import { changeSettings, type Settings, type SettingsChange } from "../core/settings";
import { EngineClient, type AskOptions } from "../engine/client";
import type { Job } from "../engine/job";
import type { Progress } from "../engine/messages";
import { labelOf, restoreEncoding } from "./files/encodings";
import type { Snapshot } from "./files/read-table";
import { nameOf } from "./files/uris";
import { WatchedTable, type TableChange } from "./files/watched-table";
import { log } from "./log";
import { describeError, reportingErrors } from "./notify";
import { failedFit, formulaOf, isSameModel, type Result } from "./result";
import { applyChange } from "./state/apply-change";
import { defaultSettings, refitDelay, ruleSeverities } from "./state/configuration";
import { isEditable } from "./state/editable-formula";
import { FileSettings } from "./state/file-settings";
import { withFoundExclusions } from "./state/follow-edit";
import type { SettingsStore } from "./state/settings-store";

/** Time for the panel to paint a draft, before completing it takes every core. */
const DRAFT_PAUSE_MS = 200;

/** Counted over all files, so that a revision never names two results. */
let lastRevision = 0;

/**
 * Keeps one file's fit up to date with its text and its settings.
 * Any change withdraws `current` at once, and only the newest fit can put a result back.
 */
export class Analysis implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when a result is withdrawn, arrives or is completed, on progress, and on disposal. */
  readonly onDidChange = this.changed.event;
  private readonly withdrawn = new vscode.EventEmitter<void>();
  /** Fires when all that was said of the current result stops holding. */
  readonly onDidWithdraw = this.withdrawn.event;
  /** The last result, which may be out of date. */
  latest: Result | undefined;
  /** Whether the places in `latest` still fit the text. */
  textIsUnchanged = true;
  progress: Progress | undefined;

  private readonly fileSettings: FileSettings;
  private readonly engine: EngineClient;
  private readonly table: WatchedTable;
  private validationTable: WatchedTable | undefined;
  /** Stops the newest fit, the completion of its draft included. */
  private work = new AbortController();
  private awaitsResult = false;
  /** The last formula in which the engine found no fault. */
  private soundFormula = "";
  private disposed = false;

  constructor(
    readonly uri: vscode.Uri,
    store: SettingsStore,
    workerScript: string,
  ) {
    this.engine = new EngineClient(workerScript);
    this.engine.warmUp();
    this.fileSettings = new FileSettings(uri.toString(), store, () => defaultSettings(uri));
    this.table = new WatchedTable(uri, (change) => {
      this.textIsUnchanged = false;
      for (const edit of change.edits) this.fileSettings.follow(edit);
      this.onTableChange(change);
    });
    this.refit();
  }

  /** The result for the text and the settings as they are now. */
  get current(): Result | undefined {
    return this.awaitsResult || this.disposed ? undefined : this.latest;
  }

  get settings(): Settings {
    return this.fileSettings.current;
  }

  get canUndo(): boolean {
    return this.fileSettings.canUndo;
  }

  get canReset(): boolean {
    return this.fileSettings.canReset;
  }

  /** The formula for an edit to start from. A faulty one gives way to the last sound one, or else to none. */
  get editableFormula(): string {
    const columns = this.latest?.fit.columns ?? [];
    return [this.formula, this.soundFormula].find((formula) => isEditable(formula, columns)) ?? "";
  }

  /** The last formula fitted, unless a newer one is on its way. */
  get formula(): string {
    const { formula } = this.settings;
    const isFitted = this.latest?.settings.formula === formula;
    return (isFitted && this.latest ? formulaOf(this.latest) : formula) ?? "";
  }

  /** The result that a revision names, unless it is out of date. */
  resultAt(revision: number): Result | undefined {
    return this.current?.revision === revision ? this.current : undefined;
  }

  change(change: SettingsChange): void {
    this.replaceSettings(applyChange(this.settings, change));
  }

  /** `undefined` goes back to the defaults. */
  replaceSettings(settings: Settings | undefined): void {
    this.fileSettings.replace(settings);
    this.refit();
  }

  undo(): void {
    this.fileSettings.undo();
    this.refit();
  }

  refit(delayMs: number = 0): void {
    if (this.disposed) return;
    this.work.abort();
    this.work = new AbortController();
    this.awaitsResult = true;
    const { signal } = this.work;
    const timer = setTimeout(() => void this.fit(signal), delayMs);
    signal.addEventListener("abort", () => clearTimeout(timer));
    this.progress = undefined;
    this.withdrawn.fire();
    this.changed.fire();
  }

  /** Stops the fit, and whatever else the engine is doing for this file. */
  cancel(): void {
    this.work.abort();
    this.engine.cancel();
    if (this.awaitsResult) this.publish(failedFit("The fit was cancelled.", this.formula, this.latest), null);
  }

  /** The current result, once there is one. */
  async settled(): Promise<Result> {
    while (!this.current) {
      if (this.disposed) throw new Cancelled();
      await this.nextChange();
    }
    return this.current;
  }

  /**
   * Asks about a result. It must be current, since a newer text is written over the bytes that its job points to.
   * `extra` replaces parts of that job.
   */
  async ask<Kind extends keyof Queries>(
    { job }: Result,
    query: Query<Kind>,
    { extra, ...options }: AskOptions & { extra?: Partial<Job> } = {},
  ): Promise<Answer<Kind>> {
    if (!job) throw new InputError("The last fit did not finish.");
    return this.engine.ask({ ...job, ...extra }, query, options);
  }

  dispose(): void {
    this.disposed = true;
    this.work.abort();
    this.withdrawn.fire();
    this.changed.fire();
    for (const part of [this.engine, this.table, this.validationTable, this.withdrawn, this.changed]) part?.dispose();
  }

  private nextChange(): Promise<void> {
    return new Promise((resolve) => {
      const listener = this.onDidChange(() => {
        listener.dispose();
        resolve();
      });
    });
  }

  private onTableChange({ staleBytes }: TableChange): void {
    this.refit(refitDelay(this.uri));
    this.engine.discard(staleBytes);
  }

  private async fit(signal: AbortSignal): Promise<void> {
    const began = performance.now();
    const onProgress = (progress: Progress): void => {
      this.progress = progress;
      this.changed.fire();
    };
    try {
      // Reading the table reuses the memory of its last text, which the worker must have finished with.
      await this.engine.idle();
      if (signal.aborted) return;
      const job = await this.prepareJob(signal);
      const fit = await this.engine.ask(job, { kind: "fit", hurry: true }, { signal, onProgress });
      if (signal.aborted) return;
      if ("report" in fit) this.fileSettings.amend(withFoundExclusions(this.settings, fit.report.rows.excluded));
      const result = this.publish(fit, job);
      const outcome = "report" in fit ? `fitted ${formatCount(fit.report.rows.used, "row")}` : "no model";
      log().info(`${nameOf(this.uri)}: ${outcome} in ${Math.round(performance.now() - began)} ms`);
      // A draft is a sound result, so it stays if completing it fails.
      if (fit.isDraft) await reportingErrors(() => this.completeDraft(result, signal));
    } catch (error) {
      if (!signal.aborted) this.publish(failedFit(describeError(error), this.formula, this.latest), null);
    }
  }

  /** The result keeps its revision, so that the fixes and views on offer stay good. */
  private async completeDraft(draft: Result, signal: AbortSignal): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve, DRAFT_PAUSE_MS));
    const fit = await this.ask(draft, { kind: "fit" }, { signal });
    if (signal.aborted) return;
    const whole = { ...draft, fit };
    if (isSameModel(draft, whole)) {
      this.latest = whole;
      this.changed.fire();
    } else {
      // Validation has brought a finding, or the file has changed on disk and no watcher has said so yet.
      this.withdrawn.fire();
      this.publish(fit, draft.job);
    }
  }

  private async prepareJob(signal: AbortSignal): Promise<Job> {
    const table = await this.readTable(this.table, signal);
    // The editor's choice of encoding is kept for when the file is read from disk, here or by a saved model.
    if (table.encoding) this.fileSettings.amend(changeSettings(this.settings, { encoding: labelOf(table.encoding) }));
    const validationTable = this.watchValidation();
    const validation = validationTable && (await this.readTable(validationTable, signal));
    const severities = ruleSeverities(this.uri);
    return { input: table.input, validation: validation?.input, settings: this.settings, severities };
  }

  private async readTable(table: WatchedTable, signal: AbortSignal): Promise<Snapshot> {
    await restoreEncoding(table.uri, this.settings.encoding);
    // Reopening changes the text, and so starts another fit.
    signal.throwIfAborted();
    const snapshot = await table.read();
    signal.throwIfAborted();
    return snapshot;
  }

  private watchValidation(): WatchedTable | undefined {
    const { validation } = this.settings;
    if (validation === this.validationTable?.uri.toString()) return this.validationTable;
    this.validationTable?.dispose();
    const onChange = (change: TableChange): void => this.onTableChange(change);
    this.validationTable = validation ? new WatchedTable(vscode.Uri.parse(validation), onChange) : undefined;
    return this.validationTable;
  }

  private publish(fit: Answer<"fit">, job: Job | null): Result {
    const result = { revision: ++lastRevision, settings: this.settings, fit, job };
    // Columns have roles only when the formula has been resolved.
    if (job && fit.columns.some(({ role }) => role === "target")) this.soundFormula = formulaOf(result) ?? "";
    this.latest = result;
    this.awaitsResult = false;
    this.progress = undefined;
    this.textIsUnchanged = true;
    this.changed.fire();
    return result;
  }
}
