import { groupRows, range, sum } from "../arrays";
import type { Design } from "../design/design";
import { levelsOfRows } from "../design/levels";
import { seededRandom, shuffle, sampleOf } from "../random";
import type { Runner } from "../runner";
import { findRanges, mergeRanges, type Ranges } from "../solve/moments";
import { needsRanges } from "../solve/scaling";
import { mergeSummaries, squaredErrors, summarise, summariseEach, type Summary } from "../solve/summary";
import type { Splits } from "./splits";
import { Trainer, type Candidates, type TrainingSettings } from "./trainer";

/** Mean squared errors in the basis's units; NaN where no held-out row could be scored. */
export interface LearningPoint {
  rows: number;
  training: number;
  validation: number;
}

const POINTS = 12;
const LARGEST_FIRST_SIZE = 100;
/** This many held-out rows give a steady curve, so a large table needs only one of its folds, and part of that. */
const ENOUGH_HELD_OUT = 4_000;
/** A wide table uses fewer folds too, to keep to about this many cells in all. */
const MOST_CELLS = 1_000_000;
/** The course's curves take the first rows of a small training file, and are reproduced. A larger one may be sorted. */
const IN_ORDER_UP_TO = 100;

/** The error against the number of training rows. Each size's summary is the last one's with more rows merged in. */
export function learningCurve(
  runner: Runner,
  design: Design,
  splits: Splits,
  all: Int32Array,
  candidate: Candidates,
  settings: TrainingSettings & { seed: number },
): LearningPoint[] {
  const enough = Math.ceil(ENOUGH_HELD_OUT / Math.max(1, splits.tests[0].rows.length));
  const tests = splits.tests.slice(0, Math.min(enough, Math.ceil(MOST_CELLS / (all.length * candidate.terms.length))));
  const trainingRows = tests.map(({ without }) => (without === null ? all : except(all, splits.parts[without].rows)));
  const sizes = sizesUpTo(Math.min(...trainingRows.map(({ length }) => length)));
  const random = seededRandom(settings.seed);

  const results = tests.map((test, t) => {
    const rows = trainingRows[t];
    const inOrder = test.without === null && rows.length <= IN_ORDER_UP_TO;
    const steps = groupRows(rows, dealSteps(rows.length, sizes, inOrder ? null : random), sizes.length);
    const heldOut = new HeldOut(runner, test.design, sampleOf(test.rows, ENOUGH_HELD_OUT));
    let summary: Summary | undefined;
    let ranges: Ranges | null = null;
    return summariseEach(runner, design, steps).map((added, step) => {
      runner.checkpoint("Drawing the learning curve", (t + step / sizes.length) / tests.length);
      summary = summary ? mergeSummaries([summary, added]) : added;
      if (needsRanges(settings))
        ranges = mergeRanges([findRanges(runner, design, steps[step]), ...(ranges ? [ranges] : [])]);
      const models = new Trainer(design.basis, summary, ranges, settings).train(candidate);
      const scored = heldOut.afterSeeing(design, steps[step]);
      return {
        training: squaredErrors(summary, models)[0],
        validation: squaredErrors(scored, models)[0],
        count: scored.count,
      };
    });
  });
  return sizes.map((rows, step) => {
    const total = (key: "training" | "validation" | "count"): number => sum(results.map((result) => result[step][key]));
    return {
      rows,
      training: total("training") / (rows * tests.length),
      validation: total("validation") / total("count"),
    };
  });
}

/** The held-out rows whose levels training has met so far. */
class HeldOut {
  private readonly levels: Int32Array[];
  private readonly seen: Set<number>[];
  /** The places among `rows` that are not yet in the summary. */
  private waiting: number[];
  private summary: Summary | undefined;

  constructor(
    private readonly runner: Runner,
    private readonly design: Design,
    private readonly rows: Int32Array,
  ) {
    this.levels = design.basis.categories.map((category) => levelsOfRows(design.table, category, rows));
    this.waiting = range(0, rows.length);
    this.seen = this.levels.map(() => new Set());
  }

  afterSeeing({ basis, table }: Design, trainingRows: Int32Array): Summary {
    basis.categories.forEach((category, c) => {
      if (this.seen[c].size === category.levels.length) return;
      for (const level of levelsOfRows(table, category, trainingRows)) this.seen[c].add(level);
    });
    const isKnown = (i: number): boolean => this.seen.every((seen, c) => seen.has(this.levels[c][i]));
    const rows = Int32Array.from(this.waiting.filter(isKnown), (i) => this.rows[i]);
    this.waiting = this.waiting.filter((i) => !isKnown(i));
    if (this.summary && rows.length === 0) return this.summary;
    const added = summarise(this.runner, this.design, rows);
    this.summary = this.summary ? mergeSummaries([this.summary, added]) : added;
    return this.summary;
  }
}

/** Evenly spaced for a small table. A large one has learned all it can early on, so its sizes grow by a factor. */
function sizesUpTo(most: number): number[] {
  const least = Math.min(LARGEST_FIRST_SIZE, most / POINTS);
  const at = (i: number): number =>
    least < LARGEST_FIRST_SIZE ? least * (i + 1) : least * (most / least) ** (i / (POINTS - 1));
  return [...new Set(range(0, POINTS).map((i) => Math.max(1, Math.round(at(i)))))];
}

/** For each row, the first size that includes it, or −1. */
function dealSteps(count: number, sizes: number[], random: (() => number) | null): Int32Array {
  const steps = new Int32Array(count).fill(-1);
  sizes.forEach((size, step) => steps.fill(step, sizes[step - 1] ?? 0, size));
  return random ? shuffle(steps, random) : steps;
}

/** Both lists are in file order. */
function except(rows: Int32Array, taken: Int32Array): Int32Array {
  const rest = new Int32Array(rows.length - taken.length);
  for (let i = 0, next = 0; i < rows.length; i++) {
    if (rows[i] === taken[next]) next++;
    else rest[i - next] = rows[i];
  }
  return rest;
}
