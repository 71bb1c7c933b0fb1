import { extent, norm } from "../../arrays";
import { columnsOfTerm, unitsOf } from "../../design/basis";
import { formatCount, formatSum, INTERCEPT, quote } from "../../format";
import type { Model } from "../../pipeline/model";
import { columnOf } from "../../solve/matrix";
import { UserTerms } from "../../solve/user-terms";
import type { Fix } from "../finding";
import { termColumn, USE_RIDGE } from "../fixes";
import { MOST_PLACES, type ModelContext, type Problem, type Rule } from "../rule";

export const singularMatrix: Rule<ModelContext> = {
  code: "singular-matrix",
  explanation: {
    finds:
      "A term that is an exact combination of earlier ones, to within the rounding of the file's numbers: the same " +
      "quantity in two units, a total beside its parts, a dummy for every level.",
    matters:
      "XᵀX then has no inverse, and endlessly many θ fit equally well. Theta drops the later term, so the others " +
      "take over its effect.",
    remedy: "Leave out the one that you need least. Ridge or the pseudo-inverse keeps both, and shares the effect.",
  },

  check(context: ModelContext): Problem[] {
    const { model, fit } = context;
    const { basis } = model.design;
    if (!fit.exact || model.rows.length < basis.parameters.length) return [];
    const { reduction } = fit.exact;
    const userTerms = new UserTerms(basis, reduction);
    const more = reduction.dropped.length - MOST_PLACES;
    return reduction.dropped.slice(0, MOST_PLACES).map((dropped, index) => {
      const name = quote(basis.terms[dropped.term].name);
      const outcome = fit.usesPseudoInverse ? "The pseudo-inverse shares the effect." : `${name} was left out.`;
      const others =
        more > 0 && index === MOST_PLACES - 1
          ? ` ${formatCount(more, "more term is", "more terms are")} dependent too.`
          : "";
      return {
        severity: fit.usesPseudoInverse ? "info" : "warning",
        message: `XᵀX is singular: ${describe(model, dropped.term, userTerms.relation(dropped))}. ${outcome}${others}`,
        places: [{ column: termColumn(model, dropped.term) }],
        fixes: fit.usesPseudoInverse ? [] : fixesFor(context, dropped.term),
      };
    });
  },
};

/** A term's part in a dependency is rounding if it is below this share of the largest. */
const NEGLIGIBLE_SLOPE = 1e-6;
const NEGLIGIBLE_CONSTANT = 1e-9;

/** `relation` is the combination of terms that is zero. */
function describe({ design: { basis }, userFactor }: Model, dropped: number, relation: Float64Array): string {
  const first = basis.intercept ? 1 : 0;
  const sizes = (from: number): Float64Array =>
    relation.map((weight, term) => Math.abs(weight) * norm(columnOf(userFactor, term).subarray(from)));
  const [varying, whole] = [sizes(first), sizes(0)];
  const [leastSlope, leastConstant] = [NEGLIGIBLE_SLOPE * extent(varying).max, NEGLIGIBLE_CONSTANT * extent(whole).max];
  const slopes = basis.parameters.filter((term) => term !== dropped && term > 0 && varying[term] > leastSlope);
  const constant = whole[0] > leastConstant ? [0] : [];

  const name = quote(basis.terms[dropped].name);
  const unit = unitsOf(basis)[dropped];
  const sum = formatSum(
    [...slopes, ...constant].map((term) => ({
      term: term === 0 ? INTERCEPT : quote(basis.terms[term].name),
      estimate: (-relation[term] * unit) / unitsOf(basis)[term],
    })),
  );
  if (slopes.length > 0) return `${name} = ${sum}, so their effects cannot be told apart`;
  return `${name} is ${sum} in every row in use, so it has no effect to measure`;
}

function fixesFor({ model, fit, leaveOut }: ModelContext, dropped: number): Fix[] {
  const { basis } = model.design;
  const column = termColumn(model, dropped);
  const { name } = model.table.columns[column];
  // Leaving the column out changes no prediction if every term that it is in has been dropped already.
  const isIdle = fit.exact?.reduction.kept.every((term) => !columnsOfTerm(basis, basis.terms[term]).includes(name));
  const pseudoInverse: Fix = {
    title: "Use the pseudo-inverse",
    safe: false,
    change: { singular: "pinv", solver: null },
  };
  return [...leaveOut(column).map((fix) => ({ ...fix, safe: Boolean(isIdle) })), USE_RIDGE, pseudoInverse];
}
