import type { Fit } from "../pipeline/fit";
import { sampleOf } from "../random";
import type { DescentView, HessianView, Surface } from "../report/views";
import { alphaLimit } from "../solve/curvature";
import type { Snapshot } from "../solve/descent";
import { eigenvalues } from "../solve/eigenvalues";
import { withObjective, type Objective } from "../solve/objective";
import { toWeights } from "../solve/scaling";
import { shownScaled } from "../solve/solution";
import { barePredictor, plotOf } from "./fit-plot";
import { currentTrace, drawable } from "./trace";

const PLAYBACK_ROWS = 200;
const CORNER_SIZE = 6;
/** The full spectrum takes time as the cube of the size. */
const MOST_EIGENVALUES = 200;

/** `axes` are places among the report's coefficients. */
export function descentView(fit: Fit, axes: number[] | undefined): DescentView {
  const { model, problem, run } = fit;
  const { basis, terms } = problem.scaling;
  const snapshots = drawable(fit, run);
  const places = new Map(terms.map((term, k) => [term, k]));
  // `k` is the parameter's place in θ.
  const parameters = basis.parameters.flatMap((term, index) => {
    const k = places.get(term);
    return k === undefined ? [] : { index, term: basis.terms[term].name, k };
  });
  const asked = [...new Set(axes)].flatMap((index) => parameters.filter((parameter) => parameter.index === index));
  // Two slopes show the valley; the intercept is worth showing only where there is no second slope.
  const usual = parameters.length > 2 && basis.intercept ? parameters.slice(1, 3) : parameters.slice(0, 2);
  const start = shownScaled(problem.scaling, run.snapshots[0].theta);

  return withObjective(model.runner, problem, (objective) => ({
    trace: currentTrace(fit),
    parameters: parameters.map(({ index, term }) => ({ index, term })),
    start: basis.parameters.map((term) => start[term] || 0),
    surface: surfaceOf(fit, objective, asked.length === usual.length ? asked : usual, snapshots),
    playback: playbackOf(fit, snapshots),
    hessian: hessianOf(
      fit,
      objective,
      parameters.map(({ k }) => k),
    ),
  }));
}

function surfaceOf(
  { optimum, problem }: Fit,
  objective: Objective,
  axes: { index: number; k: number }[],
  snapshots: Snapshot[],
): Surface | null {
  if (!optimum || !Number.isFinite(optimum.cost)) return null;
  const { unit } = problem.scaling;
  return {
    axes: axes.map(({ index }) => index),
    optimum: axes.map(({ k }) => optimum.theta[k] * unit),
    hessian: hessianBlock(
      objective,
      axes.map(({ k }) => k),
    ),
    path: axes.map(({ k }) => snapshots.map(({ theta }) => theta[k] * unit)),
  };
}

function playbackOf({ model, problem, run, optimum }: Fit, snapshots: Snapshot[]): DescentView["playback"] {
  const rows = sampleOf(model.rows, PLAYBACK_ROWS);
  const plotAt = (weights: Float64Array): DescentView["playback"]["fit"] =>
    plotOf(model, barePredictor(model, weights), rows);
  return {
    fit: plotAt(optimum?.weights ?? toWeights(problem.scaling, run.last.theta)),
    frames: snapshots.map(({ theta }) => {
      const { curve, y } = plotAt(toWeights(problem.scaling, theta));
      return curve?.y ?? y;
    }),
  };
}

function hessianOf({ curvature, problem }: Fit, objective: Objective, order: number[]): HessianView {
  const whole = problem.matrix && order.length <= MOST_EIGENVALUES ? hessianBlock(objective, order) : null;
  const values = whole && eigenvalues(whole).map((value) => Math.max(0, value));
  const ratio = values ? values[0] / values[values.length - 1] : Infinity;
  return {
    corner: hessianBlock(objective, order.slice(0, CORNER_SIZE)),
    eigenvalues: values,
    // Past 1/ε the smallest eigenvalue is lost in the rounding of the largest.
    conditionNumber: ratio * Number.EPSILON < 0.1 ? ratio : null,
    alphaLimit: alphaLimit(curvature),
  };
}

/** Entries this far below their diagonals are the rounding of a true zero. */
const ROUNDING = 1e-14;

function hessianBlock(objective: Objective, places: number[]): number[][] {
  const block = places.map((k) => {
    const [direction, column] = [new Float64Array(objective.size).fill(1, k, k + 1), new Float64Array(objective.size)];
    objective.curve(direction, column);
    return places.map((i) => column[i]);
  });
  return block.map((row, i) =>
    row.map((value, j) => (Math.abs(value) < ROUNDING * Math.sqrt(block[i][i] * block[j][j]) ? 0 : value)),
  );
}
