import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Report } from "../../core/report/report";
import { useKept, usePanel } from "../context";
import { change } from "../host";
import { useView } from "../use-view";
import { Disclosure } from "../widgets/disclosure";
import { Checkbox } from "../widgets/fields";
import { ViewFrame } from "../widgets/view-frame";
import { describeEnding, SOLVER_NAMES } from "../wording";
import { Hessian } from "./hessian";
import { Ladder } from "./ladder";
import { Laboratory } from "./laboratory";
import { Solvers } from "./solvers";

/** Above this many cells of X, the comparisons take long enough that they wait to be asked for. */
const QUICK_CELLS = 200_000;

export function DescentTab({ report }: { report: Report }): JSX.Element {
  const [chosenAxes, setAxes] = useKept<number[] | undefined>("axes", undefined);
  const axes = chosenAxes?.every((index) => index < report.coefficients.length) ? chosenAxes : undefined;
  const asked = useView("descent", { axes });
  const quick = report.rows.used * report.coefficients.length <= QUICK_CELLS;
  const [showsLadder, setShowsLadder] = useState(quick);
  const [showsSolvers, setShowsSolvers] = useState(quick);

  // Compare Learning Rates scrolls to the ladder, once the charts above it have taken their room.
  const ladder = useRef<HTMLElement>(null);
  const { rateRequests } = usePanel();
  const laidOut = asked.view !== null || asked.refusal !== null;
  useLayoutEffect(() => {
    if (rateRequests === 0) return;
    setShowsLadder(true);
    requestAnimationFrame(() => ladder.current?.scrollIntoView());
  }, [rateRequests, laidOut]);

  return (
    <>
      <RunSummary report={report} />
      <ViewFrame asked={asked}>{(view) => <Laboratory view={view} onAxes={setAxes} />}</ViewFrame>
      <section ref={ladder} class={showsLadder ? "part ladder" : "part"}>
        <h2>
          <Disclosure label="Compare learning rates" quiet open={showsLadder} onToggle={setShowsLadder} />
        </h2>
        {showsLadder && <Ladder />}
      </section>
      <section class="part">
        <h2>
          <Disclosure label="Solvers side by side" quiet open={showsSolvers} onToggle={setShowsSolvers} />
        </h2>
        {showsSolvers && <Solvers />}
      </section>
      {asked.view && <ViewFrame asked={asked}>{(view) => <Hessian view={view} />}</ViewFrame>}
    </>
  );
}

function RunSummary({ report: { solver, descent } }: { report: Report }): JSX.Element {
  const { settings } = usePanel();
  const exact = solver === "normal";
  return (
    <div class="bar spread">
      <p class="run">
        {SOLVER_NAMES[exact ? "batch" : solver]} {describeEnding(descent)}.{" "}
        {exact && (
          <span class="hint">
            θ itself comes from the normal equation.{" "}
            <button class="link" onClick={() => change({ solver: "batch" })}>
              Use descent instead
            </button>
          </span>
        )}
      </p>
      <Checkbox
        label="Scale the features"
        checked={settings.scale !== "none"}
        onChange={(on) => change({ scale: on ? "standard" : "none" })}
      />
    </div>
  );
}
