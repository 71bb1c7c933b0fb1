import { columnsOfTerm } from "../../design/basis";
import { editFormula } from "../../design/edit";
import { printExpression } from "../../design/expression";
import { formatList, formatSum, quote } from "../../format";
import { sharesOf } from "../../report/statistics";
import { requireColumn } from "../../table/names";
import type { FitContext, Problem, Rule } from "../rule";

/** Less than this share of the variation is left: no more than rounding the file's numbers would leave. */
const NEARLY_EXACT = 1e-6;
/** With fewer, an exact fit can be luck. */
const LEAST_DEGREES_OF_FREEDOM = 3;

export const targetLeak: Rule<FitContext> = {
  code: "target-leak",
  explanation: {
    finds:
      "A target that is the sum or difference of some features, or that a few features give exactly while the rest " +
      "play no part.",
    matters:
      "The model has rediscovered how the column was computed. It looks perfect, and can predict nothing unknown.",
    remedy: "Leave out the columns that would not be known before the target is.",
  },

  check({ model, fit, assessment, table }: FitContext): Problem[] {
    const { unexplained } = sharesOf(assessment);
    const enoughRows = assessment.errorScale.degreesOfFreedom >= LEAST_DEGREES_OF_FREEDOM;
    if (!fit.reached || !enoughRows || !(unexplained < NEARLY_EXACT)) return [];
    const { basis } = model.design;
    const { estimates, reduction } = fit.reached;
    const { sds } = model.moments;
    // Anything below the noise that is left, or below rounding, plays no part.
    const least = sds[basis.terms.length] * Math.max(10 * Math.sqrt(unexplained), 1e-9);
    const slopes = reduction.kept.filter((term) => term > 0);
    const parts = slopes.filter((term) => Math.abs(estimates[term]) * sds[term] > least);
    const columnsOf = (terms: number[]): Set<string> =>
      new Set(terms.flatMap((term) => columnsOfTerm(basis, basis.terms[term])));
    const [sources, features] = [[...columnsOf(parts)], columnsOf(slopes)];

    const constant = Math.abs(estimates[0]) > least ? [0] : [];
    const isPlainSum = constant.length === 0 && parts.every((term) => Math.abs(Math.abs(estimates[term]) - 1) < 1e-3);
    // Only an exact fit proves that the rest play no part: a fine instrument can have a feature that matters little.
    const restAreIdle = sources.length < features.size && (fit.reached.perfect || 2 * sources.length < features.size);
    if (sources.length === 0 || features.size < 2 || !(isPlainSum || restAreIdle)) return [];

    const sum = formatSum(
      [...parts, ...constant].map((term) => ({
        term: term === 0 ? basis.terms[0].name : quote(basis.terms[term].name),
        estimate: estimates[term],
      })),
    );
    const names = formatList(sources.map(quote));
    const formula = sources.reduce((text, column) => editFormula(text, { kind: "remove", column }), model.formula.text);
    return [
      {
        severity: "warning",
        message: `${quote(printExpression(model.formula.target))} = ${sum}: the target is computed from its features, so the fit is perfect and predicts nothing.`,
        places: sources.map((name) => ({ column: requireColumn(table, name) })),
        fixes: [{ title: `Leave out ${names}`, safe: false, change: { formula } }],
      },
    ];
  },
};
