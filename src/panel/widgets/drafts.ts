// Controls show the extension's settings. These hooks cover the time in which the user is ahead of them.
import { useEffect, useRef, useState } from "preact/hooks";
import { usePanel, useRevision } from "../context";

/** A change that has started no fit after this long was refused, and the control must show the truth again. */
const REFUSED_AFTER_MS = 1000;
const TYPING_PAUSE_MS = 350;

/** The user's choice until the result that follows it arrives, and `value` from then on. */
export function useDraft<Value>(value: Value): [Value, (chosen: Value) => void] {
  const revision = useRevision();
  const working = usePanel().work !== null;
  const [draft, setDraft] = useState<{ chosen: Value; revision: number } | null>(null);

  useEffect(() => {
    if (!draft || working) return undefined;
    const timer = setTimeout(() => setDraft(null), REFUSED_AFTER_MS);
    return () => clearTimeout(timer);
  }, [draft, working]);

  return [draft?.revision === revision ? draft.chosen : value, (chosen) => setDraft({ chosen, revision })];
}

export interface Typing {
  text: string;
  /** Whether there is anything to finish or abandon. */
  isUnderWay: boolean;
  /** Takes the box's new text, and submits it at the next pause unless it is `unfinished`. */
  type(text: string, unfinished?: boolean): void;
  /** Submits what is still unsent, and lets the box follow its setting again. */
  finish(): void;
  abandon(): void;
}

/** The text of a box that applies itself as it is typed in. No arriving result replaces it until `finish`. */
export function useTyping(value: string, submit: (text: string) => boolean): Typing {
  const [settled, setSubmitted] = useDraft(value);
  const [typed, setTyped] = useState<string | null>(null);
  const unsent = useRef<{ text: string; timer?: number } | null>(null);

  const takeUnsent = (): string | undefined => {
    const { text, timer } = unsent.current ?? {};
    window.clearTimeout(timer);
    unsent.current = null;
    return text;
  };

  const send = (): void => {
    const text = takeUnsent();
    if (text !== undefined && submit(text)) setSubmitted(text);
  };

  return {
    text: typed ?? settled,
    isUnderWay: typed !== null,
    type(text, unfinished = false) {
      takeUnsent();
      setTyped(text);
      unsent.current = { text, timer: unfinished ? undefined : window.setTimeout(send, TYPING_PAUSE_MS) };
    },
    finish() {
      send();
      setTyped(null);
    },
    abandon() {
      takeUnsent();
      setTyped(null);
    },
  };
}
