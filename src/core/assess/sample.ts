import { spreadSample } from "../random";
import { evaluateRows, type Fitted } from "./residual-tile";

/**
 * The rows that patterns are looked for in, and that plots draw. A pattern counts only when it is large, and this
 * many rows show a large one as surely as a million do.
 */
export const SAMPLE_ROWS = 2_000;

/** Up to `SAMPLE_ROWS` rows in file order, with the gross outliers taken out so that they fake no pattern. */
export interface ResidualSample {
  rows: Int32Array;
  actual: Float64Array;
  predicted: Float64Array;
  rootWeights: Float64Array;
  /** Weighted residuals, in units of the error's standard deviation. */
  errors: Float64Array;
  /** The same for the row that follows each; 0 where there is none. */
  nextErrors: Float64Array;
}

export function sampleResiduals(fitted: Fitted, used: Int32Array, sd: number, outliers: Set<number>): ResidualSample {
  const plain = { ...fitted, hat: null };
  const errorsOf = (results: { residuals: Float64Array; rootWeights: Float64Array }): Float64Array =>
    results.residuals.map((residual, i) => (residual * results.rootWeights[i]) / sd);
  const everyPlace = spreadSample(used.length, SAMPLE_ROWS);
  const places = outliers.size > 0 ? everyPlace.filter((place) => !outliers.has(used[place])) : everyPlace;
  const results = evaluateRows(
    plain,
    places.map((place) => used[place]),
  );
  const errors = errorsOf(results);

  const nextErrors = new Float64Array(places.length);
  if (used.length <= SAMPLE_ROWS) nextErrors.set(errors.subarray(1));
  else {
    const nextRows = places.filter((place) => place + 1 < used.length).map((place) => used[place + 1]);
    nextErrors.set(errorsOf(evaluateRows(plain, nextRows)).map((error, i) => (outliers.has(nextRows[i]) ? 0 : error)));
  }
  return { ...results, errors, nextErrors };
}
