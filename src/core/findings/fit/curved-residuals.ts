import { withScratch } from "../../../kernels/algebra";
import { best, dot, range } from "../../arrays";
import { fTail } from "../../assess/distributions";
import { Polynomials } from "../../assess/projection";
import type { ResidualSample } from "../../assess/sample";
import type { Basis } from "../../design/basis";
import { printFactor } from "../../design/formula";
import { formatPercent, quote } from "../../format";
import { LIMITS } from "../../limits";
import type { Fix } from "../finding";
import { logTarget } from "../fixes";
import type { FitContext, Problem, Rule } from "../rule";
import { axesOf, residualsAreTelling, type Axis } from "./patterns";

const FALSE_ALARM_RATE = 0.006;
/** The share of the residual variance that a curve must explain to be worth a term. */
const LEAST_SHARE = 0.08;
/** The next power shows a bend, and the one after it an S. */
const POWERS_TRIED = 2;

export const curvedResiduals: Rule<FitContext> = {
  code: "curved-residuals",
  explanation: {
    finds:
      `A higher power of a feature, or of the prediction, that would explain ${formatPercent(LEAST_SHARE)} or more of ` +
      "the residual variance, beyond chance.",
    matters:
      "The model has the wrong shape. It is too high in some ranges and too low in others, however good R² looks.",
    remedy:
      "Add the power. Where the bend follows the prediction, try the log of the target, or a product of features.",
  },

  check(context: FitContext): Problem[] {
    if (!residualsAreTelling(context) || context.found.has("overfit")) return [];
    const { model, assessment } = context;
    const { sample, errorScale } = assessment;
    const degrees = degreesOf(model.design.basis);
    const total = dot(sample.errors, sample.errors);
    const curves = withScratch(() => {
      const polynomials = new Polynomials(sample.rootWeights, sample.errors);
      return axesOf(context, sample).flatMap((axis) => {
        const degree = axis.variable === undefined ? 1 : degrees[axis.variable];
        axis.values(polynomials.values);
        const coordinates = polynomials.coordinates(Math.min(LIMITS.power, degree + POWERS_TRIED));
        return coordinates
          .map((value, power) => ({ axis, degree, power, share: value ** 2 / total }))
          .slice(degree + 1);
      });
    });

    const freedom = Math.min(errorScale.degreesOfFreedom, sample.rows.length - 2) - 1;
    const isReal = ({ share }: { share: number }): boolean =>
      share >= LEAST_SHARE &&
      fTail((freedom * share) / Math.max(0, 1 - share), 1, freedom) * curves.length < FALSE_ALARM_RATE;
    // A feature's own bend also bends the prediction, and is the better lead.
    const curve = best(curves.filter(isReal), ({ axis, share }) => (axis.variable === undefined ? share / 2 : share));
    if (!curve) return [];
    const { axis, degree, power, share } = curve;
    const message =
      `The residuals curve with ${axis.label}: ${power === 2 ? "its square" : `its power ${power}`} would explain ` +
      `${formatPercent(Math.min(1, share))} of what the model misses.`;
    const fixes = [
      ...addPowers(context, axis, degree, power),
      ...logTarget(model).filter(() => logStraightens(sample)),
    ];
    return [{ severity: "warning", message, places: [{ column: axis.column }], fixes }];
  },
};

/** Each variable's highest power on its own, counting one that appears only in products as linear. */
function degreesOf({ variables, terms }: Basis): number[] {
  const degrees = variables.map(() => 1);
  for (const { powers, indicators } of terms) {
    if (powers.length !== 1 || indicators.length > 0) continue;
    degrees[powers[0].variable] = Math.max(degrees[powers[0].variable], powers[0].power);
  }
  return degrees;
}

/** Whether the target's log bends less than half as much as the target does, along the prediction. */
function logStraightens({ actual, predicted }: ResidualSample): boolean {
  const bendOf = (response: Float64Array): number =>
    withScratch(() => {
      const polynomials = new Polynomials(new Float64Array(response.length).fill(1), response);
      polynomials.values.set(predicted);
      const [, slope, bend] = polynomials.coordinates(2);
      return Math.abs(bend / slope);
    });
  return bendOf(actual.map(Math.log)) < bendOf(actual) / 2;
}

function addPowers({ model }: FitContext, { variable }: Axis, degree: number, highest: number): Fix[] {
  if (variable === undefined) return [];
  const { expression } = model.design.basis.variables[variable];
  const added = range(degree + 1, highest + 1).map((power) => printFactor({ expression, power, asCategory: false }));
  const formula = [model.formula.text, ...added].join(" + ");
  return [{ title: `Add ${quote(added.join(" + ").replaceAll("`", ""))}`, safe: false, change: { formula } }];
}
