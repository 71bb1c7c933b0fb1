import { range } from "../arrays";
import { InputError } from "../errors";
import { INTERCEPT, quote } from "../format";
import type { Table } from "../table/table";
import { termKey, unitsOf, type Basis, type Category, type Power, type Term } from "./basis";
import { lowerPowers } from "./expansion";
import { printExpression, type Expression } from "./expression";
import { checkTermCount, effectKey, simpleEffect, type Effect, type Factor } from "./formula";
import { findCategory } from "./levels";
import type { ResolvedFormula } from "./resolve";
import { VariableMeasurer } from "./variables";

/** Turns a formula's effects into terms, with the levels and centres of `rows`. */
export function buildBasis(table: Table, rows: Int32Array, formula: ResolvedFormula): Basis {
  const builder = new TermBuilder(table, rows, formula);
  const written = [{ name: INTERCEPT, powers: [], indicators: [] }, ...builder.terms()];
  const first = formula.intercept ? 0 : 1;
  const terms = centreAndOrder(written, new Map(written.slice(first).map((term) => [termKey(term), term])));
  const places = new Map(terms.map((term, place) => [term, place]));

  const centred = new Set(terms.flatMap(({ powers }) => powers.flatMap((p) => (p.centred ? p.variable : []))));
  const measurer = new VariableMeasurer(table, rows);
  const basis: Basis = {
    target: measurer.measure(formula.target, formula.intercept),
    variables: builder.variables.map((expression, index) => measurer.measure(expression, centred.has(index))),
    categories: builder.categories,
    terms,
    parameters: written.slice(first).flatMap((term) => places.get(term) ?? []),
    intercept: formula.intercept,
    weights: formula.weights,
  };
  const extreme = terms.find((_, term) => !Number.isFinite(Math.log(unitsOf(basis)[term])));
  if (extreme) throw new InputError(`${quote(extreme.name)} is beyond the range of numbers. Change its units.`);
  return basis;
}

class TermBuilder {
  readonly variables: Expression[] = [];
  readonly categories: Category[] = [];
  private readonly indexes = new Map<string, number>();
  /** The keys of the effects that the model spans; "" is the constant. */
  private readonly spanned: Set<string>;

  constructor(
    private readonly table: Table,
    private readonly rows: Int32Array,
    private readonly formula: ResolvedFormula,
  ) {
    this.spanned = new Set([...formula.effects.map(effectKey), ...(formula.intercept ? [""] : [])]);
  }

  terms(): Term[] {
    let count = 0;
    return this.formula.effects.flatMap((effect) => {
      const choices = effect.factors.map((factor) => this.choices(factor, effect));
      checkTermCount((count += choices.reduce((product, { length }) => product * length, 1)));
      const terms = choices.reduce((left, right) => right.flatMap((b) => left.map((a) => product(a, b))));
      return effect.written ? [{ ...terms[0], name: printExpression(effect.written) }] : terms;
    });
  }

  /** A number's one term, or a category's term for each level. */
  private choices(factor: Factor, effect: Effect): Term[] {
    const label = printExpression(factor.expression);
    const { power } = factor;
    const index = this.indexOf(factor, label);
    if (!factor.asCategory) {
      const powers = [{ variable: index, power, centred: false }];
      return [{ name: power === 1 ? label : `${label}^${power}`, powers, indicators: [] }];
    }
    // As in R, the first level is the baseline only where the model holds the effect without this category.
    const margin = effectKey({ factors: effect.factors.filter((other) => other !== factor) });
    const first = this.spanned.has(margin) ? 1 : 0;
    this.spanned.add(margin);
    const { levels } = this.categories[index];
    return range(first, levels.length).map((level) => ({
      name: `${label}[${levels[level]}]`,
      powers: [],
      indicators: [{ category: index, level }],
    }));
  }

  private indexOf({ expression, asCategory }: Factor, label: string): number {
    const key = `${asCategory}:${effectKey(simpleEffect(expression))}`;
    let index = this.indexes.get(key);
    if (index === undefined) {
      const count = asCategory
        ? this.categories.push(findCategory(this.table, this.rows, label))
        : this.variables.push(expression);
      this.indexes.set(key, (index = count - 1));
    }
    return index;
  }
}

function product(a: Term, b: Term): Term {
  return {
    name: `${a.name}:${b.name}`,
    powers: [...a.powers, ...b.powers].map((power) => ({ ...power })),
    indicators: [...a.indicators, ...b.indicators],
  };
}

/** Centres every power that can be, and puts each term after those that its centring brings in. */
function centreAndOrder(terms: Term[], inModel: Map<string, Term>): Term[] {
  const lowerTerms = ({ powers, indicators }: Term): (Term | undefined)[] =>
    lowerPowers(powers).map((lower: Power[]) => inModel.get(termKey({ powers: lower, indicators })));
  for (const term of terms) {
    for (const power of term.powers) {
      power.centred = true;
      power.centred = lowerTerms(term).every((lower) => lower !== undefined);
    }
  }
  const ordered = new Set<Term>();
  const place = (term: Term | undefined): void => {
    if (!term || ordered.has(term)) return;
    lowerTerms(term).forEach(place);
    ordered.add(term);
  };
  terms.forEach(place);
  return [...ordered];
}
