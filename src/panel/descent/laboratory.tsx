import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { DescentView, Trace } from "../../core/report/views";
import { Chart } from "../charts/chart";
import { costPlot } from "../charts/cost-plot";
import { useKept } from "../context";
import { Checkbox } from "../widgets/fields";
import { describeSample } from "../wording";
import { framePlot } from "./frame-plot";
import { Player } from "./player";
import { ContourChart, MeshChart, StartControls } from "./surface-charts";

/** One run of the descent from four sides, all at the iteration that the slider chooses. */
export function Laboratory({ view, onAxes }: { view: DescentView; onAxes: (axes: number[]) => void }): JSX.Element {
  const { trace, surface } = view;
  // A new run is shown at its end.
  const [moved, setMoved] = useState<{ trace: Trace; step: number } | null>(null);
  const step = moved?.trace === trace ? moved.step : trace.iterations.length - 1;
  // Their lists can hold thousands of terms, which must not be rendered again at every step of Play.
  const controls = useMemo(() => surface && <StartControls view={view} surface={surface} onAxes={onAxes} />, [view]);

  return (
    <>
      <Player trace={trace} step={step} onStep={(next) => setMoved({ trace, step: next })} />
      <div class="charts">
        {surface && <ContourChart view={view} surface={surface} step={step} />}
        <FrameChart playback={view.playback} step={step} />
        {controls}
        <CostChart trace={trace} step={step} />
        {surface?.axes.length === 2 && <MeshChart view={view} surface={surface} step={step} />}
      </div>
      {!surface && <p class="hint">The contours of J need its exact optimum, which is not known for this model.</p>}
    </>
  );
}

function FrameChart({ playback, step }: { playback: DescentView["playback"]; step: number }): JSX.Element {
  const { fit, frames } = playback;
  const plot = useMemo(() => framePlot(fit, frames, step), [playback, step]);
  return (
    <Chart
      title="Fit at this iteration"
      hint={
        fit.curve ? "As J falls, the curve settles on the points." : "As J falls, the points approach the diagonal."
      }
      note={describeSample(fit.rows.length, fit.total)}
      plot={plot}
      size="tall"
    />
  );
}

function CostChart({ trace, step }: { trace: Trace; step: number }): JSX.Element {
  const [logView, setLogView] = useKept("log view", false);
  const plot = useMemo(() => costPlot(trace, logView), [trace, logView]);
  return (
    <Chart
      title="Cost by iteration"
      hint={
        logView ? "A straight fall is steady convergence; steeper is faster." : "With a good α, J falls at every step."
      }
      plot={plot}
      mark={plot.targets && [plot.targets.x[step], plot.targets.y[step]]}
      size="tall"
    >
      <Checkbox label="Log view" checked={logView} onChange={setLogView} />
    </Chart>
  );
}
