// Stochastic descent's inner loop. `state` is three vectors of `size`: θ, the batch's gradient, and λ/m for each θⱼ.

/** Visits the tile's rows in the `order` given, and steps after each full batch. Returns the rows left in the batch. */
export function visitRows(
  state: usize,
  size: i32,
  tile: usize,
  height: i32,
  order: usize,
  count: i32,
  alpha: f64,
  batchSize: i32,
  inBatch: i32,
): i32 {
  const bytes = (size as usize) << 3;
  const step = (height as usize) << 3;
  for (let i = 0; i < count; i++) {
    const row = tile + ((load<i32>(order + (i << 2)) as usize) << 3);
    let error = -load<f64>(row + (size as usize) * step);
    for (let at: usize = 0, cell = row; at < bytes; at += 8, cell += step) {
      error += load<f64>(state + at) * load<f64>(cell);
    }
    for (let at = state + bytes, cell = row; at < state + 2 * bytes; at += 8, cell += step) {
      store<f64>(at, load<f64>(at) + error * load<f64>(cell));
    }
    if (++inBatch < batchSize) continue;
    inline.always(takeStep(state, size, alpha, batchSize));
    inBatch = 0;
  }
  return inBatch;
}

/** θ = θ·(1 − αλ/m) − α · gradient / rows, and clears the gradient. */
export function takeStep(state: usize, size: i32, alpha: f64, rows: i32): void {
  const bytes = (size as usize) << 3;
  const share = alpha / rows;
  for (let at = state; at < state + bytes; at += 8) {
    store<f64>(at, (1 - alpha * load<f64>(at + 2 * bytes)) * load<f64>(at) - share * load<f64>(at + bytes));
    store<f64>(at + bytes, 0);
  }
}
