// The user's `theta.*` configuration.
import * as v from "valibot";
import * as vscode from "vscode";
import { FINDING_CODES } from "../../core/findings/finding";
import { changeSettings, type Settings } from "../../core/settings";
import type { Job } from "../../engine/job";
import { log } from "../log";
import { describeError } from "../notify";

const DEFAULT_KEYS = ["solver", "scale", "errors", "singular", "missing"] as const;
const RuleSchema = v.tuple([v.picklist(FINDING_CODES), v.picklist(["error", "warning", "info", "off"])]);

/** The settings that a file starts with: those of `theta.defaults` that the user has changed. */
export function defaultSettings(uri: vscode.Uri): Settings {
  const defaults = vscode.workspace.getConfiguration("theta.defaults", uri);
  let settings: Settings = {};
  for (const key of DEFAULT_KEYS) {
    const value = defaults.get(key);
    if (JSON.stringify(value) === JSON.stringify(defaults.inspect(key)?.defaultValue)) continue;
    try {
      settings = changeSettings(settings, { [key]: value });
    } catch (error) {
      log().warn(`Ignoring theta.defaults.${key}: ${describeError(error)}`);
    }
  }
  return settings;
}

export function ruleSeverities(uri: vscode.Uri): Job["severities"] {
  const rules = vscode.workspace.getConfiguration("theta", uri).get<object | null>("rules");
  return Object.fromEntries(Object.entries(rules ?? {}).filter((rule) => v.is(RuleSchema, rule)));
}

export function refitDelay(uri: vscode.Uri): number {
  return Number(vscode.workspace.getConfiguration("theta", uri).get("refitDelay"));
}
