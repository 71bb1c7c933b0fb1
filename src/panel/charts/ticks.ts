import { formatDate, formatNumber } from "../../core/format";
import { digitsToResolve } from "../wording";
import type { PlotAxis } from "./plot";

/** The label of one of `ticks`, with no more digits than tell it from its neighbours. */
export function formatTick(axis: PlotAxis, value: number, ticks: number[]): string {
  if (axis.names) return axis.names[value] ?? "";
  if (axis.isDate) return formatDate(value);
  const size = Math.max(...ticks.map(Math.abs));
  const step = Math.abs(ticks[1] - ticks[0]);
  const digits = axis.log || ticks.length < 2 ? 3 : digitsToResolve(size, step);
  // Long runs of zeros would take the plot's room, and one axis should keep to one notation.
  if (value !== 0 && (size >= 1e7 || (axis.log && ticks[0] > 0 ? ticks[0] : size) < 1e-3) && digits <= 4) {
    return Number(value.toPrecision(digits)).toExponential().replace("e+", "e").replaceAll("-", "−");
  }
  const text = formatNumber(value, digits);
  // A year must not read "2,020".
  return size < 1e4 ? text.replace(",", "") : text;
}

const MOST_LOG_TICKS = 6;

/** Evenly spaced powers of ten; their multiples by 2 and 5 too when the range is short. Empty when it is too short. */
export function logTicks(min: number, max: number): number[] {
  const first = Math.floor(Math.log10(min));
  const last = Math.ceil(Math.log10(max));
  const stride = Math.ceil((last - first) / MOST_LOG_TICKS) || 1;
  const multiples = max / min < 100 ? [1, 2, 5] : [1];
  const ticks: number[] = [];
  for (let power = Math.ceil(first / stride) * stride; power <= last; power += stride) {
    ticks.push(...multiples.map((multiple) => Number(`${multiple}e${power}`)));
  }
  const inside = ticks.filter((tick) => tick >= min && tick <= max);
  return inside.length < 2 ? [] : inside;
}
