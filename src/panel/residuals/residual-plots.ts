import { formatCount, formatNumber } from "../../core/format";
import type { Histogram, ResidualsView, Scatter } from "../../core/report/views";
import { extent, type Plot, type Series } from "../charts/plot";
import { diagonal, scatterPlot } from "../charts/row-plots";
import { formatRange } from "../wording";

export function aroundZeroPlot(scatter: Scatter): Plot {
  return scatterPlot(scatter, [{ shape: "guide", color: "neutral", dash: "dashed", x: extent(scatter.x), y: [0, 0] }]);
}

export function quantilePlot(scatter: Scatter): Plot {
  return scatterPlot(scatter, [diagonal(scatter.x)]);
}

export function histogramPlot({ edges, counts }: Histogram): Plot {
  const bars = {
    x: counts.flatMap((_, bin) => [edges[bin], edges[bin], edges[bin + 1], edges[bin + 1]]),
    y: counts.flatMap((count) => [0, count, count, 0]),
  };
  return {
    x: { label: "Residual" },
    y: { label: "Rows", whole: true, min: 0 },
    series: [
      { shape: "area", color: "blue", ...bars },
      { shape: "guide", color: "blue", ...bars },
    ],
    targets: {
      x: counts.map((_, bin) => (edges[bin] + edges[bin + 1]) / 2),
      y: counts,
      describe: (bin) => `${formatCount(counts[bin], "row")} from ${formatRange(edges[bin], edges[bin + 1])}`,
    },
  };
}

type Leverage = NonNullable<ResidualsView["leverage"]>;

/** Each axis runs this factor past its farthest point, to keep it clear of the edge. */
const MARGIN = { x: 1.08, y: 1.15 };
/** Standardised residuals within ±2 are ordinary, so the chart always shows that band. */
const ORDINARY_RESIDUAL = 2;
/** The customary marks of a row worth a look, and of an influential one. */
const COOK_DISTANCES = [0.5, 1];

export function leveragePlot(leverage: Leverage): Plot {
  const right = Math.min(1, MARGIN.x * extent(leverage.x)[1]);
  const top = MARGIN.y * Math.max(ORDINARY_RESIDUAL, ...leverage.y.map(Math.abs));
  const curves = COOK_DISTANCES.flatMap((distance) => cookCurve(distance, leverage.parameters, right, top));
  const plot = scatterPlot(leverage, curves);
  const describe = (index: number): string =>
    `${plot.targets?.describe(index)}, Cook's distance ${formatNumber(leverage.cook[index], 3)}`;
  return {
    ...plot,
    x: { ...plot.x, min: 0, max: right },
    y: { ...plot.y, min: -top, max: top },
    targets: { x: leverage.x, y: leverage.y, describe },
  };
}

const CURVE_POINTS = 40;

/** Where Cook's distance D = r²h / p(1 − h) has this value; nothing when that is outside the chart. */
function cookCurve(distance: number, parameters: number, right: number, top: number): Series[] {
  const level = distance * parameters;
  const left = level / (top ** 2 + level);
  if (left >= right) return [];
  const h = Array.from({ length: CURVE_POINTS + 1 }, (_, index) => left + ((right - left) * index) / CURVE_POINTS);
  const r = h.map((each) => Math.sqrt((level * Math.max(0, 1 - each)) / each));
  const branches = { x: [...h, NaN, ...h], y: [...r, NaN, ...r.map((each) => -each)] };
  const dash = distance < 1 ? "dotted" : "dashed";
  return [{ name: `Cook's distance ${distance}`, shape: "guide", color: "red", dash, ...branches }];
}

/** The y at `x` on the line through the points, which may come in any order. Null outside them. */
export function interpolate(xs: number[], ys: number[], x: number | null): number | null {
  if (x === null) return null;
  let below = -1;
  let above = -1;
  for (const [index, each] of xs.entries()) {
    if (each <= x && (below < 0 || each > xs[below])) below = index;
    if (each >= x && (above < 0 || each < xs[above])) above = index;
  }
  if (below < 0 || above < 0) return null;
  const share = xs[above] === xs[below] ? 0 : (x - xs[below]) / (xs[above] - xs[below]);
  return ys[below] + share * (ys[above] - ys[below]);
}
