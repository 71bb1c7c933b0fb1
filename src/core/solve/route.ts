import { InputError } from "../errors";
import { formatCount, formatNumber } from "../format";
import type { Settings, Solver } from "../settings";

/** How a model of some size is solved. */
export interface Route {
  solver: Exclude<Solver, "auto">;
  /** Why `auto` chose it. */
  reason: string | null;
  /** False when the model is too large for a summary, so that descent visits the rows. */
  summarised: boolean;
  /** The λ to choose among by validation, or the one to use. */
  lambda: number | number[] | "auto";
}

/** The size of a summary is the lesser of rows and terms. `docs/performance.md` has the measurements behind these. */
const AUTO_EXACT_SIZE = 5_000;
const MOST_EXACT_SIZE = 10_000;
/** Size × terms. The kernel's memory must hold this many float64 twice over. */
const MOST_EXACT_CELLS = 100_000_000;

export function chooseRoute(rows: number, terms: number, settings: Settings): Route {
  const size = Math.min(rows, terms);
  const feasible = size <= MOST_EXACT_SIZE && size * terms <= MOST_EXACT_CELLS;
  const lambda = settings.lambda ?? (rows < terms && settings.singular !== "pinv" ? "auto" : 0);
  const validates = typeof lambda !== "number" || settings.validation !== undefined || settings.folds !== undefined;
  const { solver = "auto" } = settings;
  const shape = `${formatCount(rows, "row")} and ${formatCount(terms, "term")}`;
  if (!feasible && (solver === "normal" || validates)) {
    const [job, remedy] = validates ? ["validation", "Give λ as a number"] : ["the normal equation", "Use a descent"];
    const limit = `${formatNumber(MOST_EXACT_SIZE)} for the lesser of the two, and ${formatNumber(MOST_EXACT_CELLS)} cells`;
    throw new InputError(`${shape} are too many for ${job}; the limit is ${limit}. ${remedy}, or fewer terms.`);
  }

  const summarised = feasible && (size <= AUTO_EXACT_SIZE || solver === "normal" || validates);
  if (solver !== "auto") return { solver, reason: null, summarised, lambda };
  if (!summarised) {
    const reason = `Gradient descent over the rows, as ${shape} would make the normal equation slow.`;
    return { solver: "batch", reason, summarised, lambda };
  }
  const reason =
    rows < terms
      ? `The normal equation in row space, as there are ${shape}.`
      : `The normal equation, which is exact, and quick for ${formatCount(terms, "term")}.`;
  return { solver: "normal", reason, summarised, lambda };
}
