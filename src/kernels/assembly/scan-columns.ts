// Passes over one column of a block.

/** Writes the minimum, maximum and sum of a column's finite values, then its counts of NaN and of +∞. */
export function summarize(column: usize, count: i32, output: usize): void {
  const end = column + 8 * <usize>count;
  let lows = f64x2.splat(Infinity);
  let highs = f64x2.splat(-Infinity);
  let sums = f64x2.splat(0);
  let at = column;
  for (; at + 32 <= end; at += 32) {
    const first = v128.load(at);
    const second = v128.load(at, 16);
    const pairs = f64x2.add(first, second);
    // x − x is 0 only for a finite x.
    if (v128.any_true(f64x2.sub(pairs, pairs))) {
      summarizeEach(at, at + 32);
      continue;
    }
    lows = f64x2.pmin(lows, f64x2.pmin(first, second));
    highs = f64x2.pmax(highs, f64x2.pmax(first, second));
    sums = f64x2.add(sums, pairs);
  }
  summarizeEach(at, end);

  store<f64>(output, min(low, min(f64x2.extract_lane(lows, 0), f64x2.extract_lane(lows, 1))));
  store<f64>(output, max(high, max(f64x2.extract_lane(highs, 0), f64x2.extract_lane(highs, 1))), 8);
  store<f64>(output, sum + f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1), 16);
  store<f64>(output, missing, 24);
  store<f64>(output, unreadable, 32);
  low = Infinity;
  high = -Infinity;
  sum = missing = unreadable = 0;
}

// The running figures of the values that are taken one at a time.
let low: f64 = Infinity;
let high: f64 = -Infinity;
let sum: f64 = 0;
let missing: f64 = 0;
let unreadable: f64 = 0;

function summarizeEach(at: usize, end: usize): void {
  for (; at < end; at += 8) {
    const value = load<f64>(at);
    if (isFinite(value)) {
      if (value < low) low = value;
      if (value > high) high = value;
      sum += value;
    } else if (isNaN(value)) missing++;
    else if (value > 0) unreadable++;
  }
}

/** Lists the cells that are not finite, numbering them from `first`. Returns the end of the list. */
export function listGaps(column: usize, count: i32, first: i32, list: usize): usize {
  for (let group = 0; group < count; group += 4) {
    // As in `summarize`. Reading past the last cell can only cause a closer look.
    const at = column + 8 * <usize>group;
    const pairs = f64x2.add(v128.load(at), v128.load(at, 16));
    if (!v128.any_true(f64x2.sub(pairs, pairs))) continue;
    for (let row = group; row < min(count, group + 4); row++) {
      if (isFinite(load<f64>(column + 8 * <usize>row))) continue;
      store<i32>(list, first + row);
      list += 4;
    }
  }
  return list;
}

/** Counts the cells that hold each level's number, into 32-bit `counts`. */
export function countLevels(column: usize, count: i32, counts: usize): void {
  for (const end = column + 8 * <usize>count; column < end; column += 8) {
    const level = load<f64>(column);
    if (!(level >= 0)) continue;
    const counter = counts + 4 * <usize>(<i32>level);
    store<i32>(counter, load<i32>(counter) + 1);
  }
}

/** Replaces each level's number by its entry in `numbers`. */
export function renumber(column: usize, count: i32, numbers: usize): void {
  for (const end = column + 8 * <usize>count; column < end; column += 8) {
    const level = load<f64>(column);
    if (level >= 0) store<f64>(column, load<f64>(numbers + 8 * <usize>(<i32>level)));
  }
}
