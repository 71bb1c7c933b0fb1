import { formatDate, formatNumber } from "../../core/format";
import { digitsToResolve } from "../wording";
import type { PlotAxis } from "./plot";

/** The ticks of a log or a date axis, where Chart.js's own would be odd. Empty to keep those. */
export function ownTicks({ log, isDate, shift }: PlotAxis, min: number, max: number): number[] {
  if (shift) return [0, ...logTicks(1, max - shift)].map((tick) => tick + shift);
  if (log) return logTicks(min, max);
  return isDate ? dateTicks(min, max) : [];
}

/** An axis that reaches past either size is labelled with exponents, unless its ticks need a long mantissa. */
const EXPONENTS_FROM = 1e7;
const EXPONENTS_BELOW = 1e-3;
const MOST_MANTISSA_DIGITS = 4;

/** The label of one of `ticks`, with no more digits than tell it from its neighbours. */
export function formatTick(axis: PlotAxis, value: number, ticks: number[]): string {
  if (axis.names) return axis.names[value] ?? "";
  if (axis.isDate) return formatDateTick(value, ticks);
  const size = Math.max(...ticks.map(Math.abs));
  const step = Math.abs(ticks[1] - ticks[0]);
  const digits = axis.log || ticks.length < 2 ? 3 : digitsToResolve(size, step);
  // Long runs of zeros would take the plot's room, and one axis should keep to one notation.
  const smallest = axis.log && ticks[0] > 0 ? ticks[0] : size;
  const hasManyZeros = size >= EXPONENTS_FROM || smallest < EXPONENTS_BELOW;
  if (hasManyZeros && digits <= MOST_MANTISSA_DIGITS && value !== 0 && value !== 1) {
    return Number(value.toPrecision(digits)).toExponential().replace("e+", "e").replaceAll("-", "−");
  }
  const text = formatNumber(value, digits);
  // A year must not read "2,020".
  return size < 1e4 ? text.replace(",", "") : text;
}

/** Leaves off the day, and the month, where every tick has the first. */
function formatDateTick(days: number, ticks: number[]): string {
  const shared = ["-01-01", "-01"].find((ending) => ticks.every((tick) => formatDate(tick).endsWith(ending)));
  return formatDate(days).slice(0, shared ? -shared.length : undefined);
}

const MOST_TICKS = 6;
const MONTH_STRIDES = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200];
const MS_PER_DAY = 86_400_000;

/** The first days of evenly spaced months or years. Empty when the range is too short or too long for them. */
export function dateTicks(min: number, max: number): number[] {
  const [first, last] = [min, max].map((days) => {
    const date = new Date(days * MS_PER_DAY);
    return 12 * date.getUTCFullYear() + date.getUTCMonth();
  });
  const stride = MONTH_STRIDES.find((months) => (last - first) / months <= MOST_TICKS);
  if (stride === undefined) return [];
  const ticks: number[] = [];
  for (let month = Math.ceil(first / stride) * stride; month <= last; month += stride) {
    ticks.push(new Date(0).setUTCFullYear(0, month) / MS_PER_DAY);
  }
  return inside(ticks, min, max);
}

/** Evenly spaced powers of ten; their multiples by 2 and 5 too when the range is short. Empty when it is too short. */
export function logTicks(min: number, max: number): number[] {
  const first = Math.floor(Math.log10(min));
  const last = Math.ceil(Math.log10(max));
  const stride = Math.ceil((last - first) / MOST_TICKS) || 1;
  const multiples = max / min < 100 ? [1, 2, 5] : [1];
  const ticks: number[] = [];
  for (let power = Math.ceil(first / stride) * stride; power <= last; power += stride) {
    ticks.push(...multiples.map((multiple) => Number(`${multiple}e${power}`)));
  }
  return inside(ticks, min, max);
}

/** One tick alone gives no sense of scale, so there are none then. */
function inside(ticks: number[], min: number, max: number): number[] {
  const kept = ticks.filter((tick) => tick >= min && tick <= max);
  return kept.length < 2 ? [] : kept;
}
