// Training and held-out rows, reduced to summaries.
import { groupRows, range } from "../arrays";
import { featureExpressions } from "../design/basis";
import { bindBasis, type Design } from "../design/design";
import { levelsOfRows } from "../design/levels";
import { selectRows } from "../design/selection";
import { InputError } from "../errors";
import { seededRandom, shuffle } from "../random";
import type { Runner } from "../runner";
import { mergeSummaries, summarise, summariseEach, type Summary } from "../solve/summary";
import type { Table } from "../table/table";

export interface Splits {
  method: string;
  /** The training table's rows, in parts. */
  parts: { rows: Int32Array; summary: Summary }[];
  /** Each trains on every part but `without`, and is scored on `heldOut`. */
  tests: { without: number | null; design: Design; rows: Int32Array; heldOut: Summary }[];
  /** Held-out rows left out for a level that their training rows lack. */
  unseen: number;
}

const DEFAULT_FOLDS = 10;
/** Above this summary size each fold takes seconds, and fewer of them do. */
const LARGE_SIZE = 300;

export function crossSplits(runner: Runner, design: Design, rows: Int32Array, seed: number, folds?: number): Splits {
  const large = Math.min(rows.length, design.basis.terms.length) > LARGE_SIZE;
  const count = Math.min(rows.length, folds ?? (large ? DEFAULT_FOLDS / 2 : DEFAULT_FOLDS));
  const foldOf = dealFolds(rows.length, count, seed);
  const foldRows = groupRows(rows, foldOf, count);
  // Group `count` + f holds the rows of fold f whose level is in no other fold.
  const lonely = lonelyRows(design, rows, foldOf);
  const groups = lonely
    ? groupRows(
        rows,
        foldOf.map((fold, i) => fold + count * lonely[i]),
        2 * count,
      )
    : foldRows;
  const summaries = summariseEach(runner, design, groups);
  return {
    method: `${count}-fold cross-validation`,
    parts: foldRows.map((own, fold) => ({
      rows: own,
      summary: lonely ? mergeSummaries([summaries[fold], summaries[count + fold]]) : summaries[fold],
    })),
    tests: range(0, count).map((fold) => ({ without: fold, design, rows: groups[fold], heldOut: summaries[fold] })),
    unseen: groups.slice(count).reduce((total, { length }) => total + length, 0),
  };
}

/** Each row's fold. The folds' sizes differ by one at most. */
export function dealFolds(rows: number, count: number, seed: number): Int32Array {
  const folds = new Int32Array(rows);
  for (let i = 0; i < rows; i++) folds[i] = i % count;
  return shuffle(folds, seededRandom(seed));
}

export function fileSplit(runner: Runner, { basis }: Design, training: Splits["parts"][number], table: Table): Splits {
  const expressions = [basis.target.expression, ...featureExpressions(basis)];
  const { weights } = basis;
  const design = bindBasis(basis, table);
  const usable = selectRows(table, { expressions, weights, excluded: [] }).rows;
  const levels = basis.categories.map((category) => levelsOfRows(table, category, usable));
  const rows = usable.filter((_, i) => levels.every((ofRows) => ofRows[i] >= 0));
  if (rows.length === 0) throw new InputError("The validation file has no usable rows.");
  return {
    method: "the validation file",
    parts: [training],
    tests: [{ without: null, design, rows, heldOut: summarise(runner, design, rows) }],
    unseen: usable.length - rows.length,
  };
}

/** 1 for each row with a level that occurs in its own fold alone; null when there is no such row. */
function lonelyRows({ basis, table }: Design, rows: Int32Array, foldOf: Int32Array): Uint8Array | null {
  const [nowhere, several] = [-1, -2];
  let lonely: Uint8Array | null = null;
  for (const category of basis.categories) {
    const levels = levelsOfRows(table, category, rows);
    const home = new Int32Array(category.levels.length).fill(nowhere);
    for (let i = 0; i < rows.length; i++) {
      home[levels[i]] = home[levels[i]] === nowhere || home[levels[i]] === foldOf[i] ? foldOf[i] : several;
    }
    if (home.every((fold) => fold < 0)) continue;
    lonely ??= new Uint8Array(rows.length);
    for (let i = 0; i < rows.length; i++) if (home[levels[i]] >= 0) lonely[i] = 1;
  }
  return lonely;
}
