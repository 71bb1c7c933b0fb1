import { formatNumber } from "../../core/format";
import type { Trace } from "../../core/report/views";
import { extent, type Plot, type Series } from "./plot";

/** Chart.js's log axis breaks near the ends of the floating-point range. */
const LOG_RANGE = 1e150;
/** A run that rises this many times above its start needs a log axis, or it would look flat until its last step. */
const STEEP_RISE = 100;
/** A run that has all but finished falling within this share of its iterations would hug the axes of a plain chart. */
const EARLY = 0.03;

/** J by iteration with the optimum marked, or else J − J* on a log axis. */
export function costPlot(trace: Trace, logView: boolean): Plot {
  const { iterations, cost, optimum } = trace;
  const showsExcess = logView && trace.excess !== null;
  const log = logView || extent(cost)[1] > STEEP_RISE * cost[0];
  const shift = !log && fallsEarly(trace) ? 1 : 0;
  const x = iterations.map((iteration) => iteration + shift);
  const y = log ? onLogAxis(costsOf(trace, logView)) : cost;
  const ends = [shift, Math.max(1, x[x.length - 1])];
  const series: Series[] = [{ name: showsExcess ? undefined : "J", shape: "trail", color: "blue", x, y }];
  if (!showsExcess && optimum !== null && (!log || optimum > 0)) {
    const name = `Optimum J* = ${formatNumber(optimum)}`;
    series.push({ name, shape: "line", color: "green", dash: "dashed", x: ends, y: [optimum, optimum] });
  }
  return {
    x: {
      label: shift ? "Iteration, log scale" : "Iteration",
      log: shift > 0,
      shift,
      whole: true,
      min: ends[0],
      max: ends[1],
    },
    y: { label: costLabel(showsExcess, log), log },
    series,
    targets: { x, y, describe: (step) => describeStep(trace, step) },
  };
}

function fallsEarly({ iterations, cost }: Trace): boolean {
  const last = cost.length - 1;
  const fall = cost[0] - cost[last];
  const nearlyDone = cost.findIndex((value) => value - cost[last] <= fall / 10);
  return fall > 0 && iterations[nearlyDone] < EARLY * iterations[last];
}

export function costsOf(trace: Trace, logView: boolean): number[] {
  return (logView && trace.excess) || trace.cost;
}

export function costLabel(showsExcess: boolean, log: boolean): string {
  return `${showsExcess ? "J − J*" : "Cost J(θ)"}${log ? ", log scale" : ""}`;
}

/** Leaves out what a log axis cannot show. */
export function onLogAxis(values: number[]): number[] {
  return values.map((value) => (value > 1 / LOG_RANGE && value < LOG_RANGE ? value : NaN));
}

export function describeStep({ iterations, cost }: Trace, step: number): string {
  return `Iteration ${formatNumber(iterations[step], 9)}: J = ${formatNumber(cost[step])}`;
}
