import type { PanelFile, Tab, ToPanel } from "../core/report/protocol";
import type { RowPoint } from "../core/report/views";
import type { Settings } from "../core/settings";

export interface PanelState {
  /** Known before the first result. */
  file: PanelFile | null;
  result: Result | null;
  /** The newest settings, which are ahead of the result's while a fit is under way. */
  settings: Settings;
  /** Set while the result is out of date. */
  work: Work | null;
  cursor: RowPoint | null;
  tab: Tab;
  /** How often Compare Learning Rates has been run since the user last chose a tab. */
  rateRequests: number;
}

export type Result = Extract<ToPanel, { type: "result" }>;
export type Work = Pick<Extract<ToPanel, { type: "working" }>, "activity" | "fraction">;

export function initialState(tab: Tab = "overview"): PanelState {
  return {
    file: null,
    result: null,
    settings: {},
    work: { activity: null, fraction: null },
    cursor: null,
    tab,
    rateRequests: 0,
  };
}

export function nextState(state: PanelState, message: ToPanel): PanelState {
  switch (message.type) {
    case "working": {
      const { file, settings, activity, fraction } = message;
      return { ...state, file, settings, work: { activity, fraction } };
    }
    case "result": {
      // The cursor's place in the plots belongs to one model.
      const cursor = message.revision === state.result?.revision ? state.cursor : null;
      return { ...state, file: message.file, result: message, settings: message.settings, work: null, cursor };
    }
    case "cursor":
      return { ...state, cursor: message.point };
    case "show":
      return { ...state, tab: message.tab, rateRequests: message.compareRates ? state.rateRequests + 1 : 0 };
    default:
      return state;
  }
}
