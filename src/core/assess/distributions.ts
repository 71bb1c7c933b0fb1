import betainc from "@stdlib/math-base-special-betainc";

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

/**
 * The t with P(|T| > t) = `tail`, by the secant method on log t against log P, which is nearly a straight line. A
 * library's quantile function would double the time that a small fit takes to load.
 */
export function tCritical(tail: number, degreesOfFreedom: number): number {
  const missAt = (logT: number): number => Math.log(tTail(Math.exp(logT), degreesOfFreedom) / tail);
  // A Gaussian's bound, which is near for many degrees of freedom and below the root for few.
  let point = Math.log(-2 * Math.log(tail)) / 2;
  let miss = missAt(point);
  let step = miss > 0 ? 0.1 : -0.1;
  for (let round = 0; round < 50 && Math.abs(step) > 1e-13 && miss !== 0; round++) {
    const next = missAt((point += step));
    if (next === miss) break;
    step *= next / (miss - next);
    miss = next;
  }
  return Math.exp(point);
}

/** What a 95% interval leaves out. */
export const INTERVAL_TAIL = 0.05;
