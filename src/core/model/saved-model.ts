import * as v from "valibot";
import { FUNCTION_NAMES, OPERATORS, type Expression } from "../design/expression";
import { InputError } from "../errors";
import { LIMITS } from "../limits";
import type { Report } from "../report/report";
import { SettingsSchema, TYPE_OVERRIDES, type Settings } from "../settings";
import type { Predictor } from "./predictor";

const FORMAT = "theta-model";
const MODEL_VERSION = 1;

/** The contents of a `.theta.json` file. */
export interface SavedModel {
  format: typeof FORMAT;
  version: typeof MODEL_VERSION;
  /** The path from this file to the table that was fitted. */
  data: string | null;
  settings: Settings;
  /** For people to read. Theta predicts from `predictor`. */
  result: { verdict: string; lambda: number; coefficients: { term: string; estimate: number | null }[] };
  predictor: Predictor;
}

export function writeSavedModel(report: Report, settings: Settings, predictor: Predictor, data: string | null): string {
  const model: SavedModel = {
    format: FORMAT,
    version: MODEL_VERSION,
    data,
    // The formula is pinned, so that a guessed target stays the target.
    settings: { ...settings, formula: report.formula },
    result: {
      verdict: report.verdict,
      lambda: report.lambda,
      coefficients: report.coefficients.map(({ term, estimate }) => ({ term, estimate })),
    },
    predictor,
  };
  return `${layOut(model, "")}\n`;
}

export function parseSavedModel(text: string): SavedModel {
  let json: unknown;
  try {
    json = JSON.parse(text.trimStart());
  } catch (error) {
    throw new InputError(`The model file is damaged: it is not valid JSON (${(error as Error).message}).`);
  }
  const head = v.safeParse(v.object({ format: v.literal(FORMAT), version: v.number() }), json);
  if (!head.success) throw new InputError("This is not a Theta model file.");
  if (head.output.version > MODEL_VERSION) {
    throw new InputError(
      `The model file has version ${head.output.version}, from a newer Theta. This one reads up to version ${MODEL_VERSION}.`,
    );
  }
  const result = v.safeParse(savedModelSchema(), json, { abortEarly: true });
  if (!result.success) throw new InputError(`The model file is damaged at ${v.getDotPath(result.issues[0])}.`);
  if (!isConsistent(result.output.predictor))
    throw new InputError("The model file is damaged: its predictor's parts do not match.");
  return result.output;
}

export function savedModelSchema(): v.GenericSchema<SavedModel> {
  const number = v.pipe(v.number(), v.minValue(-Number.MAX_VALUE), v.maxValue(Number.MAX_VALUE));
  const positive = v.pipe(number, v.minValue(Number.MIN_VALUE));
  const index = v.pipe(v.number(), v.integer(), v.minValue(0));
  const expression: v.GenericSchema<Expression> = v.variant("kind", [
    v.object({ kind: v.literal("column"), name: v.string() }),
    v.object({ kind: v.literal("number"), value: number }),
    v.object({ kind: v.literal("call"), name: v.picklist(FUNCTION_NAMES), argument: v.lazy(() => expression) }),
    v.object({
      kind: v.literal("binary"),
      operator: v.picklist(OPERATORS),
      left: v.lazy(() => expression),
      right: v.lazy(() => expression),
    }),
  ]);
  const variable = v.object({ expression, centre: number, unit: positive, roundingError: number });
  const power = v.pipe(index, v.minValue(1), v.maxValue(LIMITS.power));
  const term = v.object({
    name: v.string(),
    powers: v.array(v.object({ variable: index, power, centred: v.boolean() })),
    indicators: v.array(v.object({ category: index, level: index })),
  });
  const basis = v.object({
    target: variable,
    variables: v.array(variable),
    categories: v.array(v.object({ column: v.string(), levels: v.array(v.string()) })),
    terms: v.pipe(v.array(term), v.minLength(1), v.maxLength(LIMITS.terms + 1)),
    parameters: v.array(index),
    intercept: v.boolean(),
    weights: v.nullable(v.string()),
  });
  const input = v.object({
    name: v.string(),
    type: v.picklist(["number", "date", "boolean", "category"]),
    readAs: v.picklist(TYPE_OVERRIDES),
    unit: v.string(),
    range: v.nullable(v.object({ min: number, max: number })),
  });
  const interval = v.union([
    v.object({ terms: v.array(index), factor: v.array(v.array(number)), sd: number, critical: positive }),
    v.object({ unavailable: v.string() }),
  ]);
  return v.object({
    format: v.literal(FORMAT),
    version: v.literal(MODEL_VERSION),
    data: v.nullable(v.string()),
    settings: SettingsSchema,
    result: v.object({
      verdict: v.string(),
      lambda: number,
      coefficients: v.array(v.object({ term: v.string(), estimate: v.nullable(number) })),
    }),
    predictor: v.object({
      basis,
      weights: v.array(number),
      inputs: v.array(input),
      interval,
      dependency: v.nullable(v.array(number)),
    }),
  });
}

function isConsistent({ basis, weights, interval, dependency }: Predictor): boolean {
  const { terms, variables, categories } = basis;
  const termsResolve = terms.every(
    ({ powers, indicators }) =>
      powers.every(({ variable }) => variable < variables.length) &&
      indicators.every(({ category, level }) => level < (categories[category]?.levels.length ?? 0)),
  );
  if (!termsResolve || weights.length !== terms.length || (dependency ?? weights).length !== terms.length) return false;
  if ("unavailable" in interval) return true;
  const listed = new Set(interval.terms);
  return (
    interval.terms.every((term, k) => term < terms.length && (k === 0 || term > interval.terms[k - 1])) &&
    weights.every((weight, term) => weight === 0 || listed.has(term)) &&
    interval.factor.length === interval.terms.length &&
    interval.factor.every((column, j) => column.length === j + 1 && column[j] !== 0)
  );
}

const LINE_WIDTH = 120;

/** JSON with whatever fits on a line left on one, and a list of numbers always so. */
function layOut(value: unknown, indent: string): string {
  const flat = JSON.stringify(value);
  const isNumbers = Array.isArray(value) && typeof value[0] === "number";
  if (typeof value !== "object" || value === null || isNumbers || (indent && flat.length + indent.length < LINE_WIDTH))
    return flat;
  const inner = `${indent}  `;
  const lines = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => `${inner}${Array.isArray(value) ? "" : `${JSON.stringify(key)}: `}${layOut(item, inner)}`);
  return `${flat[0]}\n${lines.join(",\n")}\n${indent}${flat.at(-1)}`;
}
