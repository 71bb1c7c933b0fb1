import { formatError, type Score } from "../assess/validation";
import { formatNumber, formatPercent, quote } from "../format";
import type { Fit } from "../pipeline/fit";
import { totalSquares } from "../report/statistics";
import type { TuneView } from "../report/views";
import type { DegreeScores } from "./tune";

/** In mean squared error: a change that would divide it by this much is worth making. */
const CLEARLY_BETTER = 1.25;
/** Held-out error this many times the training error, in mean squares, is a gap that more rows would close. */
const WIDE_GAP = 2;
/** Of the target's variance: less than this left is a fine model, and more than half of it a poor one. */
const LITTLE_LEFT = 0.01;
const MUCH_LEFT = 0.5;

/** The course's lesson on bias and variance, applied to this fit. */
export function diagnose(fit: Fit, bestLambda: Score, degrees: DegreeScores | null): TuneView["diagnosis"] {
  const { model } = fit;
  const [{ training, validation }] = fit.scores([fit.lambda]);
  const { basis } = model.design;
  const errors =
    `The error is ${formatError(basis, training)} on training rows ` +
    `and ${formatError(basis, validation)} on held-out rows`;
  const left = validation / (totalSquares(model) / model.rows.length);

  const changes = [
    { ...bestLambda, freer: bestLambda.lambda < fit.lambda, text: `λ = ${formatNumber(bestLambda.lambda)}` },
  ];
  if (degrees) {
    const { scores, best, current, column } = degrees;
    changes.push({ ...scores[best - 1], freer: best > current, text: `Degree ${best} in ${quote(column)}` });
  }
  const change = changes
    .filter((c) => CLEARLY_BETTER * c.validation < validation && !fit.exact?.perfect)
    .sort((a, b) => a.validation - b.validation)
    .at(0);
  const gain = change
    ? ` ${change.text} would bring the held-out error to ${formatError(basis, change.validation)}.`
    : "";

  if (change?.freer)
    return {
      kind: "high bias",
      explanation: `${errors}: the model is too stiff, and more rows would not help.${gain}`,
    };
  if (change || (validation > WIDE_GAP * training && left > LITTLE_LEFT)) {
    const advice = "More rows or fewer terms would help.";
    return { kind: "high variance", explanation: `${errors}: the model has learned noise.${gain} ${advice}` };
  }
  if (left > MUCH_LEFT) {
    const explanation = `${errors}, which leaves ${formatPercent(Math.min(1, left))} of the variation unexplained. More rows would not help; other features or their products might.`;
    return { kind: "high bias", explanation };
  }
  return { kind: "fine", explanation: `${errors}, and no λ or degree tried here does clearly better.` };
}
