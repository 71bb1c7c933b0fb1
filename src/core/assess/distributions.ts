import betainc from "@stdlib/math-base-special-betainc";
import normalQuantileOf from "@stdlib/stats-base-dists-normal-quantile";
import tQuantileOf from "@stdlib/stats-base-dists-t-quantile";

/** P(F > f). As a tail of the incomplete beta function it keeps its digits where 1 − cdf would round to zero. */
export function fTail(f: number, numerator: number, denominator: number): number {
  const share = numerator * f;
  if (!(share < Infinity)) return share > 0 ? 0 : NaN;
  return share < denominator
    ? betainc(share / (share + denominator), numerator / 2, denominator / 2, true, true)
    : betainc(denominator / (share + denominator), denominator / 2, numerator / 2);
}

/** P(|T| > |t|) */
export function tTail(t: number, degreesOfFreedom: number): number {
  return fTail(t * t, 1, degreesOfFreedom);
}

/** The t with P(|T| > t) = `tail`. */
export function tCritical(tail: number, degreesOfFreedom: number): number {
  return -tQuantileOf(tail / 2, degreesOfFreedom);
}

export function normalQuantile(p: number): number {
  return normalQuantileOf(p, 0, 1);
}

/** What a 95% interval leaves out. */
export const INTERVAL_TAIL = 0.05;
