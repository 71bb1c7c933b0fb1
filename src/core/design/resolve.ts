import { InputError, type Span } from "../errors";
import { formatCount, formatList, quote } from "../format";
import { LIMITS } from "../limits";
import type { Settings } from "../settings";
import { requireColumn } from "../table/names";
import type { Table } from "../table/table";
import { guessTarget, usableColumns, type IgnoredColumn } from "./defaults";
import { columnsIn, printExpression, referencesIn, type ColumnReference, type Expression } from "./expression";
import { columnsOfEffect, effectKey, parseFormula, simpleEffect } from "./formula";
import type { Effect, Factor, Formula } from "./formula";
import { printFormula } from "./print";
import { writeName } from "./syntax";

/** A formula whose names are the table's own, and whose categories are all marked as such. */
export interface ResolvedFormula extends Formula {
  text: string;
  targetGuessed: boolean;
  weights: string | null;
  /** What `.` left out. */
  ignored: IgnoredColumn[];
}

/** With more effects than this, a dot is easier to read than what it stands for. */
const MOST_SPELT_OUT = 30;

export function resolveFormula(table: Table, settings: Pick<Settings, "formula" | "weights">): ResolvedFormula {
  if (table.rowCount === 0) throw new InputError("The file has no usable rows: there is nothing below the header.");
  const weights = settings.weights === undefined ? [] : [requireColumn(table, settings.weights)];
  const nameOf = (column: number): string => table.columns[column].name;
  const given = settings.formula?.trim() ? settings.formula : undefined;
  const text = given ?? `${writeName(nameOf(guessTarget(table, new Set(weights))))} ~ .`;

  const respellings = new Map<number, { span: Span; name: string }>();
  let ignored: IgnoredColumn[] | undefined;
  const formula = parseFormula(text, {
    column(name: string, span: Span): ColumnReference {
      const reference = { kind: "column", name: nameOf(requireColumn(table, name, span)), span } as const;
      if (reference.name !== name) respellings.set(span.start, reference);
      return reference;
    },
    isCategory: (name) => isCategory(table, name),
    dot(target: Expression): Effect[] {
      const reserved = new Set([...weights, ...columnsIn(target).map((name) => requireColumn(table, name))]);
      const columns = usableColumns(table, reserved);
      ignored = columns.ignored;
      if (columns.usable.length === 0) throw noFeatures(table, target, ignored);
      return columns.usable.map((column) => simpleEffect({ kind: "column", name: nameOf(column) }));
    },
  });

  checkShape(formula);
  requireNumbers(table, formula.target, "the target");
  for (const column of weights) requireNumbers(table, { kind: "column", name: nameOf(column) }, "the weights");
  const spellOut = ignored && formula.effects.length <= MOST_SPELT_OUT;
  const mentioned = new Set(ignored?.length ? [...formula.effects, ...formula.removed].flatMap(columnsOfEffect) : []);
  return {
    ...formula,
    effects: formula.effects.map((effect) => ({
      ...effect,
      factors: effect.factors.map((factor) => classify(table, factor, effect)),
    })),
    text: spellOut ? printFormula({ ...formula, removed: [] }) : respell(text, [...respellings.values()]),
    targetGuessed: given === undefined,
    weights: weights.map(nameOf).at(0) ?? null,
    ignored: (ignored ?? []).filter(({ column }) => !mentioned.has(nameOf(column))),
  };
}

function noFeatures(table: Table, target: Expression, ignored: IgnoredColumn[]): InputError {
  const reasons = ignored.map(({ column, reason }) => `${quote(table.columns[column].name)} ${reason}`);
  const why = formatList(reasons, 3) || "the file has no other column";
  return new InputError(`There is no column to explain ${quote(printExpression(target))} with: ${why}.`);
}

function checkShape({ target, effects, intercept }: Formula): void {
  if (effects.length === 0 && !intercept) throw new InputError("The formula has no terms left.");
  const targetKey = effectKey(simpleEffect(target));
  const twin = effects.find((effect) => effectKey(effect) === targetKey);
  if (!twin) return;
  const { span } = referencesIn(twin.factors[0].expression)[0];
  throw new InputError(`${quote(printExpression(target))} is the target, so it cannot be a feature too.`, span);
}

function classify(table: Table, factor: Factor, effect: Effect): Factor {
  const { expression, power } = factor;
  const standsAlone = expression.kind === "column" && power === 1 && !effect.written;
  if (standsAlone && isCategory(table, expression.name)) return { ...factor, asCategory: true };
  requireNumbers(table, expression, expression.kind === "column" && power === 1 ? "a feature" : "used in arithmetic");
  return factor;
}

function isCategory(table: Table, name: string): boolean {
  const { type } = table.columns[requireColumn(table, name)];
  return type === "category" || type === "boolean";
}

function requireNumbers(table: Table, expression: Expression, use: string): void {
  for (const { name, span } of referencesIn(expression)) {
    const { type, levels } = table.columns[requireColumn(table, name)];
    const flaw = {
      empty: "is empty",
      text: `is free text, with more than ${formatCount(LIMITS.levels, "different value")}`,
      category: `holds text such as ${quote(levels[0] ?? "")}`,
    }[type as string];
    if (flaw) throw new InputError(`${quote(name)} ${flaw}, so it cannot be ${use}.`, span);
  }
}

/** Puts the table's spelling in place of the user's. */
function respell(text: string, respellings: { span: Span; name: string }[]): string {
  for (const { span, name } of respellings.sort((a, b) => b.span.start - a.span.start)) {
    text = text.slice(0, span.start) + writeName(name) + text.slice(span.end);
  }
  return text.trim();
}
