import type { JSX } from "preact";
import { run } from "./host";
import type { Work } from "./state";

/** Says that a fit is under way. The stylesheet holds it back for a moment, so that a quick refit does not flicker. */
export function Progress({ work, replacing }: { work: Work; replacing: boolean }): JSX.Element {
  const activity = work.activity ?? "Fitting";
  return (
    <aside class="progress" aria-label="Progress">
      <span role="status">
        {activity}… {replacing && <span class="hint">The results shown are out of date.</span>}
      </span>
      {work.fraction === null ? (
        <progress key="unknown" aria-label={activity} />
      ) : (
        <progress key="known" aria-label={activity} value={work.fraction} />
      )}
      <button onClick={() => run("cancel")}>Cancel</button>
    </aside>
  );
}
