// Fixes and places that several rules share.
import { columnsOfTerm } from "../design/basis";
import { editFormula } from "../design/edit";
import { columnsIn } from "../design/expression";
import { quote } from "../format";
import type { Model } from "../pipeline/model";
import { rowText } from "../table/locate";
import { requireColumn } from "../table/names";
import type { Fix } from "./finding";
import type { Place } from "./rule";

export const USE_RIDGE: Fix = {
  title: "Use ridge, with λ chosen by validation",
  safe: false,
  change: { lambda: "auto" },
};

export const STANDARDISE = {
  title: "Standardise the features",
  safe: true,
  // An α or a start for the old units would be wrong in the new ones.
  change: { scale: null, alpha: null, start: null },
} satisfies Fix;

export function leaveOutColumn({ table, formula }: Model, column: number): Fix[] {
  const { name } = table.columns[column];
  if (columnsIn(formula.target).includes(name)) return [];
  const change =
    name === formula.weights
      ? { weights: null }
      : { formula: editFormula(formula.text, { kind: "remove", column: name }) };
  return [{ title: `Leave out ${quote(name)}`, safe: false, change }];
}

/** Offered only where no row would be lost by it. */
export function logTarget({ table, formula }: Model): Fix[] {
  const { target, text } = formula;
  if (target.kind !== "column") return [];
  const { type, min } = table.columns[requireColumn(table, target.name)];
  if (type !== "number" || !(min > 0)) return [];
  const change = { formula: editFormula(text, { kind: "log", column: target.name, on: true }) };
  return [{ title: `Take the log of ${quote(target.name)}`, safe: false, change }];
}

export function excludeRows(model: Model, rows: number[]): Fix {
  const added = rows.map((row) => ({ line: model.lineOf(row), text: rowText(model.runner, model.table, row) }));
  const title = rows.length === 1 ? `Exclude the row on line ${added[0].line}` : `Exclude these ${rows.length} rows`;
  return { title, safe: false, change: { exclude: [...(model.settings.exclude ?? []), ...added] } };
}

export function targetPlace(model: Model): Place[] {
  return [{ column: model.targetColumn }];
}

/** The column that stands for a term: its last, or the target's for the intercept. */
export function termColumn(model: Model, term: number): number {
  const { basis } = model.design;
  const name = columnsOfTerm(basis, basis.terms[term]).at(-1);
  return name === undefined ? model.targetColumn : requireColumn(model.table, name);
}
