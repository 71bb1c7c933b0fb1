// Finding a chart's points with the mouse and with the keyboard.
import type { Point, Targets } from "./plot";

/** How far from a point, in pixels, the mouse still counts as on it. */
const REACH = 24;

export function nearestTarget(targets: Targets, pixel: Point, toPixel: (point: Point) => Point): number | null {
  let nearest: number | null = null;
  let least = REACH;
  for (const [index, x] of targets.x.entries()) {
    const [left, top] = toPixel([x, targets.y[index]]);
    const distance = Math.hypot(left - pixel[0], top - pixel[1]);
    if (distance < least) [nearest, least] = [index, distance];
  }
  return nearest;
}

const MOVES: Record<string, { along: "x" | "y"; by: number } | undefined> = {
  ArrowRight: { along: "x", by: 1 },
  ArrowLeft: { along: "x", by: -1 },
  ArrowUp: { along: "y", by: 1 },
  ArrowDown: { along: "y", by: -1 },
  Home: { along: "x", by: -Infinity },
  End: { along: "x", by: Infinity },
  PageUp: { along: "y", by: Infinity },
  PageDown: { along: "y", by: -Infinity },
};

/**
 * Where a key leads from the `current` point: arrows step in order of x or y, and the other keys jump to an extreme,
 * as the first arrow does, since the extreme points are the ones worth a look. Null for any other key.
 */
export function targetAfterKey(targets: Targets, current: number | null, key: string): number | null {
  const move = MOVES[key];
  if (!move) return null;
  const values = targets[move.along];
  const order = [...values.keys()].filter((index) => Number.isFinite(targets.y[index]));
  order.sort((a, b) => values[a] - values[b]);
  const place = current === null ? move.by * Infinity : order.indexOf(current) + move.by;
  return order[Math.max(0, Math.min(order.length - 1, place))] ?? null;
}
