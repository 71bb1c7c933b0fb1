import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { run } from "./host";
import type { Work } from "./state";

/** As the stylesheet's `--patience`. */
const PATIENCE_MS = 250;

/** Says that a fit is under way, after a moment: a quick refit should not flicker, nor wait for this to be drawn. */
export function Progress({ work, replacing }: { work: Work; replacing: boolean }): JSX.Element | null {
  const [isDue, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!isDue) return null;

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
