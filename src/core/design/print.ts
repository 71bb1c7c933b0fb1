import { printExpression } from "./expression";
import { effectKey, printFactor, simpleEffect, type Effect, type Formula } from "./formula";
import { writeName } from "./syntax";

/** Text that parses back to the same formula. */
export function printFormula({ target, effects, removed, intercept }: Formula): string {
  const added: string[] = [];
  for (let i = 0; i < effects.length; i++) {
    const degree = polynomialAt(effects, i);
    const text = printEffect(effects[i]);
    added.push(degree > 2 ? `poly(${text}, ${degree})` : text);
    if (degree > 2) i += degree - 1;
  }
  const taken = [...removed.map(printEffect), ...(intercept ? [] : ["1"])];
  return `${printExpression(target, writeName)} ~ ${[added.join(" + ") || "1", ...taken].join(" - ")}`;
}

/** Stands for `.` in a formula that has not been matched to a table. No column has an empty name. */
export const DOT: Effect = simpleEffect({ kind: "column", name: "" });

function printEffect(effect: Effect): string {
  if (effect === DOT) return ".";
  return effect.written ? printExpression(effect.written, writeName) : effect.factors.map(printFactor).join(":");
}

/** How many effects from `start` on are x, x^2, x^3 and so on. */
function polynomialAt(effects: Effect[], start: number): number {
  const { expression } = effects[start].factors[0];
  let degree = 0;
  while (start + degree < effects.length) {
    const effect = effects[start + degree];
    if (effect.factors[0].power !== degree + 1) break;
    if (effectKey(effect) !== effectKey(simpleEffect(expression, degree + 1))) break;
    degree++;
  }
  return degree;
}
