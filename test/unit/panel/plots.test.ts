import { describe, expect, it } from "vitest";
import { costPlot } from "../../../src/panel/charts/cost-plot";
import { nearestTarget, targetAfterKey } from "../../../src/panel/charts/targets";
import { framePlot } from "../../../src/panel/descent/frame-plot";
import { ladderPlot } from "../../../src/panel/descent/ladder-plot";
import { interpolate, leveragePlot } from "../../../src/panel/residuals/residual-plots";
import { choicePlot } from "../../../src/panel/tune/tune-plots";

const traceOf = (cost, optimum = 1) => ({
  iterations: [...cost.keys()],
  cost,
  excess: cost.map((each) => each - optimum),
  optimum,
});
const axes = { xAxis: { label: "x", isDate: false }, yAxis: { label: "y", isDate: false } };

describe("the cost plot", () => {
  it("marks the optimum", () => {
    const { series, y } = costPlot(traceOf([9, 3, 1.5]), false);
    expect(series[1]).toMatchObject({ name: "Optimum J* = 1", y: [1, 1] });
    expect(y.log).toBe(false);
  });

  it("spreads out a fall that is over in the first few of many iterations", () => {
    const slow = costPlot(traceOf([9, 5, 3, 2]), false);
    const sudden = costPlot(traceOf([900, ...Array(200).fill(2)]), false);
    expect([slow.x.log, sudden.x.log]).toEqual([false, true]);
    expect(sudden.targets.x[0]).toBe(sudden.x.min);
    expect(sudden.targets.describe(0)).toBe("Iteration 0: J = 900");
  });

  it("leaves zeros off the log view", () => {
    expect(costPlot(traceOf([9, 3, 1]), true).series[0].y).toEqual([8, 2, NaN]);
  });

  it("shows a divergence on a log axis, short of what would break it", () => {
    const { series, y } = costPlot(traceOf([9, 1e20, 1e307]), false);
    expect(y.log).toBe(true);
    expect(series[0].y).toEqual([9, 1e20, NaN]);
  });
});

describe("the ladder", () => {
  it("lets a diverging run leave through the top, and knows each point's run", () => {
    const runs = [
      { alpha: 0.1, verdict: "good", trace: traceOf([10, 2, 1]) },
      { alpha: 3, verdict: "diverging", trace: traceOf([10, 40, 1e9, 1e30]) },
    ];
    const plot = ladderPlot({ alphaLimit: 1, runs }, false);
    expect(plot.y.max).toBe(15);
    expect(plot.series[1].y).toEqual([10, 40]);
    expect(plot.runOf).toEqual([0, 0, 0, 1, 1]);
    expect(plot.targets.describe(4)).toBe("α = 3, diverging. Iteration 1: J = 40");
  });
});

describe("playback", () => {
  it("moves the curve and keeps the axes", () => {
    const fit = { ...axes, x: [0, 1], y: [2, 4], rows: [0, 1], total: 2, curve: { x: [0, 1], y: [2, 4] } };
    const frames = [
      [0, 0],
      [1, 3],
    ];
    const [first, second] = [0, 1].map((step) => framePlot(fit, frames, step));
    expect(second.series.at(-1).y).toEqual([1, 3]);
    expect(second.y).toEqual(first.y);
  });

  it("closes in on the points from a far start", () => {
    const fit = { ...axes, x: [100, 102], y: [100, 102], rows: [0, 1], total: 2, curve: null };
    const frames = [[0, 0], fit.y];
    expect(framePlot(fit, frames, 0).y.min).toBeLessThan(0);
    expect(framePlot(fit, frames, 1).y.min).toBeGreaterThan(99);
  });
});

describe("a tuning curve", () => {
  it("gives λ = 0 a place, and each point of both curves its value", () => {
    const plot = choicePlot({ x: [0, 0.1, 10], training: [1, 2, 5], validation: [null, 3, 6], best: 0.1 }, "λ");
    expect(plot.x.names).toEqual(["0", "0.1", "10"]);
    expect(plot.series.at(-1)).toMatchObject({ x: [1], y: [3] });
    expect(plot.targets.x.map((place) => [0, 0.1, 10][place])).toEqual(plot.values);
  });
});

describe("the residual plots", () => {
  it("draw the curves on which Cook's distance is 0.5 and 1", () => {
    const { series } = leveragePlot({ ...axes, x: [0.1, 0.6], y: [1, -3], cook: [0, 0], parameters: 3 });
    for (const [index, distance] of [0.5, 1].entries()) {
      const { x, y } = series[index];
      expect((y[7] ** 2 * x[7]) / (3 * (1 - x[7]))).toBeCloseTo(distance, 12);
    }
  });

  it("place the cursor's row between the points of a sample", () => {
    const at = (x) => interpolate([4, 0, 2], [40, 0, 10], x);
    expect([3, 2, 5, null].map(at)).toEqual([25, 10, null, null]);
  });
});

describe("a chart's points", () => {
  const targets = { x: [30, 10, 20, 40], y: [5, 7, 90, NaN] };

  it("are found near the mouse, and only there", () => {
    const near = (pixel) => nearestTarget(targets, pixel, (point) => point);
    expect(near([27, 6])).toBe(0);
    expect(near([200, 6])).toBeNull();
  });

  it("are visited in order by the arrow keys, which stop at the ends", () => {
    expect(targetAfterKey(targets, 1, "ArrowRight")).toBe(2);
    expect(targetAfterKey(targets, 0, "ArrowRight")).toBe(0);
    expect(targetAfterKey(targets, 2, "ArrowDown")).toBe(1);
    expect(targetAfterKey(targets, null, "ArrowUp")).toBe(2);
    expect(targetAfterKey(targets, 2, "Home")).toBe(1);
    expect(targetAfterKey(targets, 2, "a")).toBeNull();
  });
});
