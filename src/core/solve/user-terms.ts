// From weights on the centred terms back to the user's own terms.
import { unitsOf, type Basis } from "../design/basis";
import { expansionsOf, type Expansion } from "../design/expansion";
import { addProduct, extendedVector, type ExtendedVector } from "../extended";
import { times } from "./matrix";
import { overAllTerms, type DroppedTerm, type Reduction } from "./rank";

/** Works in the basis's units, and in double-double because the expansion of a high power cancels heavily. */
export class UserTerms {
  private readonly expansions: Expansion[];
  private readonly relations = new Map<number, Float64Array>();

  constructor(
    private readonly basis: Basis,
    private readonly reduction: Reduction,
  ) {
    this.expansions = expansionsOf(basis);
  }

  /** The same model in the user's terms, with no weight on a dropped one. */
  map(high: Float64Array, low?: Float64Array, except?: DroppedTerm): Float64Array {
    const result = extendedVector(high.length);
    result.high.set(high);
    if (low) result.low.set(low);
    for (let term = 0; term < high.length; term++) {
      if (high[term] === 0) continue;
      const { terms, weights } = this.expansions[term];
      for (let k = 0; k < terms.length; k++) {
        addProduct(result, terms[k], weights.high[k], weights.low[k], high[term], low ? low[term] : 0);
      }
    }
    for (const dropped of this.reduction.dropped) if (dropped !== except) this.moveWeightOff(dropped, result);
    return result.high;
  }

  /** The combination of the user's terms that is zero in every row: 1 on the dropped term, the rest on kept ones. */
  relation(dropped: DroppedTerm): Float64Array {
    let relation = this.relations.get(dropped.term);
    if (!relation) {
      const beta = times(this.reduction.inverse, dropped.coordinates);
      const centred = overAllTerms(this.basis, this.reduction.kept, beta).map((value) => -value);
      centred[dropped.term] = 1;
      this.relations.set(dropped.term, (relation = this.map(centred, undefined, dropped)));
    }
    return relation;
  }

  /** A kept power brings in its lower-order terms, dropped ones too. */
  private moveWeightOff(dropped: DroppedTerm, vector: ExtendedVector): void {
    const [high, low] = [vector.high[dropped.term], vector.low[dropped.term]];
    if (high === 0) return;
    this.relation(dropped).forEach((share, term) => addProduct(vector, term, high, low, -share, 0));
    vector.high[dropped.term] = vector.low[dropped.term] = 0;
  }
}

/** Slopes in the basis's units as slopes in the file's. */
export function inFileUnits(basis: Basis, values: Float64Array): Float64Array {
  return values.map((value, term) => value * (basis.target.unit / unitsOf(basis)[term]));
}

/** The inverse of the expansion: the centred weights that make the same model as `estimates`, in the file's units. */
export function centredWeights(basis: Basis, estimates: Float64Array): Float64Array {
  const units = unitsOf(basis);
  const expansions = expansionsOf(basis);
  const weights = new Float64Array(estimates.length);
  weights[0] = -basis.target.centre / basis.target.unit;
  for (let term = estimates.length - 1; term >= 0; term--) {
    weights[term] += (estimates[term] || 0) * (units[term] / basis.target.unit);
    const { terms, weights: shares } = expansions[term];
    for (let k = 0; k < terms.length; k++) weights[terms[k]] -= shares.high[k] * weights[term];
  }
  return weights;
}
