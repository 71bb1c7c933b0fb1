// A chart as plain data, so that what is drawn can be built and tested without a canvas.

export interface Plot {
  x: PlotAxis;
  y: PlotAxis;
  /** Later series are drawn over earlier ones. */
  series: Series[];
  /** The points that the mouse and the arrow keys can visit. */
  targets?: Targets;
  labels?: Label[];
}

export interface PlotAxis {
  /** An axis with no label is not drawn. */
  label: string | null;
  log?: boolean;
  /** Each value is drawn this much higher than it is, which gives 0 a place on a log axis. */
  shift?: number;
  isDate?: boolean;
  /** Ticks only at whole numbers. */
  whole?: boolean;
  /** The values 0, 1, 2, … stand for these. */
  names?: string[];
  min?: number;
  max?: number;
}

/** Each is a `--chart-…` variable of the stylesheet. */
export const COLORS = ["blue", "red", "green", "purple", "yellow", "neutral"] as const;
export type Color = (typeof COLORS)[number];

/** Lengths of stroke and gap. They tell lines apart where their colours cannot. */
export const DASHES = {
  solid: [],
  dashed: [6, 4],
  dotted: [2, 3],
  dashDot: [8, 3, 2, 3],
  long: [13, 4],
} satisfies Record<string, number[]>;
type Dash = keyof typeof DASHES;

export interface Look {
  /** A `trail` is a line with its points, a `guide` a thin line, and a `star` one marked place. */
  shape: "points" | "line" | "trail" | "guide" | "area" | "star";
  color: Color;
  dash?: Dash;
}

/** NaN breaks a line. An area is the inside of its outline. */
export interface Series extends Look {
  /** Its entry in the legend, if it has one. */
  name?: string;
  x: number[];
  y: number[];
}

export interface Targets {
  x: number[];
  y: number[];
  describe(index: number): string;
}

export type Point = [x: number, y: number];

export interface Label {
  at: Point;
  text: string;
}

/** A look for one of many lines, such that no two of the first thirty are alike. */
export function distinctLook(index: number): Look {
  const dashes = Object.keys(DASHES) as Dash[];
  return { shape: "line", color: COLORS[index % COLORS.length], dash: dashes[index % dashes.length] };
}

export function extent(values: number[]): [least: number, greatest: number] {
  const finite = values.filter(Number.isFinite);
  return [Math.min(...finite), Math.max(...finite)];
}

/** The targets of several series as one list, with the way back from a place in it. */
export function joinTargets(
  series: Pick<Series, "x" | "y">[],
  describe: (series: number, index: number) => string,
): Targets & { seriesOf: number[] } {
  const seriesOf = series.flatMap(({ x }, which) => x.map(() => which));
  const indexOf = series.flatMap(({ x }) => [...x.keys()]);
  return {
    x: series.flatMap(({ x }) => x),
    y: series.flatMap(({ y }) => y),
    describe: (target) => describe(seriesOf[target], indexOf[target]),
    seriesOf,
  };
}
