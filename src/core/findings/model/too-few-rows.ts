import { formatCount, formatNumber } from "../../format";
import { targetPlace, USE_RIDGE } from "../fixes";
import type { ModelContext, Problem, Rule } from "../rule";

export const tooFewRows: Rule<ModelContext> = {
  code: "too-few-rows",
  explanation: {
    finds: "A model with as many parameters as rows, or more.",
    matters: "It can pass through every row whatever the data are, so a perfect fit says nothing about new rows.",
    remedy: "Add rows, use fewer terms, or use ridge. With fewer rows than terms, ridge is the default.",
  },

  check({ model, fit }: ModelContext): Problem[] {
    const [rows, terms] = [model.rows.length, model.design.basis.parameters.length];
    if (rows > terms) return [];
    const shape = `${formatCount(rows, "row")} ${rows < terms ? "cannot determine" : "are too few to check"} ${formatCount(terms, "parameter")}`;
    const places = targetPlace(model);
    if (fit.lambda > 0) {
      const chosen = typeof model.route.lambda === "number" ? "" : `, chosen by ${fit.splits.method}`;
      const message = `${shape}, so the fit uses ridge with λ = ${formatNumber(fit.lambda)}${chosen}.`;
      return [{ severity: "info", message, places, fixes: [] }];
    }
    const dropped = fit.exact?.reduction.dropped.length ?? 0;
    const outcome = fit.usesPseudoInverse
      ? " The pseudo-inverse gives the shortest such θ."
      : dropped > 0
        ? ` ${formatCount(dropped, "term was", "terms were")} left out.`
        : "";
    const message = `${shape}: the model can fit these rows exactly, whatever they hold.${outcome}`;
    return [{ severity: "warning", message, places, fixes: [USE_RIDGE] }];
  },
};
