import { formatNumber } from "../../core/format";
import type { LadderView } from "../../core/report/views";
import { costLabel, costsOf, describeStep, onLogAxis } from "../charts/cost-plot";
import { distinctLook, extent, joinTargets, type Plot, type Series } from "../charts/plot";

/** Every run's cost on one chart. Diverging runs leave through its top instead of flattening the others. */
export function ladderPlot({ runs }: LadderView, logView: boolean): Plot & { runOf: number[] } {
  const start = costsOf(runs[0].trace, logView)[0];
  const ceiling = start * (logView ? 1000 : 1.5) || 1;
  const series = runs.map(({ trace }, index): Series => {
    const costs = costsOf(trace, logView);
    const leaves = costs.findIndex((cost) => cost > ceiling);
    const y = costs.slice(0, leaves < 0 ? undefined : leaves + 1).map((cost) => Math.min(cost, 100 * ceiling));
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
