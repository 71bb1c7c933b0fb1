import { norm, range } from "../../arrays";
import { columnsOfTerm } from "../../design/basis";
import { formatCount, formatList, formatNumber, formatPercent, quote } from "../../format";
import type { Reduction } from "../../solve/rank";
import { columnOf, times } from "../../solve/matrix";
import { termColumn, USE_RIDGE } from "../fixes";
import type { FitContext, Problem, Rule } from "../rule";

/** The customary bar: nine tenths of a term's variation is shared with the others. */
const HIGH_VIF = 10;
/** An estimate this many standard errors from zero is known well, however inflated its error. */
const PRECISE_T = 5;
const MOST_EXAMINED = 30;

export const collinearity: Rule<FitContext> = {
  code: "collinearity",
  explanation: {
    finds:
      `A term whose variance inflation factor (VIF) is above ${HIGH_VIF} because of other columns. Powers and ` +
      "products of one column do not count. It is a warning only if the term's estimate is imprecise as well.",
    matters:
      "Predictions are fine, but the data can hardly say which column has the effect, so sizes and signs are shaky.",
    remedy: "Leave out one of the columns, or use ridge.",
  },

  check({ model, fit, assessment, leaveOut, found }: FitContext): Problem[] {
    const { reached } = fit;
    const { basis } = model.design;
    if (!reached || !basis.intercept || reached.perfect || found.has("overfit") || found.has("target-leak")) return [];
    const { inflation, reduction } = reached;
    const { kept } = reduction;
    const columnsOf = (k: number): string[] => columnsOfTerm(basis, basis.terms[kept[k]]);
    const inflated = range(1, kept.length).filter((k) => inflation[k] > HIGH_VIF);
    const cases = inflated
      // Of a pair, which share one VIF, the later column is named.
      .sort((a, b) => Number(inflation[b].toPrecision(6)) - Number(inflation[a].toPrecision(6)) || b - a)
      .slice(0, MOST_EXAMINED)
      .map((k) => ({ k, partners: partnersOf(reduction, k) }))
      .filter(({ k, partners }) => !columnsOf(partners[0]).some((name) => columnsOf(k).includes(name)));
    if (cases.length === 0) return [];

    const sd = assessment.errorScale.sd / basis.target.unit;
    const standardError = (k: number): number => (sd * Math.sqrt(inflation[k])) / spreadOf(reduction, k);
    const shaky = cases.find(({ k }) => Math.abs(reached.weights[kept[k]]) < PRECISE_T * standardError(k));
    const { k, partners } = shaky ?? cases[0];
    const nameOf = (place: number): string => quote(basis.terms[kept[place]].name);
    const others = cases.filter((other) => other.k !== k && !partners.includes(other.k)).length;
    const message =
      `${formatPercent(1 - 1 / inflation[k])} of the variation in ${nameOf(k)} is shared with ${formatList(partners.map(nameOf))} ` +
      `(VIF ${formatNumber(inflation[k], 3)}), ` +
      (shaky ? "so their separate effects are uncertain." : "but the data are enough to tell their effects apart.") +
      (others > 0 ? ` ${formatCount(others, "other term has", "other terms have")} a high VIF too.` : "");
    const columns = new Set([k, ...partners].map((place) => termColumn(model, kept[place])));
    const places = [...columns].map((column) => ({ column }));
    return [
      { severity: shaky ? "warning" : "info", message, places, fixes: [...leaveOut(places[0].column), USE_RIDGE] },
    ];
  },
};

/** A partner's share in predicting the term is at least this much of the largest. */
const PARTNER_SHARE = 0.25;

/** The kept terms that predict the k-th, strongest first. Column k of (ZᵀZ)⁻¹ is in proportion to that regression. */
function partnersOf(reduction: Reduction, k: number): number[] {
  const { inverse, kept } = reduction;
  const row = kept.map((_, j) => inverse.data[j * inverse.rows + k]);
  const shares = times(inverse, row).map((weight, j) => (j === k ? 0 : Math.abs(weight) * spreadOf(reduction, j)));
  const order = range(1, kept.length).sort((a, b) => shares[b] - shares[a]);
  return order.filter((j) => shares[j] >= PARTNER_SHARE * shares[order[0]]);
}

function spreadOf({ r }: Reduction, k: number): number {
  return norm(columnOf(r, k).subarray(1));
}
