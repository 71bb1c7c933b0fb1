import * as v from "valibot";
import type { Memento } from "vscode";
import { changeSettings, SettingsSchema, type Settings } from "../../core/settings";

/** Every later release must go on reading version 1. */
const RecordSchema = v.object({ version: v.literal(1), settings: SettingsSchema });
const PREFIX = "settings:";

/** Each file's settings, by its URI, from one window to the next. */
export class SettingsStore {
  constructor(private readonly memento: Memento) {}

  /** A record that is damaged, or from a newer release, counts as none and stays as it is. */
  read(uri: string): Settings | undefined {
    const record = v.safeParse(RecordSchema, this.memento.get(PREFIX + uri));
    return record.success ? record.output.settings : undefined;
  }

  write(uri: string, settings: Settings | undefined): void {
    void this.memento.update(PREFIX + uri, settings && { version: 1, settings });
  }

  /** Follows the renaming of a file or a folder. */
  move(from: string, to: string): void {
    for (const key of this.memento.keys()) {
      const newKey = afterRename(key, PREFIX + from, PREFIX + to);
      if (newKey === key) continue;
      void this.memento.update(newKey, this.memento.get(key));
      void this.memento.update(key, undefined);
    }
    this.changeValidations((validation) => afterRename(validation, from, to));
  }

  /** Whatever was validated on this table goes back to cross-validation. */
  forgetValidation(uri: string): void {
    this.changeValidations((validation) => (validation === uri ? undefined : validation));
  }

  private changeValidations(change: (validation: string) => string | undefined): void {
    for (const uri of this.memento.keys().map((key) => key.slice(PREFIX.length))) {
      const settings = this.read(uri);
      if (!settings?.validation) continue;
      const validation = change(settings.validation);
      if (validation !== settings.validation) this.write(uri, changeSettings(settings, { validation }));
    }
  }
}

/** What a URI is called once the file or folder `from` has become `to`. */
export function afterRename(uri: string, from: string, to: string): string {
  return uri === from || uri.startsWith(`${from}/`) ? to + uri.slice(from.length) : uri;
}
