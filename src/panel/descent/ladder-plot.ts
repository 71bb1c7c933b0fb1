import { formatNumber } from "../../core/format";
import type { LadderView } from "../../core/report/views";
import { costLabel, costsOf, describeStep, onLogAxis } from "../charts/cost-plot";
import { distinctLook, extent, joinTargets, type Plot, type Series } from "../charts/plot";

/** The top of the chart, as a multiple of the starting cost: enough to show that a run is rising. */
const HEADROOM = { linear: 1.5, log: 1000 };
/** A run's last point is held to this multiple of the top, as a canvas cannot draw a line to one far outside it. */
const MOST_OVERSHOOT = 100;

/** Every run's cost on one chart. Diverging runs leave through its top instead of flattening the others. */
export function ladderPlot({ runs }: LadderView, logView: boolean): Plot & { runOf: number[] } {
  const start = costsOf(runs[0].trace, logView)[0];
  const ceiling = start * (logView ? HEADROOM.log : HEADROOM.linear) || 1;
  const series = runs.map(({ trace }, index): Series => {
    const costs = costsOf(trace, logView);
    const leaves = costs.findIndex((cost) => cost > ceiling);
    const y = costs
      .slice(0, leaves < 0 ? undefined : leaves + 1)
      .map((cost) => Math.min(cost, MOST_OVERSHOOT * ceiling));
    return { ...distinctLook(index), x: trace.iterations.slice(0, y.length), y: logView ? onLogAxis(y) : y };
  });
  const targets = joinTargets(series, (run, step) => {
    const { alpha, verdict, trace } = runs[run];
    return `α = ${formatNumber(alpha, 3)}, ${verdict}. ${describeStep(trace, step)}`;
  });
  return {
    x: { label: "Iteration", whole: true, min: 0, max: Math.max(1, extent(targets.x)[1]) },
    y: { label: costLabel(logView && runs[0].trace.excess !== null, logView), log: logView, max: ceiling },
    series,
    targets,
    runOf: targets.seriesOf,
  };
}
