// The panel's only link to the extension.
import type { FormulaEdit } from "../core/design/edit";
import type { FromPanel, PanelAction, Tab, ToPanel } from "../core/report/protocol";
import type { SettingsChange } from "../core/settings";

/** What VS Code keeps over a window reload. */
interface SavedState {
  uri: string;
  tab: Tab;
}

declare function acquireVsCodeApi(): {
  postMessage(message: FromPanel): void;
  getState(): SavedState | undefined;
  setState(state: SavedState): void;
};

export const host = acquireVsCodeApi();

/** Returns the function that stops listening. */
export function listen(receive: (message: ToPanel) => void): () => void {
  const listener = (event: MessageEvent<ToPanel>): void => receive(event.data);
  window.addEventListener("message", listener);
  return () => window.removeEventListener("message", listener);
}

export function change(settings: SettingsChange): void {
  host.postMessage({ type: "change", change: settings });
}

export function editFormula(edit: FormulaEdit): void {
  host.postMessage({ type: "edit-formula", edit });
}

export function run(action: PanelAction): void {
  host.postMessage({ type: "run", action });
}

export function revealRow(revision: number, row: number): void {
  host.postMessage({ type: "reveal-row", revision, row });
}

export function revealLine(line: number): void {
  host.postMessage({ type: "reveal", location: { line, column: 1, endLine: line, endColumn: 1, field: 1 } });
}
