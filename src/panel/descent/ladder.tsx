import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { formatNumber } from "../../core/format";
import type { LadderView } from "../../core/report/views";
import { Chart } from "../charts/chart";
import { Swatch } from "../charts/legend";
import { useKept, usePanel } from "../context";
import { change } from "../host";
import { useView } from "../use-view";
import { Checkbox } from "../widgets/fields";
import { Icon } from "../widgets/icon";
import { ViewFrame } from "../widgets/view-frame";
import { ladderPlot } from "./ladder-plot";

export function Ladder(): JSX.Element {
  return <ViewFrame asked={useView("ladder", {})}>{(view) => <LadderChart view={view} />}</ViewFrame>;
}

function LadderChart({ view }: { view: LadderView }): JSX.Element {
  const { settings } = usePanel();
  const [logView, setLogView] = useKept("ladder log view", false);
  const plot = useMemo(() => ladderPlot(view, logView), [view, logView]);
  // Steepest descent chooses its own steps, so adopting a rate means leaving it.
  const adopt = (alpha: number): void =>
    change(settings.solver === "steepest" ? { alpha, solver: "batch" } : { alpha });

  return (
    <div class="ladder-layout">
      <Chart
        title="Cost for each α"
        hint={`The fastest fall is best, and α must stay below ${formatNumber(view.alphaLimit, 3)}. Click a rate to use it.`}
        plot={plot}
        pick={{ does: "uses that rate", run: (target) => adopt(view.runs[plot.runOf[target]].alpha) }}
        size="tall"
      >
        <Checkbox label="Log view" name="Log view of the rates" checked={logView} onChange={setLogView} />
      </Chart>
      <ul class="rates">
        {view.runs.map(({ alpha, verdict }, index) => (
          <li key={alpha}>
            <button class="quiet" aria-pressed={alpha === settings.alpha} onClick={() => adopt(alpha)}>
              <Swatch look={plot.series[index]} />
              <span>α = {formatNumber(alpha, 3)}</span>{" "}
              <span class={verdict === "good" ? "good" : "hint"}>{verdict}</span>
              {alpha === settings.alpha && <Icon name="check" />}
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
