/** Double-double numbers: each is the unevaluated sum `high[i]` + `low[i]`, good to about 32 digits. */
export interface ExtendedVector {
  high: Float64Array;
  low: Float64Array;
}

/** 2²⁷ + 1, which splits a float64 into two halves whose products are exact. */
const SPLITTER = 134_217_729;

export function extendedVector(length: number): ExtendedVector {
  return { high: new Float64Array(length), low: new Float64Array(length) };
}

/** into[index] += a · b, by Dekker's exact product and Knuth's exact sum. */
export function addProduct(
  { high, low }: ExtendedVector,
  index: number,
  aHigh: number,
  aLow: number,
  bHigh: number,
  bLow: number,
): void {
  const product = aHigh * bHigh;
  const aSplit = SPLITTER * aHigh;
  const aTop = aSplit - (aSplit - aHigh);
  const aBottom = aHigh - aTop;
  const bSplit = SPLITTER * bHigh;
  const bTop = bSplit - (bSplit - bHigh);
  const bBottom = bHigh - bTop;
  const productError = aTop * bTop - product + aTop * bBottom + aBottom * bTop + aBottom * bBottom;

  const before = high[index];
  const sum = before + product;
  const taken = sum - before;
  const sumError = before - (sum - taken) + (product - taken);

  const error = sumError + low[index] + productError + (aHigh * bLow + aLow * bHigh);
  const total = sum + error;
  high[index] = total;
  low[index] = error - (total - sum);
}
