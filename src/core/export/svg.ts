// Static charts for the HTML report, which holds no script.
import { extent, range } from "../arrays";
import { formatDate, formatNumber } from "../format";
import type { Axis, Band } from "../report/views";

export interface Chart {
  title: string;
  xAxis: Axis;
  yAxis: Axis & { isLog?: boolean };
  layers: Layer[];
}

export type Layer =
  { kind: "points" | "line" | "guide"; x: number[]; y: number[] } | ({ kind: "band"; x: number[] } & Band);

const [WIDTH, HEIGHT] = [480, 320];
const [LEFT, RIGHT, TOP, BOTTOM] = [92, 452, 12, 272];
const MOST_LABEL_CHARACTERS = 36;

export function drawChart({ title, xAxis, yAxis, layers }: Chart): string {
  const x = scale(
    layers.flatMap((layer) => layer.x),
    LEFT,
    RIGHT,
    xAxis,
  );
  const y = (yAxis.isLog ? logScale : scale)(
    layers.flatMap((layer) => (layer.kind === "band" ? [...layer.lower, ...layer.upper] : layer.y)),
    BOTTOM,
    TOP,
    yAxis,
  );
  const pairs = (xs: number[], ys: number[]): string[] => xs.map((value, i) => `${x.place(value)},${y.place(ys[i])}`);
  const shapes = layers.map((layer) => {
    if (layer.kind === "band") {
      return `<polygon class="band" points="${[...pairs(layer.x, layer.lower), ...pairs(layer.x, layer.upper).reverse()].join(" ")}"/>`;
    }
    const points = pairs(layer.x, layer.y);
    // A stroke of no length with round caps is a dot.
    return `<path class="${layer.kind}" d="${layer.kind === "points" ? points.map((at) => `M${at}h0`).join("") : `M${points.join("L")}`}"/>`;
  });
  const name = ({ label }: Axis): string =>
    escapeHtml(
      label.length > MOST_LABEL_CHARACTERS ? `${[...label].slice(0, MOST_LABEL_CHARACTERS).join("")}…` : label,
    );
  return [
    `<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${escapeHtml(title)}">`,
    ...x.ticks.map(
      ({ at, text }) =>
        `<path class="grid" d="M${at},${TOP}V${BOTTOM}"/><text x="${at}" y="${BOTTOM + 16}">${text}</text>`,
    ),
    ...y.ticks.map(
      ({ at, text }) =>
        `<path class="grid" d="M${LEFT},${at}H${RIGHT}"/><text class="end" x="${LEFT - 6}" y="${at}" dy="4">${text}</text>`,
    ),
    ...shapes,
    `<text x="${(LEFT + RIGHT) / 2}" y="${HEIGHT - 10}">${name(xAxis)}</text>`,
    `<text transform="translate(14 ${(TOP + BOTTOM) / 2}) rotate(-90)">${name(yAxis)}</text>`,
    "</svg>",
  ].join("");
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

interface Scale {
  place(value: number): string;
  ticks: { at: string; text: string }[];
}

/** For positive values that span several powers of ten. */
function logScale(values: number[], from: number, to: number, axis: Axis): Scale {
  const powers = values.map(Math.log10);
  const linear = scale(powers, from, to, axis);
  const { min, max } = extent(powers);
  const step = Math.ceil((max - min) / 5);
  const ticks = range(Math.ceil(min), Math.floor(max) + 1).filter((power) => power % step === 0);
  return {
    place: (value) => linear.place(Math.log10(value)),
    ticks: ticks.map((power) => ({ at: linear.place(power), text: formatNumber(10 ** power) })),
  };
}

function scale(values: number[], from: number, to: number, { isDate }: Axis): Scale {
  const { min, max } = extent(values.length > 0 ? values : [0]);
  const margin = (max - min || Math.abs(max) || 1) * 0.04;
  const [low, high] = [min - margin, max + margin];
  const place = (value: number): string => (from + ((to - from) * (value - low)) / (high - low)).toFixed(1);
  // The smallest of 1, 2, 5 and 10 times a power of ten that gives five ticks or fewer.
  const rough = (high - low) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const digits = Math.min(12, 2 + Math.ceil(Math.log10(Math.max(-low, high) / step)));
  const ticks = range(0, 6)
    .map((i) => (Math.ceil(low / step) + i) * step)
    .filter((value) => value <= high);
  return {
    place,
    ticks: ticks.map((value) => ({
      at: place(value),
      text: isDate ? formatDate(value) : formatNumber(value, Math.max(1, digits)),
    })),
  };
}
