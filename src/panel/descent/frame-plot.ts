import type { FitPlot } from "../../core/report/views";
import { extent, type Plot } from "../charts/plot";
import { fitPlot } from "../charts/row-plots";

/** The fit plot at one step of the descent. Its axes are the same at every step, so that only the model moves. */
export function framePlot(fit: FitPlot, frames: number[][], step: number): Plot {
  const actual = fit.curve ? fit.y : fit.x;
  const [least, greatest] = extent([...actual, ...frames[0]]);
  const span = greatest - least || 1;
  // A diverging model is far off the chart; a canvas cannot draw to coordinates that large.
  const y = frames[step].map((value) => Math.max(least - 100 * span, Math.min(greatest + 100 * span, value)));
  const frame = fit.curve
    ? { ...fit, curve: { x: fit.curve.x, y, confidence: null, prediction: null } }
    : { ...fit, y };
  const plot = fitPlot(frame);
  return { ...plot, y: { ...plot.y, min: least - span / 20, max: greatest + span / 20 }, targets: undefined };
}
