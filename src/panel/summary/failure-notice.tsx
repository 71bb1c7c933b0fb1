import type { JSX } from "preact";
import type { Span } from "../../core/errors";
import type { Failure } from "../../core/report/report";
import { run } from "../host";
import { Notice } from "../widgets/message";

export function FailureNotice({ failure }: { failure: Failure }): JSX.Element {
  const { message, formula, span } = failure;
  return (
    <div id="failure" class="failure" role="alert">
      <Notice severity="error" text={message}>
        {formula !== null && span !== null ? (
          <Pointer formula={formula} span={span} />
        ) : (
          <button onClick={() => run("refit")}>Fit Again</button>
        )}
      </Notice>
    </div>
  );
}

const CONTEXT_CHARACTERS = 40;

/** The part of the formula around its fault, which is underlined. */
function Pointer({ formula, span: { start, end } }: { formula: string; span: Span }): JSX.Element {
  const from = Math.max(0, start - CONTEXT_CHARACTERS);
  const to = end + CONTEXT_CHARACTERS;
  return (
    <p class="pointer">
      {from > 0 && "…"}
      {formula.slice(from, start)}
      {/* Where something is missing, a blank is underlined in its place. */}
      <mark>{formula.slice(start, end) || "\u00a0"}</mark>
      {formula.slice(end, to)}
      {to < formula.length && "…"}
      <span class="unseen"> (at character {start + 1})</span>
    </p>
  );
}
