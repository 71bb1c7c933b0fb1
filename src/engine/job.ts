import type { Severities } from "../core/findings/linter";
import type { Settings } from "../core/settings";

/** A table to read. Each job carries its inputs, so a new worker can take over from a dead one. */
export type Input =
  /** A file, in the settings' encoding. It is read again when it has changed. */
  | { path: string }
  /** UTF-8 in shared memory, so that sending it copies nothing. `stamp` changes whenever the text does. */
  | { bytes: Uint8Array; stamp: string };

export interface Job {
  input: Input;
  settings: Settings;
  /** The table that `settings.validation` names. */
  validation?: Input;
  /** The table to predict. */
  other?: Input;
  severities?: Severities;
}
