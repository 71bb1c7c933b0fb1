import { InputError } from "../errors";
import { formatCount } from "../format";
import type { Settings } from "../settings";
import type { Curvature } from "./curvature";
import { within, type Method, type Plan } from "./descent";
import { workOf, type Problem } from "./objective";

export type DescentSettings = Pick<Settings, "alpha" | "iterations" | "tolerance" | "start" | "batchSize" | "seed">;

/** A run that is only there to be drawn stops at this many steps, or sooner after this many multiplications. */
const MOST_DRAWN_STEPS = 1_000;
const MOST_DRAWN_WORK = 1e8;
const LEAST_DRAWN_STEPS = 30;

export function planDescent(
  problem: Problem,
  method: Method,
  known: { curvature: Curvature; optimum: Float64Array | null },
  settings: DescentSettings,
): Plan {
  const { alpha, iterations, tolerance, batchSize, seed } = settings;
  return {
    ...known,
    method,
    start: startOf(problem, settings.start),
    alpha: alpha === "auto" ? undefined : alpha,
    iterations,
    tolerance: tolerance === undefined ? undefined : tolerance / problem.scaling.unit,
    batchSize,
    seed,
  };
}

export function drawnSteps(problem: Problem): number {
  return within(MOST_DRAWN_WORK / workOf(problem), LEAST_DRAWN_STEPS, MOST_DRAWN_STEPS);
}

export function startFits({ scaling }: Problem, start: number[] | undefined): boolean {
  return !start || start.length === scaling.basis.parameters.length;
}

function startOf(problem: Problem, start: number[] | undefined): Float64Array {
  const { basis, terms, unit } = problem.scaling;
  if (!start) return new Float64Array(terms.length);
  if (!startFits(problem, start)) {
    const [given, needed] = [formatCount(start.length, "value"), formatCount(basis.parameters.length, "parameter")];
    throw new InputError(`The starting point has ${given}, but the model has ${needed}.`);
  }
  const byTerm = new Map(basis.parameters.map((term, index) => [term, start[index]]));
  return Float64Array.from(terms, (term) => (byTerm.get(term) ?? 0) / unit);
}
