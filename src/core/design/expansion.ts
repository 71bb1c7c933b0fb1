import { range } from "../arrays";
import { addProduct, extendedVector, type ExtendedVector } from "../extended";
import { termKey, type Basis, type Power } from "./basis";

/**
 * A centred term as the user's own term plus lower-order ones: (x − c)² = x² − 2c·x + c². All are in the basis's
 * units. `weights[k]` belongs to `terms[k]`, and is exact to double-double.
 */
export interface Expansion {
  terms: number[];
  weights: ExtendedVector;
}

const cache = new WeakMap<Basis, Expansion[]>();

/** One for each of the basis's terms. */
export function expansionsOf(basis: Basis): Expansion[] {
  let expansions = cache.get(basis);
  if (!expansions) cache.set(basis, (expansions = expand(basis)));
  return expansions;
}

/** Every way of lowering a term's centred powers, the term itself aside. */
export function lowerPowers(powers: Power[]): Power[][] {
  let all: Power[][] = [[]];
  for (const factor of powers) {
    const choices = factor.centred ? range(0, factor.power + 1) : [factor.power];
    all = all.flatMap((before) => choices.map((power) => [...before, { ...factor, power }]));
  }
  return all.slice(0, -1);
}

function expand({ terms, variables }: Basis): Expansion[] {
  const places = new Map(terms.map((term, place) => [termKey(term), place]));
  return terms.map(({ powers, indicators }) => {
    const lower = lowerPowers(powers);
    const weights = extendedVector(lower.length);
    lower.forEach((lowered, k) => {
      weights.high[k] = 1;
      powers.forEach(({ variable, power }, i) => {
        const { centre, unit } = variables[variable];
        multiply(weights, k, binomial(power, lowered[i].power));
        for (let step = lowered[i].power; step < power; step++) multiply(weights, k, -centre / unit);
      });
    });
    return { terms: lower.flatMap((lowered) => places.get(termKey({ powers: lowered, indicators })) ?? []), weights };
  });
}

function multiply(vector: ExtendedVector, index: number, factor: number): void {
  const [high, low] = [vector.high[index], vector.low[index]];
  vector.high[index] = vector.low[index] = 0;
  addProduct(vector, index, high, low, factor, 0);
}

function binomial(n: number, k: number): number {
  let ways = 1;
  for (let i = 1; i <= k; i++) ways = (ways * (n - k + i)) / i;
  return ways;
}
