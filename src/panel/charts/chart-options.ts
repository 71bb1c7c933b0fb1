// Translates a Plot into Chart.js's terms.
import type { ChartDataset, ChartOptions, Scale } from "chart.js";
import { DASHES, extent, type Plot, type Series } from "./plot";
import type { Theme } from "./theme";
import { formatTick, ownTicks } from "./ticks";

export type Dataset = ChartDataset<"line", { x: number; y: number }[]>;
type ScaleOptions = NonNullable<NonNullable<ChartOptions<"line">["scales"]>[string]>;

export const FONT_SIZE = 11;
const LINE_WIDTHS: Record<Series["shape"], number> = { points: 0, line: 2, trail: 1.5, guide: 1, area: 0, star: 0 };
/** In pixels. */
const POINT_RADII: Record<Series["shape"], number> = { points: 2.8, line: 0, trail: 2.2, guide: 0, area: 0, star: 6 };
/** The dots of a longer trail would run together. */
const MOST_TRAIL_DOTS = 30;
const CROWD = 300;
/** Chart.js draws an undashed line by a short cut that assumes x never turns back, which dents rings and paths. */
const UNBROKEN = [1e6];
/** The share of an axis left free at each end. */
const MARGIN = 0.04;

/**
 * Many points are drawn smaller and fainter, so that their density shows. The painter draws them itself, since an
 * element for each would take Chart.js longer than the fit takes.
 */
export function isCrowd({ shape, x }: Series): boolean {
  return shape === "points" && x.length > CROWD;
}

export function fade(color: string, opacity: number): string {
  return `color-mix(in srgb, ${color} ${100 * opacity}%, transparent)`;
}

/** Sets every key for every shape, as the dataset object is reused for whichever series takes its place. */
export function toDataset(series: Series, order: number, theme: Theme): Dataset {
  const { shape, color, dash, x, y } = series;
  const solid = theme.colors[color];
  const isLongTrail = shape === "trail" && x.length > MOST_TRAIL_DOTS;
  return {
    data: isCrowd(series) ? [] : x.map((value, index) => ({ x: value, y: y[index] })),
    order: -order,
    showLine: shape !== "points" && shape !== "star",
    borderWidth: LINE_WIDTHS[shape],
    borderColor: shape === "guide" ? fade(solid, 0.75) : solid,
    borderDash: dash && dash !== "solid" ? DASHES[dash] : UNBROKEN,
    borderJoinStyle: "round",
    fill: shape === "area" ? "shape" : false,
    backgroundColor: fade(solid, 0.22),
    pointStyle: shape === "star" ? "crossRot" : "circle",
    pointRadius: isLongTrail ? 0 : POINT_RADII[shape],
    pointBorderWidth: shape === "star" ? 2.5 : 0,
    pointBorderColor: solid,
    pointBackgroundColor: shape === "points" ? fade(solid, 0.8) : solid,
  };
}

export function toScale(plot: Plot, direction: "x" | "y", theme: Theme): ScaleOptions {
  const axis = plot[direction];
  const [least, greatest] = axis.log ? [] : paddedRange(plot.series.flatMap((series) => series[direction]));
  const { label, log, min = least, max = greatest, names, whole, shift = 0 } = axis;
  const placeTicks = (scale: Scale): void => {
    const ticks = ownTicks(axis, scale.min, scale.max);
    if (ticks.length > 0) scale.ticks = ticks.map((value) => ({ value }));
  };
  return {
    type: log ? "logarithmic" : "linear",
    display: label !== null,
    min,
    max,
    afterBuildTicks: placeTicks,
    grid: { color: theme.grid, tickLength: 4 },
    border: { color: theme.grid },
    ticks: {
      color: theme.text,
      font: { family: theme.font, size: FONT_SIZE },
      maxRotation: 0,
      autoSkipPadding: direction === "x" ? 12 : 4,
      maxTicksLimit: log ? undefined : 7,
      includeBounds: false,
      precision: whole || names ? 0 : undefined,
      callback: (value, _, ticks) =>
        formatTick(
          axis,
          Number(value) - shift,
          ticks.map((tick) => tick.value - shift),
        ),
    },
  } as ScaleOptions;
}

/** Left to itself, Chart.js widens an axis to the next round number, which can waste half of a small chart. */
function paddedRange(values: number[]): number[] {
  const [least, greatest] = extent(values);
  const margin = MARGIN * (greatest - least);
  return margin > 0 ? [least - margin, greatest + margin] : [];
}
