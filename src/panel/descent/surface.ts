// The geometry of the cost surface, J = J* + ½ dᵀHd with d = θ − θ*.
import type { Surface, Trace } from "../../core/report/views";
import type { Point } from "../charts/plot";

/** Room around the origin, so that a click can move the start beyond it without the view changing. */
const ORIGIN_MARGIN = 1.3;
/** Keeps a path that goes further than that clear of the edge. */
const PATH_MARGIN = 1.15;

/**
 * How far the view extends from the optimum. It is the same on both axes, so that a valley looks like one, and it
 * holds the origin, so that it stays still when a click moves the start.
 */
export function reachOf({ optimum, path }: Surface, { cost }: Trace): number {
  const diverged = cost[cost.length - 1] > cost[0];
  const usual = ORIGIN_MARGIN * Math.max(...optimum.map(Math.abs));
  const distances = path.flatMap((values, axis) =>
    (diverged ? values.slice(0, 1) : values).map((value) => Math.abs(value - optimum[axis])),
  );
  const farthest = Math.max(...distances);
  return (farthest > usual ? PATH_MARGIN * farthest : usual) || 1;
}

/** J − J* at a point, which has one value for each of the surface's axes. */
export function excessAt({ optimum, hessian }: Surface, theta: number[]): number {
  const d = theta.map((value, axis) => value - optimum[axis]);
  const terms = hessian.flatMap((row, i) => row.map((entry, j) => d[i] * entry * d[j]));
  return terms.reduce((sum, term) => sum + term) / 2;
}

/** The descent's place at each step. Values far outside the view are pulled in to where a canvas can draw them. */
export function pathOf({ optimum, path }: Surface, reach: number): number[][] {
  return path[0].map((_, step) => {
    const d = path.map((values, axis) => values[step] - optimum[axis]);
    const shrink = Math.min(1, (FAR * reach) / Math.hypot(...d));
    return d.map((offset, axis) => (shrink < 1 ? optimum[axis] + offset * shrink : path[axis][step]));
  });
}

/** In units of the view's reach. An ellipse longer than this is a pair of straight lines to the eye. */
const FAR = 1000;
const RINGS = 9;
const RING_POINTS = 96;

/** Closed curves of equal J: ellipses along the Hessian's eigenvectors, with radii in the ratio of 1/√eigenvalue. */
export function contoursOf({ optimum, hessian }: Surface, reach: number): Point[][] {
  const [[a, b], [, c]] = hessian;
  const steep = (a + c) / 2 + Math.hypot((a - c) / 2, b);
  // From the determinant, since subtracting would cancel in a narrow valley.
  const shallow = Math.max(0, (a / steep) * c - (b / steep) * b);
  const stretch = Math.min(FAR, Math.sqrt(steep / shallow));
  const angle = Math.atan2(2 * b, a - c) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];

  return Array.from({ length: RINGS }, (_, ring) => {
    // Rings crowd towards the optimum, where the path spends its time, and the last meets the view's corners.
    const radius = Math.SQRT2 * reach * ((ring + 1) / RINGS) ** 1.6;
    return Array.from({ length: RING_POINTS + 1 }, (_, index): Point => {
      const turn = (2 * Math.PI * index) / RING_POINTS;
      const across = radius * Math.cos(turn);
      const along = radius * stretch * Math.sin(turn);
      return [optimum[0] + across * cos - along * sin, optimum[1] + across * sin + along * cos];
    });
  });
}

/** `count` values, evenly spaced from −1 to 1. */
export function acrossView(count: number): number[] {
  return Array.from({ length: count }, (_, index) => (2 * index) / (count - 1) - 1);
}
