import { isDeepStrictEqual } from "node:util";
import type { Settings } from "../../core/settings";
import { followEdit, type LineEdit } from "./follow-edit";
import type { SettingsStore } from "./settings-store";

const MOST_UNDO_STEPS = 100;

/** One file's settings, with their history. A file follows the defaults until it is given settings of its own. */
export class FileSettings {
  private own: Settings | undefined;
  private history: (Settings | undefined)[] = [];

  constructor(
    private readonly uri: string,
    private readonly store: SettingsStore,
    private readonly defaults: () => Settings,
  ) {
    this.own = store.read(uri);
  }

  get current(): Settings {
    return this.own ?? this.defaults();
  }

  get canUndo(): boolean {
    return this.history.length > 0;
  }

  get canReset(): boolean {
    return !isDeepStrictEqual(this.current, this.defaults());
  }

  /** A change of the user's, which can be undone. `undefined` goes back to the defaults. */
  replace(settings: Settings | undefined): void {
    if (!isDeepStrictEqual(settings ?? this.defaults(), this.current)) {
      this.history = [...this.history, this.own].slice(-MOST_UNDO_STEPS);
    }
    this.keep(settings);
  }

  /** Bookkeeping, which is no step of the history. */
  amend(settings: Settings): void {
    if (!isDeepStrictEqual(settings, this.current)) this.keep(settings);
  }

  undo(): void {
    if (this.canUndo) this.keep(this.history.pop());
  }

  /** Keeps line numbers on their lines, in the history too. */
  follow(edit: LineEdit): void {
    this.history = this.history.map((settings) => settings && followEdit(settings, edit));
    this.amend(followEdit(this.current, edit));
  }

  private keep(settings: Settings | undefined): void {
    this.own = settings;
    this.store.write(this.uri, settings);
  }
}

/** Whether `next` can replace `own` with nothing lost. */
export function keepsAll(next: Settings, own: Settings): boolean {
  return isDeepStrictEqual({ ...next, ...own }, next);
}
