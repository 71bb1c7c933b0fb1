// A model as arithmetic, for any language to print. It keeps the centred form and every digit: the expanded
// coefficients of a high power cancel, and rounding them ruins the prediction.
import type { Term } from "../design/basis";
import type { Design } from "../design/design";
import { binary, number, type Expression, type FunctionName } from "../design/expression";
import { inverseOf } from "../model/inverse";
import type { Predictor } from "../model/predictor";

export interface Language {
  column(name: string): string;
  number(value: number): string;
  text(value: string): string;
  call(name: FunctionName, argument: string): string;
  power(base: string, exponent: string): string;
  /** For a language whose own division will not do. */
  quotient?(left: string, right: string): string;
  /** 1 if the two are equal, and else 0. */
  indicator(left: string, right: string): string;
}

export interface Program {
  /** The centred and scaled values. */
  variables: { name: string; code: string }[];
  /** Each category's cell, and the values that the model knows. */
  categories: { column: string; cell: string; levels: string[] }[];
  /** Their sum is the prediction in the model's units. */
  summands: { code: string; comment: string }[];
  /** The prediction in the target's own units, given that sum. */
  result(sum: string): string;
}

/** Without `named`, the variables are written out wherever they are used. */
export function compile(
  { basis, weights, inputs }: Predictor,
  design: Design,
  language: Language,
  named: boolean,
): Program {
  const variables = new Map<string, Program["variables"][number]>();
  const valueOf = ({ variable, centred }: Term["powers"][number]): string => {
    const { expression, centre, unit } = basis.variables[variable];
    const shifted =
      centred && centre !== 0 ? binary(expression, centre < 0 ? "+" : "-", number(Math.abs(centre))) : expression;
    const code = print(unit === 1 ? shifted : binary(shifted, "/", number(unit)), language);
    const name = `${centred ? "u" : "v"}${variable + 1}`;
    if (named) variables.set(name, { name, code: code.replace(/^\((.*)\)$/s, "$1") });
    return named ? name : code;
  };
  const categories = basis.categories.map(({ column, levels }, c) => {
    const isText = inputs.find(({ name }) => name === column)?.type === "category";
    const known = isText ? levels.map(language.text) : design.categories[c].values.map(language.number);
    return { column, cell: language.column(column), levels: known };
  });

  const { centre, unit, expression } = basis.target;
  const summands = basis.terms.flatMap(({ name, powers, indicators }, term) => {
    if (weights[term] === 0) return [];
    const factors = [
      language.number(weights[term] * unit),
      ...powers.map((power) =>
        power.power === 1 ? valueOf(power) : language.power(valueOf(power), String(power.power)),
      ),
      ...indicators.map(({ category, level }) =>
        language.indicator(categories[category].cell, categories[category].levels[level]),
      ),
    ];
    return { code: factors.join(" * "), comment: term === 0 ? "constant" : name };
  });
  if (centre !== 0 || summands.length === 0)
    summands.push({ code: language.number(centre), comment: "centre of the target" });
  const inverse = inverseOf(expression);
  return {
    variables: [...variables.values()],
    categories,
    summands,
    result: (sum) => (inverse ? print(inverse, { ...language, column: () => sum }) : sum),
  };
}

/** Every operation is bracketed, so no language's precedence matters. */
function print(expression: Expression, language: Language): string {
  switch (expression.kind) {
    case "column":
      return language.column(expression.name);
    case "number":
      return expression.value < 0 ? `(${language.number(expression.value)})` : language.number(expression.value);
    case "call":
      return language.call(expression.name, print(expression.argument, language));
    case "binary": {
      const [left, right] = [print(expression.left, language), print(expression.right, language)];
      const byColumn = expression.operator === "/" && expression.right.kind !== "number";
      if (byColumn && language.quotient) return language.quotient(left, right);
      return expression.operator === "^" ? language.power(left, right) : `(${left} ${expression.operator} ${right})`;
    }
  }
}

/** Users' text inside a line comment, which any kind of line break would end. */
export function commentText(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Cs}]+/gu, " ");
}
