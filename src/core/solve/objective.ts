import { allocate, copyIn, kernel, withScratch } from "../../kernels/algebra";
import { splitEvenly, type Design, type Part } from "../design/design";
import { Tile } from "../design/tile";
import type { Runner, Task } from "../runner";
import type { Matrix } from "./matrix";
import { columnScaling, scaleTile, type ColumnScaling, type Scaling } from "./scaling";

/** What a descent minimises: J(θ) = (Σ error² + λ Σⱼ≥₁ θⱼ²) / 2m, in scaled units. */
export interface Problem {
  design: Design;
  rows: Int32Array;
  scaling: Scaling;
  lambda: number;
  /** The scaled summary [A b]. Without one, every evaluation is a pass over the rows. */
  matrix: Matrix | null;
}

/** The multiplications that one evaluation takes, roughly. */
export function workOf({ matrix, rows, scaling }: Problem): number {
  return 2 * (matrix?.rows ?? rows.length) * (scaling.terms.length + 1);
}

/** The objective holds kernel memory, so it lasts only as long as `work`. */
export function withObjective<Result>(
  runner: Runner,
  problem: Problem,
  work: (objective: Objective) => Result,
): Result {
  return withScratch(() => work(new Objective(runner, problem)));
}

export class Objective {
  readonly size: number;
  /** Σ error² at the last evaluation. */
  squaredErrors = 0;
  private readonly firstPenalised: number;
  private readonly input: Float64Array;
  private readonly output: Float64Array;
  /** output += [A b]ᵀ[A b] · input, and returns ‖[A b] · input‖². */
  private readonly applyGram: () => number;

  constructor(
    readonly runner: Runner,
    readonly problem: Problem,
  ) {
    const { matrix, scaling } = problem;
    this.size = scaling.terms.length;
    this.firstPenalised = scaling.basis.intercept ? 1 : 0;
    this.input = allocate(this.size + 1);
    this.output = allocate(this.size + 1);
    this.applyGram = matrix ? this.onSummary(matrix) : this.onRows();
  }

  /** Returns J(θ), and writes ∇J(θ). */
  evaluate(theta: Float64Array, gradient: Float64Array): number {
    return this.apply(theta, -1, gradient);
  }

  /** Writes H·v for the Hessian H, and returns ½ vᵀHv. With v = θ − θ* that is J − J*, free of cancellation. */
  curve(vector: Float64Array, into: Float64Array): number {
    return this.apply(vector, 0, into);
  }

  private apply(theta: Float64Array, targetWeight: number, gradient: Float64Array): number {
    const { input, output, size, firstPenalised } = this;
    const { lambda } = this.problem;
    const count = this.problem.rows.length;
    for (let j = 0; j < size; j++) {
      input[j] = theta[j];
      output[j] = 0;
    }
    input[size] = targetWeight;
    this.squaredErrors = this.applyGram();
    let penalty = 0;
    for (let j = 0; j < size; j++) {
      const pull = j < firstPenalised ? 0 : lambda * theta[j];
      penalty += pull * theta[j];
      gradient[j] = (output[j] + pull) / count;
    }
    return (this.squaredErrors + penalty) / (2 * count);
  }

  private onSummary({ rows, columns, data }: Matrix): () => number {
    const [matrix, image] = [copyIn(data).byteOffset, allocate(rows).byteOffset];
    const [input, output] = [this.input.byteOffset, this.output.byteOffset];
    return () => kernel.addGramProduct(output, matrix, rows, columns, input, image);
  }

  private onRows(): () => number {
    const { design, rows, scaling } = this.problem;
    const pass = { design, parts: splitEvenly(rows, scaling.terms), columns: columnScaling(scaling) };
    return () => {
      const results = this.runner.map(gradientTask, { ...pass, vector: this.input.slice() }, pass.parts.length);
      for (const { product } of results) product.forEach((value, j) => (this.output[j] += value));
      return results.reduce((total, { squares }) => total + squares, 0);
    };
  }
}

interface GradientInput {
  design: Design;
  parts: Part[];
  columns: ColumnScaling;
  vector: Float64Array;
}

export const gradientTask: Task<GradientInput, { product: Float64Array; squares: number }> = {
  name: "Descending",
  run: ({ design, parts, columns, vector }, index) =>
    withScratch(() => {
      const tile = new Tile(design, parts[index], { uncentred: true });
      const { height, width } = tile;
      const [input, product, image] = [copyIn(vector), allocate(width), allocate(height)];
      let squares = 0;
      tile.forEach(() => {
        scaleTile(tile, columns);
        squares += kernel.addGramProduct(
          product.byteOffset,
          tile.address(),
          height,
          width,
          input.byteOffset,
          image.byteOffset,
        );
      });
      return { product: product.slice(), squares };
    }),
};
