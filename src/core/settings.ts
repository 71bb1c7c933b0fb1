import * as v from "valibot";
import { InputError } from "./errors";
import { FINDING_CODES } from "./findings/finding";
import { LIMITS } from "./limits";

export const SOLVERS = ["auto", "normal", "batch", "steepest", "stochastic", "minibatch"] as const;
export const SCALES = ["standard", "range", "max", "none"] as const;
/** What a column can be read as. The three-letter forms are dates with their order of day, month and year. */
export const TYPE_OVERRIDES = [
  "number",
  "decimal-point",
  "decimal-comma",
  "category",
  "boolean",
  "date",
  "dmy",
  "mdy",
  "ymd",
  "text",
] as const;

const between = (least: number, most: number, message: string): v.GenericSchema<number> =>
  v.pipe(v.number(message), v.minValue(least, message), v.maxValue(most, message));

function whole(least: number, most: number): v.GenericSchema<number> {
  const message = `a whole number from ${least} to ${most}`;
  return v.pipe(between(least, most, message), v.integer(message));
}

const oneOf = <const Options extends readonly string[]>(options: Options): v.PicklistSchema<Options, string> =>
  v.picklist(options, `one of ${options.join(", ")}`);

const finite = between(-Number.MAX_VALUE, Number.MAX_VALUE, "a list of numbers");
const positive = between(Number.MIN_VALUE, Number.MAX_VALUE, "a number above 0");
const penalty = between(0, Number.MAX_VALUE, "0 or more");
const lineNumber = whole(1, 2 ** 31);

/** The one settings object of the panel, the flags and the saved model. An absent key means its default. */
export const SettingsSchema = v.partial(
  v.strictObject({
    formula: v.string(),
    solver: oneOf(SOLVERS),
    scale: oneOf(SCALES),
    scaleTarget: v.boolean(),
    alpha: v.union([v.literal("auto"), positive], "auto or a number above 0"),
    iterations: whole(0, LIMITS.iterations),
    tolerance: positive,
    /** In scaled units, one value for each coefficient. */
    start: v.array(finite),
    batchSize: whole(1, 2 ** 31),
    seed: whole(0, 2 ** 32 - 1),
    lambda: v.union(
      [v.literal("auto"), penalty, v.pipe(v.array(penalty), v.minLength(1), v.maxLength(200))],
      "auto, a number of 0 or more, or a list of them",
    ),
    /** The file to validate on: a path or a URI, which the caller resolves. Cross-validation when absent. */
    validation: v.string(),
    folds: whole(2, 100),
    singular: oneOf(["drop", "pinv"]),
    weights: v.string(),
    errors: oneOf(["classical", "robust"]),
    /** Further cell values that mean "missing". */
    missing: v.array(v.string()),
    /** One character; a space stands for runs of blanks. */
    delimiter: v.pipe(v.string(), v.regex(/^[\t !#-/:-@[-`{-~]$/, "one punctuation mark, a tab or a space")),
    decimal: oneOf([".", ","]),
    header: v.union([v.literal("none"), lineNumber], "a line number or none"),
    /** Lines to read as data although they look like totals, units or notes. */
    keepLines: v.array(lineNumber),
    encoding: v.string(),
    types: v.array(v.strictObject({ column: v.string(), type: oneOf(TYPE_OVERRIDES) })),
    /** A row is known by its text where that is given, and `line` then only chooses among identical rows. */
    exclude: v.array(v.strictObject({ line: lineNumber, text: v.optional(v.string()) })),
    silence: v.array(oneOf(FINDING_CODES)),
  }),
);

export type Settings = v.InferOutput<typeof SettingsSchema>;
export type Solver = (typeof SOLVERS)[number];
export type Scale = (typeof SCALES)[number];
export type TypeOverride = (typeof TYPE_OVERRIDES)[number];
export type Exclusion = NonNullable<Settings["exclude"]>[number];
/** The settings that decide how bytes become a table. */
export type ReadSettings = Pick<Settings, "missing" | "delimiter" | "decimal" | "header" | "keepLines" | "types">;
/** New values for some settings; null puts one back to its default. */
export type SettingsChange = { [Key in keyof Settings]?: Settings[Key] | null };

export const DEFAULT_SEED = 1;
export const DEFAULT_BATCH_SIZE = 32;

export function parseSettings(input: unknown): Settings {
  const result = v.safeParse(SettingsSchema, input);
  if (result.success) return result.output;
  const [issue] = result.issues;
  const name = String(issue.path?.[0].key ?? "settings");
  if (issue.type === "strict_object") throw new InputError(`Unknown setting: ${v.getDotPath(issue) ?? name}.`);
  throw new InputError(`${name} must be ${issue.message}.`);
}

export function changeSettings(settings: Settings, change: object): Settings {
  const entries = Object.entries({ ...settings, ...change });
  return parseSettings(Object.fromEntries(entries.filter(([, value]) => value !== null && value !== undefined)));
}
