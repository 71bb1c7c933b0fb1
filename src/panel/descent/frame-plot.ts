import type { FitPlot } from "../../core/report/views";
import { extent, type Plot } from "../charts/plot";
import { fitPlot } from "../charts/row-plots";

/** A start within this many ranges of the target shares one axis with the whole run. */
const NEAR = 2;

/** The fit plot at one step of the descent. Its axes keep still where they can, so that only the model moves. */
export function framePlot(fit: FitPlot, frames: number[][], step: number): Plot {
  const actual = fit.curve ? fit.y : fit.x;
  const [low, high] = extent([...actual, ...frames[0]]);
  const within = (margin: number): number[] =>
    frames[step].map((value) => Math.max(low - margin, Math.min(high + margin, value)));
  // From a far start the axis closes in with the model, or the finished fit would be a sliver.
  const [lowest, highest] = extent(actual);
  const startsNear = high - low <= NEAR * (highest - lowest);
  const [least, greatest] = startsNear ? [low, high] : extent([...actual, ...within(0)]);
  const span = greatest - least || 1;
  // A diverging model is far off the chart; a canvas cannot draw to coordinates that large.
  const y = within(100 * span);
  const frame = fit.curve
    ? { ...fit, curve: { x: fit.curve.x, y, confidence: null, prediction: null } }
    : { ...fit, y };
  const plot = fitPlot(frame);
  return { ...plot, y: { ...plot.y, min: least - span / 20, max: greatest + span / 20 }, targets: undefined };
}
