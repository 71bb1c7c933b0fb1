import { best } from "../../arrays";
import { tTail } from "../../assess/distributions";
import { outlierBound, shiftWithout, type Influence } from "../../assess/influence";
import { FULL_LEVERAGE } from "../../assess/residuals";
import { levelsOfRows } from "../../design/levels";
import { formatCount, formatNumber, quote } from "../../format";
import type { Model } from "../../pipeline/model";
import { rowNorms } from "../../solve/matrix";
import type { LeastSquares } from "../../solve/least-squares";
import { inFileUnits } from "../../solve/user-terms";
import { excludeRows } from "../fixes";
import { MOST_PLACES, type FitContext, type Problem, type Rule } from "../rule";
import { residualsAreTelling } from "./patterns";

/** At Cook's distance 1, leaving the row out moves θ to the edge of its 50% confidence region. */
const LEAST_COOK = 1;
/** A row far out that agrees with the others is no problem, so its residual must be beyond chance too. */
const FALSE_ALARM_RATE = 0.004;

export const influentialRow: Rule<FitContext> = {
  code: "influential-row",
  explanation: {
    finds:
      `A row that disagrees with the others and has a Cook's distance above ${LEAST_COOK}, or one that a coefficient ` +
      "rests on alone (leverage 1).",
    matters: "The conclusion depends on that one row. If it is a slip, so is θ.",
    remedy: "Check the row. Correct it, or exclude it: the file stays as it is, and the exclusion stays in view.",
  },

  check(context: FitContext): Problem[] {
    const { model, fit } = context;
    const rows = influentialRows(context);
    if (!fit.reached || rows.length === 0) return [];
    const shown = rows.slice(0, MOST_PLACES).map(({ row }) => row);
    const more =
      rows.length > 1 ? ` ${formatCount(rows.length - 1, "other row weighs", "other rows weigh")} as heavily.` : "";
    return [
      {
        severity: "warning",
        message: describe(model, fit.reached, rows[0]) + more,
        places: shown.map((row) => ({ row, column: model.targetColumn })),
        fixes: [excludeRows(model, shown)],
      },
    ];
  },
};

/** Worst first. */
export function influentialRows(context: FitContext): Influence[] {
  const { model, assessment, found } = context;
  if (!residualsAreTelling(context) || found.has("overfit")) return [];
  const freedom = assessment.errorScale.degreesOfFreedom - 1;
  const disagrees = ({ studentized }: Influence): boolean =>
    tTail(studentized, freedom) < FALSE_ALARM_RATE && Math.abs(studentized) > boundBesidePattern(context);
  const pulling = assessment.extremes.filter((row) => row.cook > LEAST_COOK && disagrees(row));
  const alone = assessment.extremes.filter(({ leverage }) => leverage > FULL_LEVERAGE);
  // A level with one row always has leverage 1, and its own term is all that rests on it.
  const unexplained = alone.length > 0 && !hasRareCell(model) ? alone : [];
  return [...pulling.sort((a, b) => b.cook - a.cook), ...unexplained];
}

/** A wrong shape makes outliers of good rows, so beside one a row must be twice as far out as usual. */
export function boundBesidePattern({ model, assessment, found }: FitContext): number {
  if (!found.has("curved-residuals") && !found.has("unequal-variance")) return 0;
  return 2 * outlierBound(model.rows.length, assessment.errorScale.degreesOfFreedom);
}

/** Whether some level may have no more rows than it has terms. */
function hasRareCell({ design: { basis, table }, rows }: Model): boolean {
  if (basis.terms.some(({ powers, indicators }) => indicators.length > 0 && powers.length + indicators.length > 1))
    return true;
  return basis.categories.some((category) => {
    const counts = new Int32Array(category.levels.length);
    for (const level of levelsOfRows(table, category, rows)) counts[level]++;
    return counts.includes(1);
  });
}

function describe(model: Model, exact: LeastSquares, influence: Influence): string {
  if (influence.leverage > FULL_LEVERAGE) {
    return "The fit rests on this row alone (leverage 1): it passes through it whatever its value, and without it one coefficient could not be estimated.";
  }
  const { basis } = model.design;
  const shift = shiftWithout(model.design, exact, influence);
  const uncertainty = inFileUnits(basis, rowNorms(exact.root));
  const slopes = exact.reduction.kept.filter((term) => term > 0);
  const term = best(slopes, (candidate) => Math.abs(shift[candidate]) / uncertainty[candidate]) ?? 0;
  const [before, after] = [exact.estimates[term], exact.estimates[term] + shift[term]];
  return (
    `This row pulls the fit (Cook's distance ${formatNumber(influence.cook, 2)}): without it, θ for ` +
    `${quote(basis.terms[term].name)} would be ${formatNumber(after, 4)} and not ${formatNumber(before, 4)}.`
  );
}
