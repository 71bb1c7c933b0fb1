import { allocate, copyIn, kernel, paddedHeight } from "../../kernels/algebra";

/** Polynomials in one variable that are orthonormal over a sample's weighted rows. Make it inside `withScratch`. */
export class Polynomials {
  /** Put the variable's values here before calling `coordinates`. */
  readonly values: Float64Array;
  private readonly height: number;
  private readonly rootWeights: Float64Array;
  private readonly vectors: Float64Array[] = [];
  private readonly response: Float64Array;

  constructor(rootWeights: Float64Array, response: Float64Array) {
    this.height = paddedHeight(response.length);
    this.values = allocate(this.height).subarray(0, response.length);
    this.rootWeights = allocate(this.height);
    this.rootWeights.set(rootWeights);
    this.response = copyIn(response);
  }

  /**
   * The response's coordinate along the polynomial of each degree from 0 to `degree`: its square is what that degree
   * adds to a fit. The list ends early when the variable has too few distinct values.
   */
  coordinates(degree: number): number[] {
    const { height, values, response } = this;
    const x = values.byteOffset;
    // The padding would otherwise be rescaled at each call, until it overflowed.
    kernel.fill(x + values.byteLength, values[0], height - values.length);
    // Any of its values serves to take off a large offset.
    kernel.standardise(x, x, values[0], 1 / (Math.abs(values[0]) || 1), height);
    const result: number[] = [];
    for (let k = 0; k <= degree; k++) {
      const vector = (this.vectors[k] ??= allocate(height));
      const at = vector.byteOffset;
      vector.set(k === 0 ? this.rootWeights : this.vectors[k - 1]);
      if (k > 0) kernel.multiplyBy(at, x, height);
      const before = kernel.dot(at, at, height);
      for (const { byteOffset } of this.vectors.slice(0, k)) {
        kernel.addScaled(at, byteOffset, -kernel.dot(at, byteOffset, height), height);
      }
      const after = kernel.dot(at, at, height);
      if (!(after > EXHAUSTED * before)) break;
      kernel.standardise(at, at, 0, 1 / Math.sqrt(after), height);
      result.push(kernel.dot(at, response.byteOffset, response.length));
    }
    return result;
  }
}

/** What is left of a vector is rounding when its square has shrunk this much. */
const EXHAUSTED = 1e-16;
