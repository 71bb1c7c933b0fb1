// What a formula means before any table is looked at: a target, and products of powers.
import { range } from "../arrays";
import { InputError, type Span } from "../errors";
import { formatCount, quote } from "../format";
import { LIMITS } from "../limits";
import { binary, call, columnsIn, FUNCTION_NAMES, number, printExpression, referencesIn } from "./expression";
import type { ColumnReference, Expression } from "./expression";
import { parseSyntax, writeName, type Syntax } from "./syntax";

export interface Formula {
  target: Expression;
  effects: Effect[];
  /** What the formula takes away with a minus sign. */
  removed: Effect[];
  intercept: boolean;
}

/** One summand, such as `a:b^2`. It becomes one term, or one for each level of its categories. */
export interface Effect {
  factors: Factor[];
  /** The user's `I(x^2)` or `I(a * b)`, which names the effect although it is held as a product. */
  written?: Expression;
}

export interface Factor {
  expression: Expression;
  power: number;
  /** Written as `C(x)`. */
  asCategory: boolean;
}

export interface Vocabulary {
  /** The column that a name stands for. */
  column(name: string, span: Span): ColumnReference;
  isCategory?(column: string): boolean;
  /** What `.` stands for. */
  dot(target: Expression): Effect[];
}

export function parseFormula(text: string, vocabulary: Vocabulary): Formula {
  const syntax = parseSyntax(text);
  const interpreter = new Interpreter(vocabulary, syntax.target);
  const effects = interpreter.features(syntax.features);
  return { target: interpreter.target, effects, removed: interpreter.removed, intercept: interpreter.intercept };
}

export function simpleEffect(expression: Expression, power: number = 1): Effect {
  return { factors: [{ expression, power, asCategory: false }] };
}

export function columnsOfEffect({ factors }: Effect): string[] {
  return factors.flatMap(({ expression }) => columnsIn(expression));
}

/** Equal for effects that are the same product. */
export function effectKey({ factors }: Effect): string {
  return factors.length === 1 ? printFactor(factors[0]) : factors.map(printFactor).sort().join(":");
}

export function printFactor({ expression, power, asCategory }: Factor): string {
  const base = printExpression(expression, writeName);
  return asCategory ? `C(${base})` : power === 1 ? base : `${base}^${power}`;
}

export function distinctEffects(effects: Effect[]): Effect[] {
  const byKey = new Map<string, Effect>();
  for (const effect of effects) {
    const key = effectKey(effect);
    if (!byKey.has(key)) byKey.set(key, effect);
  }
  return [...byKey.values()];
}

export function checkTermCount(count: number, span?: Span): void {
  if (count > LIMITS.terms) {
    throw new InputError(`The model has more than ${formatCount(LIMITS.terms, "term")}, the limit.`, span);
  }
}

/** The longest sum inside `I()` or a function. It becomes a chain, which is walked by recursion. */
const MOST_SUMMANDS = 1_000;

class Interpreter {
  readonly target: Expression;
  readonly removed: Effect[] = [];
  intercept = true;

  constructor(
    private readonly vocabulary: Vocabulary,
    target: Syntax,
  ) {
    this.target = this.variable(target);
  }

  /** Only here, outside any bracket or product, does a 0 or a 1 speak of the intercept. */
  features(syntax: Syntax): Effect[] {
    return this.sum(
      syntax.kind === "sum" ? syntax : { kind: "sum", parts: [{ negated: false, syntax }], span: syntax.span },
      true,
    );
  }

  private effects(syntax: Syntax): Effect[] {
    switch (syntax.kind) {
      case "dot":
        return this.vocabulary.dot(this.target);
      case "number":
        throw new InputError(
          "Arithmetic goes inside I(), as in I(a - 1). A name that is a number goes in backticks.",
          syntax.span,
        );
      case "sum":
        return this.sum(syntax);
      case "call":
        return this.call(syntax);
      case "name":
        return [simpleEffect(this.variable(syntax))];
      case "binary":
        return this.operation(syntax);
    }
  }

  private sum({ parts, span }: Extract<Syntax, { kind: "sum" }>, outermost: boolean = false): Effect[] {
    const byKey = new Map<string, Effect>();
    if (!outermost && parts[0].negated)
      throw new InputError("There is nothing here to take away from. A negative value is written I(-a).", span);
    for (const { negated, syntax } of parts) {
      const isConstant = outermost && syntax.kind === "number";
      const effects = isConstant ? this.constant(syntax.value, negated, syntax.span) : this.effects(syntax);
      for (const effect of effects) {
        const key = effectKey(effect);
        if (negated) {
          byKey.delete(key);
          this.removed.push(effect);
        } else if (!byKey.has(key)) byKey.set(key, effect);
      }
      checkTermCount(byKey.size, span);
    }
    return [...byKey.values()];
  }

  private constant(value: number, negated: boolean, span: Span): Effect[] {
    if (value !== 0 && value !== 1) {
      throw new InputError(`A number is not a term. If ${value} is a column's name, put it in backticks.`, span);
    }
    this.intercept = (value === 1) !== negated;
    return [];
  }

  private operation(syntax: Extract<Syntax, { kind: "binary" }>): Effect[] {
    const { operator, span } = syntax;
    if (operator === "/" || syntax.left.kind === "number" || (operator !== "^" && syntax.right.kind === "number")) {
      throw new InputError("Arithmetic goes inside I(), as in I(a / b).", span);
    }
    if (operator === "^") return this.power(syntax);
    const left = this.effects(syntax.left);
    const right = this.effects(syntax.right);
    checkTermCount(left.length * right.length, span);
    // As in R, crossing an effect with itself adds nothing, so that . * . is every pair.
    const partners = (a: Effect): Effect[] => right.filter((b) => operator === ":" || effectKey(a) !== effectKey(b));
    const products = left.flatMap((a) => partners(a).map((b) => ({ factors: multiply(a.factors, b.factors, span) })));
    return distinctEffects(operator === ":" ? products : [...left, ...right, ...products]);
  }

  private power(syntax: Extract<Syntax, { kind: "binary" }>): Effect[] {
    // In brackets a minus takes a term away, which is not what (a - b)^2 means to say.
    const base = syntax.left.kind === "sum" || syntax.left.kind === "dot" ? [] : this.effects(syntax.left);
    if (base.length !== 1) {
      throw new InputError("Only one term can be raised to a power. Write I((a + b)^2), or a*b.", syntax.span);
    }
    const exponent = this.arithmetic(syntax.right);
    if (!isWholePower(exponent)) return [simpleEffect(this.variable(syntax))];
    return [{ factors: raise(base[0].factors, exponent.value, syntax.span) }];
  }

  private call(syntax: Extract<Syntax, { kind: "call" }>): Effect[] {
    const [first, second] = syntax.arguments;
    if (syntax.name === "poly") {
      const degree = syntax.arguments.length === 2 ? this.arithmetic(second) : undefined;
      if (!degree || !isWholePower(degree) || degree.value > LIMITS.power) {
        throw new InputError(`poly takes a column and a degree from 1 to ${LIMITS.power}: poly(x, 3).`, syntax.span);
      }
      const expression = this.variable(first);
      return range(1, degree.value + 1).map((power) => simpleEffect(expression, power));
    }
    if (syntax.name === "C") {
      if (second || first.kind !== "name") throw new InputError("C takes one column: C(x).", syntax.span);
      const expression = this.vocabulary.column(first.name, first.span);
      // Of a column that is a category anyway, C(g) is the same term as g.
      return [{ factors: [{ expression, power: 1, asCategory: !this.vocabulary.isCategory?.(expression.name) }] }];
    }
    const written = this.variable(syntax);
    // Seen as a product, I(year^2) can be centred like year^2.
    const factors = factorise(written, syntax.span);
    return [factors.length > 1 || factors[0].power > 1 ? { factors, written } : { factors }];
  }

  private variable(syntax: Syntax): Expression {
    const expression = this.arithmetic(syntax);
    if (referencesIn(expression).length > 0) return expression;
    throw new InputError("This names no column. A name that is a number goes in backticks.", syntax.span);
  }

  private arithmetic(syntax: Syntax): Expression {
    switch (syntax.kind) {
      case "name":
        return this.vocabulary.column(syntax.name, syntax.span);
      case "number":
        if (!Number.isFinite(syntax.value)) throw new InputError("This number is too large.", syntax.span);
        return number(syntax.value);
      case "dot":
        throw new InputError("A dot stands for the other columns, so it cannot be used here.", syntax.span);
      case "binary":
        if (syntax.operator === ":") throw new InputError("In arithmetic, a product is written a * b.", syntax.span);
        return binary(this.arithmetic(syntax.left), syntax.operator, this.arithmetic(syntax.right));
      case "sum":
        return this.addition(syntax);
      case "call":
        return this.transform(syntax);
    }
  }

  private addition({ parts: [first, ...rest], span }: Extract<Syntax, { kind: "sum" }>): Expression {
    if (rest.length >= MOST_SUMMANDS) throw new InputError(`A sum may have ${MOST_SUMMANDS} parts at most.`, span);
    let total = this.arithmetic(first.syntax);
    if (first.negated) total = total.kind === "number" ? number(-total.value) : binary(number(-1), "*", total);
    for (const { negated, syntax } of rest) total = binary(total, negated ? "-" : "+", this.arithmetic(syntax));
    return total;
  }

  private transform(syntax: Extract<Syntax, { kind: "call" }>): Expression {
    const name = FUNCTION_NAMES.find((known) => known === syntax.name);
    if (!name && syntax.name !== "I") {
      const message =
        `${quote(syntax.name)} is not a function that can be used here; those are ${FUNCTION_NAMES.join(", ")} and I. ` +
        "A column's name with brackets goes in backticks.";
      throw new InputError(message, { start: syntax.span.start, end: syntax.span.start + syntax.name.length });
    }
    if (syntax.arguments.length > 1) throw new InputError(`${syntax.name} takes one value.`, syntax.span);
    const argument = this.arithmetic(syntax.arguments[0]);
    return name ? call(name, argument) : argument;
  }
}

function isWholePower(expression: Expression): expression is Extract<Expression, { kind: "number" }> {
  return expression.kind === "number" && Number.isInteger(expression.value) && expression.value >= 1;
}

function factorise(expression: Expression, span: Span): Factor[] {
  if (expression.kind === "binary") {
    const { left, operator, right } = expression;
    if (operator === "^" && isWholePower(right)) return raise(factorise(left, span), right.value, span);
    if (operator === "*" && referencesIn(left).length > 0 && referencesIn(right).length > 0) {
      return multiply(factorise(left, span), factorise(right, span), span);
    }
  }
  return simpleEffect(expression).factors;
}

function raise(factors: Factor[], exponent: number, span: Span): Factor[] {
  return factors.map((factor) => withPower(factor, factor.power * exponent, span));
}

function multiply(left: Factor[], right: Factor[], span: Span): Factor[] {
  const byBase = new Map<string, Factor>();
  for (const factor of [...left, ...right]) {
    const base = printFactor({ ...factor, power: 1 });
    byBase.set(base, withPower(factor, factor.power + (byBase.get(base)?.power ?? 0), span));
  }
  return [...byBase.values()];
}

function withPower(factor: Factor, power: number, span: Span): Factor {
  if (power > LIMITS.power) throw new InputError(`The highest power allowed is ${LIMITS.power}.`, span);
  return { ...factor, power };
}
