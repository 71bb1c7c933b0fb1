import * as vscode from "vscode";
import { Cancelled, InputError } from "../core/errors";
import { formatCount } from "../core/format";
import type { Answer, Queries, Query } from "../core/report/queries";
import { changeSettings, type Settings, type SettingsChange } from "../core/settings";
import { EngineClient, type AskOptions } from "../engine/client";
import type { Job } from "../engine/job";
import type { Progress } from "../engine/messages";
import { labelOf } from "./files/encodings";
import { nameOf } from "./files/uris";
import { WatchedTable, type TableChange } from "./files/watched-table";
import { log } from "./log";
import { describeError } from "./notify";
import { failedFit, formulaOf, type Result } from "./result";
import { defaultSettings, refitDelay, ruleSeverities } from "./state/configuration";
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
  /** Fires when a result is withdrawn or arrives, on progress, and on disposal. */
  readonly onDidChange = this.changed.event;
  /** The last result, which may be out of date. */
  latest: Result | undefined;
  /** Whether the places in `latest` still fit the text. */
  textIsUnchanged = true;
  progress: Progress | undefined;

  private readonly fileSettings: FileSettings;
  private readonly engine: EngineClient;
  private readonly table: WatchedTable;
  private validationTable: WatchedTable | undefined;
  /** The fit that is due or running. */
  private pending: AbortController | undefined;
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
    return this.pending || this.disposed ? undefined : this.latest;
  }

  get settings(): Settings {
    return this.fileSettings.current;
  }

  get canUndo(): boolean {
    return this.fileSettings.canUndo;
  }

  /** The formula for an edit to start from: the last one fitted, unless a newer one is on its way. */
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
    this.replaceSettings(changeSettings(this.settings, change));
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
    this.pending?.abort();
    this.pending = new AbortController();
    const { signal } = this.pending;
    const timer = setTimeout(() => void this.fit(signal), delayMs);
    signal.addEventListener("abort", () => clearTimeout(timer));
    this.progress = undefined;
    this.changed.fire();
  }

  /** Stops the fit, and whatever else the engine is doing for this file. */
  cancel(): void {
    this.pending?.abort();
    this.engine.cancel();
    if (this.pending) this.publish(failedFit("The fit was cancelled.", this.formula, this.latest), null);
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
    this.pending?.abort();
    this.changed.fire();
    for (const part of [this.engine, this.table, this.validationTable, this.changed]) part?.dispose();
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
      const job = await this.prepareJob();
      const fit = await this.engine.ask(job, { kind: "fit", hurry: true }, { signal, onProgress });
      if (signal.aborted) return;
      if ("report" in fit) this.fileSettings.amend(withFoundExclusions(this.settings, fit.report.rows.excluded));
      this.publish(fit, job);
      const outcome = "report" in fit ? `fitted ${formatCount(fit.report.rows.used, "row")}` : "no model";
      log().info(`${nameOf(this.uri)}: ${outcome} in ${Math.round(performance.now() - began)} ms`);
      if (fit.isDraft) await this.completeDraft(job);
    } catch (error) {
      if (!signal.aborted) this.publish(failedFit(describeError(error), this.formula, this.latest), null);
    }
  }

  /** Waits until the draft has been painted, and gives up if a change has withdrawn it. */
  private async completeDraft(job: Job): Promise<void> {
    const draft = this.latest;
    await new Promise((resolve) => setTimeout(resolve, DRAFT_PAUSE_MS));
    if (this.current !== draft) return;
    const fit = await this.engine.ask(job, { kind: "fit" }).catch(() => undefined);
    if (fit && this.current === draft) this.publish(fit, job);
  }

  private async prepareJob(): Promise<Job> {
    const [table, validation] = await Promise.all([this.table.read(), this.watchValidation()?.read()]);
    // The editor's choice of encoding is kept for when the file is read from disk, here or by a saved model.
    if (table.encoding) this.fileSettings.amend(changeSettings(this.settings, { encoding: labelOf(table.encoding) }));
    const severities = ruleSeverities(this.uri);
    return { input: table.input, validation: validation?.input, settings: this.settings, severities };
  }

  private watchValidation(): WatchedTable | undefined {
    const { validation } = this.settings;
    if (validation === this.validationTable?.uri.toString()) return this.validationTable;
    this.validationTable?.dispose();
    const onChange = (change: TableChange): void => this.onTableChange(change);
    this.validationTable = validation ? new WatchedTable(vscode.Uri.parse(validation), onChange) : undefined;
    return this.validationTable;
  }

  private publish(fit: Answer<"fit">, job: Job | null): void {
    this.latest = { revision: ++lastRevision, settings: this.settings, fit, job };
    this.pending = this.progress = undefined;
    this.textIsUnchanged = true;
    this.changed.fire();
  }
}
