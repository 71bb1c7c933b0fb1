import type { ComponentChildren, JSX } from "preact";
import type { Asked } from "../use-view";
import { Notice } from "./message";

interface Props<View> {
  asked: Asked<View>;
  children: (view: View) => ComponentChildren;
}

/** Shows a view, or why there is none, and marks it while a newer one is awaited. */
export function ViewFrame<View>({ asked, children }: Props<View>): JSX.Element {
  const { view, refusal, waiting } = asked;
  return (
    <div class="view" aria-busy={waiting}>
      {waiting && <progress aria-label="Calculating" />}
      <div class="view-content">
        {view !== null && children(view)}
        {refusal !== null && <Notice severity="info" text={refusal} />}
        {view === null && refusal === null && <p class="hint delayed">Calculating…</p>}
      </div>
    </div>
  );
}
