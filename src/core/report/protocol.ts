// The messages between the extension and its panel.
import type { FormulaEdit } from "../design/edit";
import type { FindingCode, Location } from "../findings/finding";
import type { Settings, SettingsChange } from "../settings";
import type { Answer, ExportFormat, Query, ViewQueries } from "./queries";
import type { RowPoint } from "./views";

export const TABS = ["overview", "descent", "residuals", "tune", "predict", "data"] as const;
export type Tab = (typeof TABS)[number];
/** What the panel may ask. */
export type ViewKind = keyof ViewQueries | "locate";

export type ToPanel =
  /** The text or the settings have changed: what is on show is out of date until the next `result`. */
  | { type: "working"; file: PanelFile; settings: Settings; activity: string | null; fraction: number | null }
  /**
   * `revision` grows with each result, but a draft keeps its own when it is completed.
   * A cancelled or crashed fit arrives as a failure.
   */
  | {
      type: "result";
      revision: number;
      file: PanelFile;
      settings: Settings;
      canUndo: boolean;
      canReset: boolean;
      fit: Answer<"fit">;
    }
  /** Every `ask` gets one of these two, unless a newer `ask` of its kind or a newer result has replaced it. */
  | { type: "answer"; id: number; view: Answer<ViewKind> }
  | { type: "refusal"; id: number; message: string }
  | { type: "cursor"; point: RowPoint | null }
  | { type: "show"; tab: Tab; compareRates: boolean };

/** The panel keeps `uri` as its state, so that it comes back after a reload. */
export interface PanelFile {
  uri: string;
  name: string;
}

export type FromPanel =
  | { type: "ready" }
  | { type: "change"; change: SettingsChange }
  | { type: "edit-formula"; edit: FormulaEdit }
  | { type: "ask"; id: number; revision: number; query: Query<ViewKind> }
  /** `finding` and `fix` are places in that revision's lists. */
  | { type: "fix"; revision: number; finding: number; fix: number }
  | { type: "reveal"; location: Location }
  | { type: "reveal-row"; revision: number; row: number }
  | { type: "explain"; code: FindingCode }
  | { type: "export"; format: ExportFormat }
  | { type: "run"; action: PanelAction };

export const PANEL_ACTIONS = [
  "refit",
  "cancel",
  "undo",
  "reset",
  "save-model",
  "predict-file",
  "choose-validation",
  "reopen-with-encoding",
] as const;
export type PanelAction = (typeof PANEL_ACTIONS)[number];

/** Each format's name is also its language in the editor. */
export const EXPORT_FORMATS: { format: ExportFormat; label: string; description: string }[] = [
  { format: "typescript", label: "TypeScript function", description: "predicts, with no dependencies" },
  { format: "python", label: "Python function", description: "predicts, with no dependencies" },
  { format: "sql", label: "SQL query", description: "the prediction for each row" },
  { format: "markdown", label: "Markdown table", description: "the coefficients" },
  { format: "html", label: "HTML report", description: "with its charts, in one file" },
];
