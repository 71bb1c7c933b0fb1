import { bestScore, formatError, type Score } from "../../assess/validation";
import type { Assessment } from "../../pipeline/assessment";
import { formatCount } from "../../format";
import { totalSquares } from "../../report/statistics";
import { targetPlace, USE_RIDGE } from "../fixes";
import type { FitContext, Problem, Rule } from "../rule";

/** In mean squares, so the error on new rows is twice that on the fitted ones. */
const OVERFIT_RATIO = 4;
/** Another λ is worth a warning when the present one's mean squared error is this many times as large. */
const WORTH_CHANGING = 1.5;
/** With this many rows a parameter, a gap comes from a few odd rows and not from the model's freedom. */
const AMPLE_ROWS = 10;
/** Of the target's variance. A smaller error on new rows is no harm. */
const LEAST_ERROR_SHARE = 0.02;

export const overfit: Rule<FitContext> = {
  code: "overfit",
  explanation: {
    finds: `A model with fewer than ${AMPLE_ROWS} rows a parameter, whose error on held-out rows is over twice that on its own.`,
    matters: "It has learned the noise in these rows (high variance). R² and the typical error flatter it.",
    remedy: "Use ridge, a lower degree or fewer features, or get more rows. The Tune tab shows which helps.",
  },

  check({ model, fit, assessment, found }: FitContext): Problem[] {
    const { basis } = model.design;
    const rows = model.rows.length;
    const terms = basis.parameters.length;
    if (
      terms < 3 ||
      rows >= AMPLE_ROWS * terms ||
      fit.reached?.perfect ||
      (found.has("too-few-rows") && fit.lambda === 0)
    )
      return [];
    const score = heldOutScore(assessment);
    if (!score || score.validation < OVERFIT_RATIO * score.training) return [];
    if (score.validation < (LEAST_ERROR_SHARE * totalSquares(model)) / rows) return [];
    if (fit.lambda > 0 && !((betterLambda(assessment)?.lambda ?? 0) > fit.lambda)) return [];
    const message =
      `The model overfits: its error is ${formatError(basis, score.training)} on its own rows but ` +
      `${formatError(basis, score.validation)} on rows that it has not seen. ` +
      `${formatCount(terms, "parameter")} are many for ${formatCount(rows, "row")}.`;
    return [{ severity: "warning", message, places: targetPlace(model), fixes: [USE_RIDGE] }];
  },
};

/** A λ that validates clearly better than the one that the user gave. */
export function betterLambda({ fit, model, validation }: Assessment): Score | undefined {
  if (!validation || typeof model.route.lambda !== "number") return undefined;
  const better = bestScore(fit.scores(fit.ladder));
  return validation.validation > WORTH_CHANGING * better.validation ? better : undefined;
}

/** Leave-one-out where it holds, as it does not depend on the seed. */
function heldOutScore(assessment: Assessment): Score | null {
  const { fit, model, residuals, squaredErrors } = assessment;
  if (!fit.reached || model.validationTable || residuals.exactRows > 0) return assessment.validation;
  const count = model.rows.length;
  return { lambda: 0, training: squaredErrors / count, validation: residuals.leaveOneOutSquares / count };
}
