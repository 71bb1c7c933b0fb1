import { range } from "../arrays";
import { call, columnsIn, isLogarithm, type Expression } from "./expression";
import { columnsOfEffect, distinctEffects, effectKey, parseFormula, simpleEffect } from "./formula";
import type { Effect, Factor, Formula } from "./formula";
import { DOT, printFormula } from "./print";
import { writeName } from "./syntax";

/** A change to the formula that needs no typing. Columns go by their names in the table. */
export type FormulaEdit =
  | { kind: "target"; column: string }
  | { kind: "features"; columns: string[] }
  | { kind: "add" | "remove"; column: string }
  | { kind: "degree"; column: string; degree: number }
  | { kind: "log" | "category"; column: string; on: boolean }
  | { kind: "intercept"; on: boolean };

/** Applies an edit to a report's formula. With no formula yet, only a target can be chosen. */
export function editFormula(text: string, edit: FormulaEdit): string {
  if (text.trim() === "") return edit.kind === "target" ? `${writeName(edit.column)} ~ .` : text;
  const formula = parseFormula(text, { column: (name) => ({ kind: "column", name }), dot: () => [DOT] });
  const edited = applyEdit(formula, edit);
  const effects = distinctEffects(edited.effects);
  const present = new Set(effects.map(effectKey));
  // A removal matters only where a dot would bring the effect back.
  const removed = effects.includes(DOT) ? edited.removed.filter((effect) => !present.has(effectKey(effect))) : [];
  return printFormula({ ...edited, effects, removed: distinctEffects(removed) });
}

function applyEdit(formula: Formula, edit: FormulaEdit): Formula {
  switch (edit.kind) {
    case "intercept":
      return { ...formula, intercept: edit.on };
    case "features":
      return chooseFeatures(formula, edit.columns);
    case "target":
      return chooseTarget(formula, edit.column);
    case "add":
      return add(formula, edit.column);
    case "remove":
      return remove(formula, edit.column);
    case "degree":
      return setDegree(add(formula, edit.column), edit.column, edit.degree);
    case "category":
      return setCategory(add(formula, edit.column), edit.column, edit.on);
    case "log":
      return setLog(formula, edit.column, edit.on);
  }
}

const reference = (name: string): Expression => ({ kind: "column", name });
const mentions = (expression: Expression, column: string): boolean => columnsIn(expression).includes(column);
const uses = (effect: Effect, column: string): boolean => columnsOfEffect(effect).includes(column);

function chooseTarget(formula: Formula, column: string): Formula {
  if (mentions(formula.target, column)) return formula;
  const rest = { ...remove(formula, column), target: reference(column), removed: formula.removed };
  // With its only feature made the target, the model turns round.
  return rest.effects.length > 0 ? rest : add(rest, columnsIn(formula.target)[0]);
}

function chooseFeatures(formula: Formula, columns: string[]): Formula {
  const wanted = new Set(columns);
  const kept = formula.effects.filter((effect) => columnsOfEffect(effect).every((name) => wanted.has(name)));
  const present = new Set(kept.flatMap(columnsOfEffect));
  const added = columns.filter((name) => !present.has(name)).map((name) => simpleEffect(reference(name)));
  return { ...formula, effects: [...kept, ...added] };
}

function add(formula: Formula, column: string): Formula {
  if (formula.effects.some((effect) => uses(effect, column))) return formula;
  return { ...formula, effects: [...formula.effects, simpleEffect(reference(column))] };
}

function remove(formula: Formula, column: string): Formula {
  const effects = formula.effects.filter((effect) => !uses(effect, column));
  return { ...formula, effects, removed: [...formula.removed, simpleEffect(reference(column))] };
}

function setDegree(formula: Formula, column: string, degree: number): Formula {
  const isPower = (effect: Effect): boolean => effect.factors.length === 1 && columnsOfEffect(effect).join() === column;
  const first = formula.effects.findIndex(isPower);
  const base = first < 0 ? reference(column) : formula.effects[first].factors[0].expression;
  const baseKey = effectKey(simpleEffect(base));
  const effects = formula.effects.filter(
    (effect) => !isPower(effect) || effectKey(simpleEffect(effect.factors[0].expression)) !== baseKey,
  );
  const powers = range(1, degree + 1).map((power) => simpleEffect(base, power));
  return { ...formula, effects: effects.toSpliced(first < 0 ? effects.length : first, 0, ...powers) };
}

function setCategory(formula: Formula, column: string, on: boolean): Formula {
  return changeFactors(formula, column, () => ({ expression: reference(column), power: 1, asCategory: on }));
}

function setLog(formula: Formula, column: string, on: boolean): Formula {
  const change = (expression: Expression): Expression => {
    const bare = isLogarithm(expression) ? expression.argument : expression;
    return on ? call("log", bare) : bare;
  };
  if (mentions(formula.target, column)) return { ...formula, target: change(formula.target) };
  return changeFactors(add(formula, column), column, ({ expression, power }) => ({
    expression: change(expression),
    power,
    asCategory: false,
  }));
}

/** Rewrites the factors made of `column` alone, and keeps a dot from bringing back its plain form. */
function changeFactors(formula: Formula, column: string, change: (factor: Factor) => Factor): Formula {
  const changeOwn = (factor: Factor): Factor =>
    columnsIn(factor.expression).join() === column ? change(factor) : factor;
  const effects = formula.effects.map((effect) =>
    uses(effect, column) ? { factors: effect.factors.map(changeOwn) } : effect,
  );
  return { ...remove(formula, column), effects };
}
