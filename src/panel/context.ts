import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { initialState, type PanelState } from "./state";

export const PanelContext = createContext(initialState());

export function usePanel(): PanelState {
  return useContext(PanelContext);
}

/** The revision of the result on show. */
export function useRevision(): number {
  return usePanel().result?.revision ?? 0;
}

/** Whether the lines and fixes of a result, by default the one on show, may no longer be the file's. */
export function useOutOfDate(revision?: number): boolean {
  const { work, result } = usePanel();
  return work !== null || (revision !== undefined && revision !== result?.revision);
}

const kept = new Map<string, unknown>();

/** Like `useState`, but the value outlives its component, so that a tab is found as it was left. */
export function useKept<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(kept.has(key) ? (kept.get(key) as Value) : initial);
  const keep = (next: Value): void => {
    kept.set(key, next);
    setValue(next);
  };
  return [value, keep];
}
