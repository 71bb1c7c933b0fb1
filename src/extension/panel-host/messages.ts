import * as v from "valibot";
import { FINDING_CODES } from "../../core/findings/finding";
import { EXPORT_FORMATS, PANEL_ACTIONS, type FromPanel } from "../../core/report/protocol";
import type { SettingsChange } from "../../core/settings";

/** A message from the webview, or null when it is none of the protocol's. */
export function parsePanelMessage(message: unknown): FromPanel | null {
  const result = v.safeParse(MessageSchema, message);
  return result.success ? result.output : null;
}

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const place = v.pipe(count, v.minValue(1));
const column = v.string();

/** The values are checked as the change is applied, where a wrong one gets a message for the user. */
const ChangeSchema = v.custom<SettingsChange>((change) => change?.constructor === Object);

const FormulaEditSchema = v.variant("kind", [
  v.object({ kind: v.picklist(["target", "add", "remove"]), column }),
  v.object({ kind: v.literal("features"), columns: v.array(column) }),
  v.object({ kind: v.literal("degree"), column, degree: count }),
  v.object({ kind: v.picklist(["log", "category"]), column, on: v.boolean() }),
  v.object({ kind: v.literal("intercept"), on: v.boolean() }),
]);

const QuerySchema = v.variant("kind", [
  v.object({ kind: v.literal("descent"), axes: v.optional(v.pipe(v.array(count), v.maxLength(2))) }),
  v.object({ kind: v.picklist(["ladder", "solvers"]) }),
  v.object({ kind: v.picklist(["residuals", "tune"]), feature: v.optional(column) }),
  v.object({ kind: v.literal("data"), firstColumn: v.optional(count) }),
  v.object({ kind: v.literal("locate"), row: count }),
  v.object({ kind: v.literal("predict"), values: v.array(v.object({ name: column, value: v.string() })) }),
]);

const LocationSchema = v.object({ line: place, column: place, endLine: place, endColumn: place, field: count });

const MessageSchema = v.variant("type", [
  v.object({ type: v.literal("ready") }),
  v.object({ type: v.literal("change"), change: ChangeSchema }),
  v.object({ type: v.literal("edit-formula"), edit: FormulaEditSchema }),
  v.object({ type: v.literal("ask"), id: count, revision: count, query: QuerySchema }),
  v.object({ type: v.literal("fix"), revision: count, finding: count, fix: count }),
  v.object({ type: v.literal("reveal"), location: LocationSchema }),
  v.object({ type: v.literal("reveal-row"), revision: count, row: count }),
  v.object({ type: v.literal("explain"), code: v.picklist(FINDING_CODES) }),
  v.object({ type: v.literal("export"), format: v.picklist(EXPORT_FORMATS.map(({ format }) => format)) }),
  v.object({ type: v.literal("run"), action: v.picklist(PANEL_ACTIONS) }),
]);
