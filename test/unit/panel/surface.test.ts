import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { contoursOf, excessAt, pathOf, reachOf } from "../../../src/panel/descent/surface";
import { meshPlot, parabolaPlot } from "../../../src/panel/descent/surface-plots";

const surfaceOf = (a, b, c, path = [[0], [0]]) => ({
  axes: [0, 1],
  optimum: [3, -2],
  hessian: [
    [a, b],
    [b, c],
  ],
  path,
});
const FALLING = { cost: [2, 1] };
const RISING = { cost: [2, 1e9] };

describe("the cost surface", () => {
  it("has the same J all along each contour", async () => {
    const between = (min, max) => fc.double({ min, max, noNaN: true });
    const property = fc.property(between(0.1, 100), between(0.1, 100), between(-0.99, 0.99), (a, c, correlation) => {
      const surface = surfaceOf(a, correlation * Math.sqrt(a * c), c);
      for (const ring of contoursOf(surface, 5)) {
        const costs = ring.map((point) => excessAt(surface, point));
        expect(Math.max(...costs) / Math.min(...costs)).toBeCloseTo(1, 8);
      }
    });
    await fc.assert(property, { seed: 1 });
  });

  it("has finite contours when the Hessian is singular", () => {
    expect(
      contoursOf(surfaceOf(1, 2, 4), 5)
        .flat(2)
        .every(Number.isFinite),
    ).toBe(true);
  });

  it("keeps its view while the start moves inside it, and widens it for a start outside", () => {
    const from = (x, y) => reachOf(surfaceOf(1, 0, 1, [[x], [y]]), FALLING);
    expect(from(2.9, -2)).toBe(from(0, 0));
    expect(from(103, 0)).toBeGreaterThan(100);
  });

  it("stays readable when the descent diverges", () => {
    const surface = surfaceOf(1, 0, 1, [
      [0, 1e100],
      [0, -1e100],
    ]);
    const reach = reachOf(surface, RISING);
    expect(reach).toBeLessThan(5);
    const [start, end] = pathOf(surface, reach);
    expect(start).toEqual([0, 0]);
    expect(Math.hypot(...end)).toBeLessThan(1e4);
  });

  it("puts the steps of a one-parameter model on its parabola", () => {
    const surface = { axes: [0], optimum: [2], hessian: [[4]], path: [[0, 1, 2]] };
    expect(parabolaPlot(surface, 3, "θ x", 10).steps).toEqual([
      [0, 18],
      [1, 12],
      [2, 10],
    ]);
  });

  it("keeps the mesh inside its chart at every angle", () => {
    for (let degrees = 5; degrees < 360; degrees += 10) {
      const { x, y, series } = meshPlot(surfaceOf(1, 8, 80), 4, ["a", "b"], degrees).plot;
      const outside = (values, { min, max }) => values.filter((value) => value < min || value > max);
      expect(series.flatMap((each) => [...outside(each.x, x), ...outside(each.y, y)])).toEqual([]);
    }
  });
});
