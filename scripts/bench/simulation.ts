// Seeded tables for measuring the linter: some that meet the model's assumptions, and some that plainly break one.
import { range } from "../../src/core/arrays";
import type { FindingCode } from "../../src/core/findings/finding";
import { seededRandom } from "../../src/core/random";

export interface Scenario {
  name: string;
  /** The rules that should fire; none for a clean table. */
  codes: FindingCode[];
  /** The error of each row, given the first feature there, which is uniform on 0 to 1. */
  errors(x: number[], normal: () => number): number[];
}

export const CLEAN: Scenario = { name: "clean", codes: [], errors: (x, normal) => x.map(normal) };

export const VIOLATIONS: Scenario[] = [
  {
    name: "6σ added to one row",
    codes: ["outlier", "influential-row"],
    errors: (x, normal) => x.map((_, i) => normal() + (i === 7 ? 6 : 0)),
  },
  {
    name: "errors with ρ = 0.7",
    codes: ["autocorrelation"],
    errors(x, normal) {
      let error = normal();
      return x.map(() => (error = 0.7 * error + Math.sqrt(1 - 0.7 ** 2) * normal()));
    },
  },
  {
    name: "a spread that grows fourfold",
    codes: ["unequal-variance"],
    errors: (x, normal) => x.map((value) => (1 + 3 * value) * normal()),
  },
  {
    name: "curvature that is half the residual variance",
    codes: ["curved-residuals"],
    // (x − ½)² has a variance of 1/180.
    errors: (x, normal) => x.map((value) => Math.sqrt(180) * (value - 0.5) ** 2 + normal()),
  },
];

/** CSV with 1 to 5 features: the first uniform, and then Gaussian, skewed, binary and categorical ones. */
export function simulate(scenario: Scenario, rows: number, seed: number): string {
  const uniform = seededRandom(seed);
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
  const first = range(0, rows).map(uniform);
  const makers = [
    (i: number): number => 10 * first[i],
    (i: number): number => 50 + 5 * (normal() + first[i]),
    (): number => Math.exp(normal() / 2),
    (): number => Math.round(uniform()),
    (): number => Math.floor(3 * uniform()),
  ].slice(0, 1 + (seed % 5));
  const slopes = makers.map(normal);
  const lines = scenario.errors(first, normal).map((error, i) => {
    const values = makers.map((make) => Number(make(i).toFixed(3)));
    const y = values.reduce((total, value, j) => total + slopes[j] * value, 20 + error);
    return [...values.map((value, j) => (j === 4 ? ["red", "green", "blue"][value] : value)), y.toFixed(3)].join();
  });
  return `${[...makers.map((_, j) => `x${j + 1}`), "y"].join()}\n${lines.join("\n")}\n`;
}
