import { range } from "../arrays";
import type { Histogram } from "../report/views";

const MOST_BINS = 60;

export function histogramOf(values: number[]): Histogram {
  const sorted = Float64Array.from(values).sort();
  const [min, max] = [sorted[0], sorted[sorted.length - 1]];
  const bins = min < max ? binCount(sorted) : 1;
  const [start, width] = min < max ? [min, (max - min) / bins] : [min - 0.5, 1];
  const counts = range(0, bins).fill(0);
  for (const value of values) counts[Math.min(bins - 1, Math.floor((value - start) / width))]++;
  return { edges: range(0, bins + 1).map((i) => start + i * width), counts };
}

/** The Rice rule, or Freedman and Diaconis's where an outlier would squeeze the rest into a bar or two. */
function binCount(sorted: Float64Array): number {
  const at = (share: number): number => sorted[Math.round(share * (sorted.length - 1))];
  const root = Math.cbrt(sorted.length);
  const quartileRange = at(0.75) - at(0.25);
  const robust = quartileRange > 0 ? ((at(1) - at(0)) * root) / (2 * quartileRange) : 0;
  return Math.ceil(Math.max(2 * root, Math.min(MOST_BINS, robust)));
}
