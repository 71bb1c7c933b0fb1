// Plots in which each point is a row of the file.
import { formatQuantity } from "../../core/format";
import type { Axis, FitPlot, RowPoint, Scatter } from "../../core/report/views";
import { digitsToResolve } from "../wording";
import { extent, type Plot, type Series } from "./plot";

/** The rows as points, between the series `under` and `over` them. */
export function scatterPlot(scatter: Scatter, under: Series[], over: Series[] = []): Plot {
  const { xAxis, yAxis, x, y } = scatter;
  const describeX = describer(xAxis, x);
  const describeY = describer(yAxis, y);
  return {
    x: xAxis,
    y: yAxis,
    series: [...under, { shape: "points", color: "blue", x, y }, ...over],
    targets: { x, y, describe: (index) => `${describeX(index)}, ${describeY(index)}` },
  };
}

export function fitPlot(fit: FitPlot): Plot {
  const { curve } = fit;
  if (!curve) return scatterPlot(fit, [diagonal(fit.x, "Perfect prediction")]);
  const { x, y, confidence, prediction } = curve;
  const bands: Series[] = [];
  if (confidence) {
    const outline = { x: [...x, ...x.toReversed()], y: [...confidence.lower, ...confidence.upper.toReversed()] };
    bands.push({ name: "95% confidence", shape: "area", color: "red", ...outline });
  }
  if (prediction) {
    const edges = { x: [...x, NaN, ...x], y: [...prediction.lower, NaN, ...prediction.upper] };
    bands.push({ name: "95% prediction", shape: "guide", color: "red", dash: "dashed", ...edges });
  }
  return scatterPlot(fit, bands, [{ shape: "line", color: "red", x, y }]);
}

/** The line y = x, across these values. */
export function diagonal(values: number[], name?: string): Series {
  const ends = extent(values);
  return { name, shape: "guide", color: "neutral", dash: "dashed", x: ends, y: ends };
}

/** A row's value of the feature on the scatter's x axis. */
export function featurePlace({ features }: RowPoint, { xAxis }: Scatter): number | null {
  return features.find(({ label }) => label === xAxis.label)?.value ?? null;
}

function describer({ label, isDate }: Axis, values: number[]): (index: number) => string {
  return (index) => {
    const [least, greatest] = extent(values);
    const digits = Math.max(5, digitsToResolve(Math.abs(values[index]), (greatest - least) / 100));
    return `${label} ${formatQuantity(values[index], isDate, digits)}`;
  };
}
