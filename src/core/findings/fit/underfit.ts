import { formatError } from "../../assess/validation";
import { formatNumber } from "../../format";
import type { Fix } from "../finding";
import { targetPlace } from "../fixes";
import type { FitContext, Problem, Rule } from "../rule";
import { betterLambda } from "./overfit";

export const underfit: Rule<FitContext> = {
  code: "underfit",
  explanation: {
    finds:
      "A λ so large that a smaller one does clearly better on held-out rows. A model that is too simple in its shape " +
      "is reported as `curved-residuals`.",
    matters: "The penalty holds θ back from what the data show (high bias). More rows would not help.",
    remedy: "Lower λ, or let validation choose it.",
  },

  check({ model, fit, assessment }: FitContext): Problem[] {
    if (fit.lambda === 0 || (fit.isDescent && fit.run.status !== "converged")) return [];
    const { validation } = assessment;
    const better = betterLambda(assessment);
    if (!validation || !better || better.lambda > fit.lambda) return [];
    const { basis } = model.design;
    const message =
      `The model underfits: with λ = ${formatNumber(fit.lambda)} its error on held-out rows is ` +
      `${formatError(basis, validation.validation)}, and with λ = ${formatNumber(better.lambda)} it would be ` +
      `${formatError(basis, better.validation)}.`;
    const fix: Fix = {
      title: `Use λ = ${formatNumber(better.lambda)}`,
      safe: false,
      change: { lambda: better.lambda },
    };
    return [{ severity: "warning", message, places: targetPlace(model), fixes: [fix] }];
  },
};
