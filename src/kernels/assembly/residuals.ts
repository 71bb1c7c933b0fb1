// The sums and the rankings of the residual pass.

/** The tally is these many float64 sums, and then one list for each ranking. The host knows the same layout. */
const SUMS_BYTES: usize = 32;
/** A list holds its entries best first, each a score and a place among the rows. */
const ENTRY_BYTES: usize = 16;
const LIST_BYTES: usize = 12 * ENTRY_BYTES;

/**
 * Adds `count` rows, the first of which has place `first`. The sums are Σ|error|, the leave-one-out squares, the rows
 * whose leverage is above `full`, and the rows whose standardised square is above `outlying`. The rankings are by
 * |error|, standardised square, Cook's distance, leverage, and the prediction from below and from above.
 */
export function tallyResiduals(
  tally: usize,
  errors: usize,
  leverage: usize,
  weights: usize,
  target: usize,
  first: i32,
  count: i32,
  full: f64,
  outlying: f64,
): void {
  const lists = tally + SUMS_BYTES;
  let absolute: f64 = 0;
  let leaveOneOut: f64 = 0;
  for (let i = 0; i < count; i++) {
    const at = (i as usize) << 3;
    const place = first + i;
    const error = load<f64>(errors + at);
    const hat = load<f64>(leverage + at);
    const predicted = load<f64>(target + at) - error;
    absolute += abs(error);
    inline.always(rank(lists, abs(error), place));
    inline.always(rank(lists + 3 * LIST_BYTES, hat, place));
    inline.always(rank(lists + 4 * LIST_BYTES, -predicted, place));
    inline.always(rank(lists + 5 * LIST_BYTES, predicted, place));
    if (hat > full) {
      store<f64>(tally, load<f64>(tally, 16) + 1, 16);
      continue;
    }
    const inflation = 1 / (1 - hat);
    const standardised = load<f64>(weights + at) * error * error * inflation;
    leaveOneOut += standardised * inflation;
    if (standardised > outlying) store<f64>(tally, load<f64>(tally, 24) + 1, 24);
    inline.always(rank(lists + LIST_BYTES, standardised, place));
    inline.always(rank(lists + 2 * LIST_BYTES, standardised * inflation * hat, place));
  }
  store<f64>(tally, load<f64>(tally) + absolute);
  store<f64>(tally, load<f64>(tally, 8) + leaveOneOut, 8);
}

function rank(list: usize, score: f64, place: i32): void {
  let entry = list + LIST_BYTES - ENTRY_BYTES;
  if (!(score > load<f64>(entry))) return;
  for (; entry > list && load<f64>(entry - ENTRY_BYTES) < score; entry -= ENTRY_BYTES) {
    v128.store(entry, v128.load(entry - ENTRY_BYTES));
  }
  store<f64>(entry, score);
  store<f64>(entry, place, 8);
}
