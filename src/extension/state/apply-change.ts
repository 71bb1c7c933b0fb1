import { isDeepStrictEqual } from "node:util";
import { changeSettings, type Settings, type SettingsChange } from "../../core/settings";

/** The settings that can add, remove or reorder the model's parameters. */
const SHAPE_KEYS = ["formula", "weights", "types", "missing", "delimiter", "decimal", "header"] as const;

/** A start has one value for each parameter, so it does not outlive a change to them. */
export function applyChange(settings: Settings, change: SettingsChange): Settings {
  const changed = changeSettings(settings, change);
  const keepsShape = SHAPE_KEYS.every((key) => isDeepStrictEqual(settings[key], changed[key]));
  return keepsShape || "start" in change ? changed : changeSettings(changed, { start: null });
}
