/** Past any of these, Theta refuses before it takes the memory. */
export const LIMITS = {
  fileBytes: 4 * 2 ** 30,
  columns: 50_000,
  cellBytes: 2 ** 20,
  /** A text column with more distinct values than this is free text. */
  levels: 5_000,
  terms: 50_000,
  power: 30,
  formulaDepth: 50,
  iterations: 10_000_000,
} as const;
