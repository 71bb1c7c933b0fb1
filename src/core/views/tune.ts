import { extent, finiteOrNull, range } from "../arrays";
import { learningCurve } from "../assess/learning";
import { bestScore, heldOutCount, validate, type Score } from "../assess/validation";
import { editFormula } from "../design/edit";
import { columnsIn } from "../design/expression";
import { InputError } from "../errors";
import { LIMITS } from "../limits";
import { inputsOf } from "../model/predictor";
import { splitsOf, type Fit } from "../pipeline/fit";
import { Model } from "../pipeline/model";
import { StageCache } from "../pipeline/stages";
import type { ErrorCurve, TuneView } from "../report/views";
import { DEFAULT_SEED } from "../settings";
import { parameterTerms } from "../solve/least-squares";
import { Ridge } from "../solve/ridge";
import { toScaled } from "../solve/scaling";
import { rootMeanSquare } from "../solve/summary";
import { diagnose } from "./diagnosis";

const MOST_PATHS = 8;
const HIGHEST_DEGREE = 8;
/** A higher degree must beat a lower one by this share of its mean squared error to count as better. */
const DEGREE_MARGIN = 0.02;
/** The λ in use stays the best unless another beats it by this share. */
const LAMBDA_MARGIN = 0.002;

export function tuneView(fit: Fit, asked: string | undefined): TuneView {
  const { model } = fit;
  const { runner, design, rows, settings, route } = model;
  if (!route.summarised) throw new InputError("The model is too large to tune. Use fewer terms.");
  const { splits } = fit;
  if (heldOutCount(splits) === 0)
    throw new InputError("No row can be held out, as each has a category level of its own.");

  const isWide = rows.length <= design.basis.parameters.length;
  const tried = Array.isArray(route.lambda) ? route.lambda : [...(isWide ? [] : [0]), ...fit.ladder, fit.lambda];
  const lambdas = [...new Set(tried)].sort((a, b) => a - b);
  const scores = fit.scores(lambdas);
  const features = inputsOf(model).flatMap(({ name, range, type }) => (range && type !== "boolean" ? name : []));
  const feature = features.find((name) => name === asked) ?? features.at(0);
  const degrees = feature === undefined ? null : degreeScores(fit, feature);
  const candidate = { terms: parameterTerms(design.basis), lambdas: [fit.lambda] };
  const learning = model.cache.remember("learning", [splits, fit.problem, settings.singular], () =>
    learningCurve(runner, design, splits, rows, candidate, { ...settings, seed: settings.seed ?? DEFAULT_SEED }),
  );

  const [inUse] = scores.filter(({ lambda }) => lambda === fit.lambda);
  const least = bestScore(scores);
  const bestLambda = inUse?.validation <= least.validation * (1 + LAMBDA_MARGIN) ? fit.lambda : least.lambda;

  const curve = (x: number[], points: Omit<Score, "lambda">[]): ErrorCurve => ({
    x,
    training: points.map(({ training }) => finiteOrNull(rootMeanSquare(design.basis, training, 1))),
    validation: points.map(({ validation }) => finiteOrNull(rootMeanSquare(design.basis, validation, 1))),
  });
  return {
    method: splits.method,
    unseen: splits.unseen,
    lambda: { ...curve(lambdas, scores), best: bestLambda },
    path: coefficientPath(fit, lambdas),
    features,
    degree: degrees && {
      ...curve(range(1, degrees.scores.length + 1), degrees.scores),
      column: degrees.column,
      best: degrees.best,
    },
    learning: curve(
      learning.map((point) => point.rows),
      learning,
    ),
    diagnosis: diagnose(fit, bestScore(scores), degrees),
  };
}

export interface DegreeScores {
  column: string;
  /** From degree 1 up. */
  scores: Score[];
  current: number;
  best: number;
}

/** One model of the highest degree is summarised, and each lower degree is some of its terms. */
function degreeScores({ model, lambda }: Fit, column: string): DegreeScores {
  const powerIn = ({ design: { basis } }: Model, term: number): number => {
    const { powers, indicators } = basis.terms[term];
    const isOwn =
      powers.length === 1 &&
      indicators.length === 0 &&
      columnsIn(basis.variables[powers[0].variable].expression).join() === column;
    return isOwn ? powers[0].power : 0;
  };
  const current = extent(model.design.basis.parameters.map((term) => powerIn(model, term))).max;
  const degree = Math.min(LIMITS.power, Math.max(HIGHEST_DEGREE, current + 2));
  const settings = { ...model.settings, formula: editFormula(model.formula.text, { kind: "degree", column, degree }) };
  const cache = model.cache.remember("degrees", [model.table], () => new StageCache());
  const wider = new Model(model.runner, cache, model.table, settings, model.validationTable);
  const terms = parameterTerms(wider.design.basis);
  const candidates = range(1, degree + 1).map((most) => ({
    terms: terms.filter((term) => powerIn(wider, term) <= most),
    lambdas: [lambda],
  }));
  const scores = validate(model.runner, wider.design, splitsOf(wider), candidates, settings).flat();
  const least = bestScore(scores).validation;
  return {
    column,
    scores,
    current,
    best:
      1 +
      Math.max(
        0,
        scores.findIndex(({ validation }) => validation <= least * (1 + DEGREE_MARGIN)),
      ),
  };
}

function coefficientPath(fit: Fit, lambdas: number[]): TuneView["path"] {
  const { scaling, matrix } = fit.scaled(null);
  if (!matrix) return [];
  const { basis, terms, unit } = scaling;
  // The list is sorted, so only the first can be 0.
  const unpenalised =
    lambdas[0] === 0 ? [toScaled(scaling, fit.model.leastSquares.estimates).map((value) => value || 0)] : [];
  const penalties = lambdas.slice(unpenalised.length);
  const thetas = [
    ...unpenalised,
    ...(penalties.length > 0 ? new Ridge(matrix, basis.intercept).solveEach(penalties) : []),
  ];
  // Judged halfway along, where neither the noise at a small λ nor the flattening at a large one decides.
  const middle = thetas[thetas.length >> 1];
  return range(basis.intercept ? 1 : 0, terms.length)
    .sort((a, b) => Math.abs(middle[b]) - Math.abs(middle[a]))
    .slice(0, MOST_PATHS)
    .sort((a, b) => a - b)
    .map((k) => ({ term: basis.terms[terms[k]].name, values: thetas.map((theta) => theta[k] * unit) }));
}
