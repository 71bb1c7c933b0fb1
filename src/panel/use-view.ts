import { useLayoutEffect, useState } from "preact/hooks";
import type { ViewKind } from "../core/report/protocol";
import type { Answer, Queries, Query } from "../core/report/queries";
import { useRevision } from "./context";
import { host, listen } from "./host";

/** Asks for a view while its component is shown, and again whenever the question or the result changes. */
export function useView<Kind extends ViewKind>(kind: Kind, ask: Queries[Kind]["ask"]): Asked<Answer<Kind>> {
  const revision = useRevision();
  const question = JSON.stringify([revision, kind, ask]);
  const [reply, setReply] = useState<Reply<Answer<Kind>>>({ question: "", revision, view: null, refusal: null });

  useLayoutEffect(() => {
    const id = ++lastId;
    host.postMessage({ type: "ask", id, revision, query: { kind, ...ask } as Query<ViewKind> });
    return listen((message) => {
      if (!("id" in message) || message.id !== id) return;
      if (message.type === "answer")
        setReply({ question, revision, view: message.view as Answer<Kind>, refusal: null });
      else setReply({ question, revision, view: null, refusal: message.message });
    });
  }, [question]);

  return { ...reply, waiting: reply.question !== question };
}

export interface Asked<View> {
  /** The last answer, which stays on show while the next is awaited. */
  view: View | null;
  refusal: string | null;
  /** The result that `view` belongs to. */
  revision: number;
  waiting: boolean;
}

type Reply<View> = Omit<Asked<View>, "waiting"> & { question: string };

let lastId = 0;
