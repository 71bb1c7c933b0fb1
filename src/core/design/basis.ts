import { columnsIn, type Expression } from "./expression";

/**
 * The columns of X, as plain data that can be applied to any table.
 *
 * Theta computes in a centred basis Z, whose columns are products of u = (value − centre) / unit. The user's own
 * terms are the same products of the uncentred values. `expansion.ts` relates the two.
 */
export interface Basis {
  target: Variable;
  variables: Variable[];
  categories: Category[];
  /** Each comes after those that it is centred against. The first is the constant, with or without an intercept. */
  terms: Term[];
  /** The model's parameters among `terms`, in the formula's order. */
  parameters: number[];
  intercept: boolean;
  weights: string | null;
}

/** A numeric column, or arithmetic on several. */
export interface Variable {
  expression: Expression;
  centre: number;
  /** A power of two near the spread, so that dividing by it is exact and nothing overflows. */
  unit: number;
  /** How far rounding the file's numbers moves the value, in units of `unit` · ε. */
  roundingError: number;
}

export interface Category {
  column: string;
  /** Those of the rows in use. */
  levels: string[];
}

export interface Term {
  name: string;
  powers: Power[];
  /** The term is zero unless the row has these levels. */
  indicators: { category: number; level: number }[];
}

export interface Power {
  variable: number;
  power: number;
  /** False where the model lacks the lower-order terms that would make centring the same model. */
  centred: boolean;
}

const unitCache = new WeakMap<Basis, Float64Array>();

/** What each of the user's terms, and last the target, is divided by in the basis. */
export function unitsOf(basis: Basis): Float64Array {
  let units = unitCache.get(basis);
  if (units) return units;
  const unitOf = ({ powers }: Term): number =>
    powers.reduce((unit, p) => unit * basis.variables[p.variable].unit ** p.power, 1);
  unitCache.set(basis, (units = Float64Array.from([...basis.terms.map(unitOf), basis.target.unit])));
  return units;
}

/** The table's columns that a term is made of. */
export function columnsOfTerm({ variables, categories }: Basis, { powers, indicators }: Term): string[] {
  return [
    ...powers.flatMap(({ variable }) => columnsIn(variables[variable].expression)),
    ...indicators.map(({ category }) => categories[category].column),
  ];
}

/** What a row needs to be predicted. */
export function featureExpressions({ variables, categories }: Basis): Expression[] {
  return [
    ...variables.map(({ expression }) => expression),
    ...categories.map(({ column }): Expression => ({ kind: "column", name: column })),
  ];
}

/** Equal for terms that are the same product. */
export function termKey({ powers, indicators }: Omit<Term, "name">): string {
  const keys = powers.flatMap(({ variable, power }) => (power > 0 ? `${variable}^${power}` : []));
  for (const { category, level } of indicators) keys.push(`${category}=${level}`);
  return keys.sort().join();
}
