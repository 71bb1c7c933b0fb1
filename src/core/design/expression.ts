import type { Span } from "../errors";

/** Arithmetic on columns. It is data, and is never run as JavaScript. */
export type Expression =
  | { kind: "column"; name: string; span?: Span }
  | { kind: "number"; value: number }
  | { kind: "call"; name: FunctionName; argument: Expression }
  | { kind: "binary"; operator: Operator; left: Expression; right: Expression };

export type ColumnReference = Extract<Expression, { kind: "column" }>;

export const FUNCTION_NAMES = ["log", "log2", "log10", "sqrt", "exp", "abs", "sin", "cos"] as const;
export type FunctionName = (typeof FUNCTION_NAMES)[number];
export const OPERATORS = ["+", "-", "*", "/", "^"] as const;
export type Operator = (typeof OPERATORS)[number];

const PRECEDENCE: Record<Operator, number> = { "+": 1, "-": 1, "*": 2, "/": 2, "^": 3 };
const ARITHMETIC: Record<Operator, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": (a, b) => a ** b,
};

export const number = (value: number): Expression => ({ kind: "number", value });
export const call = (name: FunctionName, argument: Expression): Expression => ({ kind: "call", name, argument });
export const binary = (left: Expression, operator: Operator, right: Expression): Expression => ({
  kind: "binary",
  operator,
  left,
  right,
});

/** Fills `into` with the expression's value for each row. `load` fills a vector with a column's cells. */
export function evaluate(
  expression: Expression,
  load: (column: string, into: Float64Array) => void,
  into: Float64Array,
): Float64Array {
  switch (expression.kind) {
    case "column":
      load(expression.name, into);
      return into;
    case "number":
      return into.fill(expression.value);
    case "call": {
      const apply = Math[expression.name];
      evaluate(expression.argument, load, into);
      for (let i = 0; i < into.length; i++) into[i] = apply(into[i]);
      return into;
    }
    case "binary": {
      const apply = ARITHMETIC[expression.operator];
      evaluate(expression.left, load, into);
      const right = evaluate(expression.right, load, new Float64Array(into.length));
      for (let i = 0; i < into.length; i++) into[i] = apply(into[i], right[i]);
      return into;
    }
  }
}

/** Every mention of a column, from left to right. */
export function referencesIn(expression: Expression): ColumnReference[] {
  switch (expression.kind) {
    case "column":
      return [expression];
    case "number":
      return [];
    case "call":
      return referencesIn(expression.argument);
    case "binary":
      return [...referencesIn(expression.left), ...referencesIn(expression.right)];
  }
}

export function columnsIn(expression: Expression): string[] {
  if (expression.kind === "column") return [expression.name];
  return [...new Set(referencesIn(expression).map(({ name }) => name))];
}

export function isLogarithm(expression: Expression): expression is Extract<Expression, { kind: "call" }> {
  return expression.kind === "call" && expression.name.startsWith("log");
}

export function replaceColumns(expression: Expression, replace: (column: ColumnReference) => Expression): Expression {
  switch (expression.kind) {
    case "column":
      return replace(expression);
    case "number":
      return expression;
    case "call":
      return call(expression.name, replaceColumns(expression.argument, replace));
    case "binary": {
      const { left, operator, right } = expression;
      return binary(replaceColumns(left, replace), operator, replaceColumns(right, replace));
    }
  }
}

/** As a formula holds it: bare arithmetic goes inside `I()`. `spell` writes a column's name. */
export function printExpression(expression: Expression, spell: (name: string) => string = String): string {
  const text = printArithmetic(expression, spell, 0);
  return expression.kind === "binary" ? `I(${text})` : text;
}

/** `context` is the lowest precedence that needs no brackets here. */
function printArithmetic(expression: Expression, spell: (name: string) => string, context: number): string {
  switch (expression.kind) {
    case "column":
      return spell(expression.name);
    case "number":
      return expression.value < 0 && context > PRECEDENCE["^"] ? `(${expression.value})` : String(expression.value);
    case "call":
      return `${expression.name}(${printArithmetic(expression.argument, spell, 0)})`;
    case "binary": {
      const { operator } = expression;
      const precedence = PRECEDENCE[operator];
      const left = printArithmetic(expression.left, spell, operator === "^" ? precedence + 1 : precedence);
      const right = printArithmetic(expression.right, spell, precedence + 1);
      const text = operator === "^" ? `${left}^${right}` : `${left} ${operator} ${right}`;
      return precedence < context ? `(${text})` : text;
    }
  }
}
