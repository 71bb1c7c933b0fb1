import type { Surface } from "../../core/report/views";
import type { Label, Plot, PlotAxis, Point, Series } from "../charts/plot";
import { acrossView, contoursOf, excessAt, pathOf } from "./surface";

/** A plot of the cost surface, and where in it each step of the descent lies. */
export interface SurfacePlot {
  plot: Plot;
  steps: Point[];
}

/** `names` are the axes' labels. */
export function contourPlot(surface: Surface, reach: number, names: string[]): SurfacePlot {
  const steps = pathOf(surface, reach) as Point[];
  const [x, y] = names.map((name, axis) => axisAround(name, surface.optimum[axis], reach));
  const series = [guides(contoursOf(surface, reach)), ...descentSeries(steps, surface.optimum as Point)];
  return { plot: { x, y, series }, steps };
}

/** J against the only parameter. `optimum` is J*. */
export function parabolaPlot(surface: Surface, reach: number, name: string, optimum: number): SurfacePlot {
  const [best] = surface.optimum;
  const onCurve = (theta: number): Point => [theta, optimum + excessAt(surface, [theta])];
  const curve = acrossView(81).map((offset) => onCurve(best + offset * reach));
  const steps = pathOf(surface, reach).map(([theta]) => onCurve(theta));
  const top = curve[0][1];
  const plot: Plot = {
    x: axisAround(name, best, reach),
    y: { label: "Cost J(θ)", min: optimum - (top - optimum) / 20, max: top },
    series: [guides([curve]), ...descentSeries(steps, onCurve(best))],
  };
  return { plot, steps };
}

const MESH_LINES = 17;
/** How much of its true depth the floor keeps on screen, and how high the surface rises; the floor is 2 wide. */
const TILT = 0.38;
const HEIGHT = 1.5;
const NAME_LENGTH = 18;

/** The surface as a wire mesh in parallel projection, turned by `degrees` about the J axis. */
export function meshPlot(surface: Surface, reach: number, names: string[], degrees: number): SurfacePlot {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => part((degrees * Math.PI) / 180));
  // u and v run from −1 to 1 across the view.
  const project = (u: number, v: number, height: number): Point => [
    u * cos - v * sin,
    TILT * (u * sin + v * cos) + height,
  ];
  const excess = (u: number, v: number): number =>
    excessAt(surface, [surface.optimum[0] + u * reach, surface.optimum[1] + v * reach]);
  const highest = Math.max(excess(1, 1), excess(1, -1));
  const lift = (u: number, v: number): Point => project(u, v, (HEIGHT * excess(u, v)) / highest);

  const grid = acrossView(MESH_LINES);
  const mesh = grid.flatMap((fixed) => [grid.map((u) => lift(u, fixed)), grid.map((v) => lift(fixed, v))]);
  const floor = [project(-1, -1, 0), project(1, -1, 0), project(1, 1, 0), project(-1, 1, 0), project(-1, -1, 0)];
  const [foot] = floor.toSorted((a, b) => a[0] - b[0]);
  const top: Point = [foot[0], foot[1] + HEIGHT];
  const steps = pathOf(surface, reach).map(([first, second]): Point => {
    const [u, v] = [(first - surface.optimum[0]) / reach, (second - surface.optimum[1]) / reach];
    return Math.max(Math.abs(u), Math.abs(v)) <= 1 ? lift(u, v) : [NaN, NaN];
  });

  // Each name goes beside the nearer of the two floor edges that run along its axis.
  const labels: Label[] = [
    { at: project(0, cos > 0 ? -1.4 : 1.4, -0.05), text: shorten(names[0]) },
    { at: project(sin > 0 ? -1.4 : 1.4, 0, -0.05), text: shorten(names[1]) },
    { at: [top[0], top[1] + 0.12], text: "J(θ)" },
  ];
  const plot: Plot = {
    x: { label: null, min: -1.6, max: 1.6 },
    y: { label: null, min: -0.75, max: HEIGHT + 0.6 },
    series: [guides([floor, [foot, top]]), { ...guides(mesh), color: "blue" }, ...descentSeries(steps, lift(0, 0))],
    labels,
  };
  return { plot, steps };
}

function axisAround(label: string, centre: number, reach: number): PlotAxis {
  return { label, min: centre - reach, max: centre + reach };
}

function descentSeries(steps: Point[], optimum: Point): Series[] {
  return [
    { name: "Path", shape: "trail", color: "red", ...coordinates(steps) },
    { name: "Optimum", shape: "star", color: "green", ...coordinates([optimum]) },
  ];
}

/** Many thin lines as one series. */
function guides(lines: Point[][]): Series {
  const gap: Point = [NaN, NaN];
  return { shape: "guide", color: "neutral", ...coordinates(lines.flatMap((line) => [...line, gap])) };
}

function coordinates(points: Point[]): Pick<Series, "x" | "y"> {
  return { x: points.map(([x]) => x), y: points.map(([, y]) => y) };
}

function shorten(name: string): string {
  const letters = [...name];
  return letters.length > NAME_LENGTH ? `${letters.slice(0, NAME_LENGTH - 1).join("")}…` : name;
}
