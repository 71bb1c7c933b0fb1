import type { Design } from "../design/design";
import { predictedName } from "../model/inverse";
import type { Predictor } from "../model/predictor";
import { commentText, compile, type Language } from "./program";

export interface ExportedModel {
  predictor: Predictor;
  design: Design;
  formula: string;
  /** The name that a row has for one of the model's columns. */
  keyOf(column: string): string;
}

const TYPESCRIPT: Language = {
  column: (name) => `row[${JSON.stringify(name)}]`,
  number: String,
  text: (value) => JSON.stringify(value),
  call: (name, argument) => `Math.${name}(${argument})`,
  power: (base, exponent) => `Math.pow(${base}, ${exponent})`,
  indicator: (left, right) => `Number(${left} === ${right})`,
};

export function exportTypeScript(model: ExportedModel): string {
  const program = compile(model.predictor, model.design, withKeys(TYPESCRIPT, model), true);
  return lines(
    heading(model, "//"),
    "",
    "export interface Row {",
    model.predictor.inputs.map(
      ({ name, type }) => `  ${JSON.stringify(model.keyOf(name))}: ${type === "category" ? "string" : "number"};`,
    ),
    "}",
    "",
    "export function predict(row: Row): number {",
    program.categories.flatMap(({ column, cell, levels }) => [
      `  if (![${levels.join(", ")}].includes(${cell})) {`,
      `    throw new RangeError(${JSON.stringify(unknownLevel(column))} + ${cell});`,
      "  }",
    ]),
    program.variables.map(({ name, code }) => `  const ${name} = ${code};`),
    "  const terms = [",
    program.summands.map(({ code, comment }) => `    ${code}, // ${commentText(comment)}`),
    "  ];",
    "  const sum = terms.reduce((total, term) => total + term);",
    `  return ${program.result("sum")};`,
    "}",
  );
}

const PYTHON: Language = {
  // A JSON string is a Python string too.
  ...TYPESCRIPT,
  call: (name, argument) => `math.${name === "abs" ? "fabs" : name}(${argument})`,
  power: (base, exponent) => `math.pow(${base}, ${exponent})`,
  indicator: (left, right) => `(${left} == ${right})`,
};

export function exportPython(model: ExportedModel): string {
  const program = compile(model.predictor, model.design, withKeys(PYTHON, model), true);
  return lines(
    // Python takes "coding: …" in either of a file's first two lines for its encoding, so no name may stand there.
    '"""A linear model. Call predict with a mapping from column names to values."""',
    "",
    heading(model, "#"),
    "",
    "import math",
    "",
    "",
    "def predict(row):",
    program.categories.flatMap(({ column, cell, levels }) => [
      `    if ${cell} not in [${levels.join(", ")}]:`,
      `        raise ValueError(${JSON.stringify(unknownLevel(column))} + repr(${cell}))`,
    ]),
    program.variables.map(({ name, code }) => `    ${name} = ${code}`),
    "    total = math.fsum([",
    program.summands.map(({ code, comment }) => `        ${code},  # ${commentText(comment)}`),
    "    ])",
    `    return ${program.result("total")}`,
  );
}

const SQL: Language = {
  column: (name) => `data."${name.replaceAll('"', '""')}"`,
  // With an exponent a literal is floating-point, not an integer or a decimal.
  number: (value) => (String(value).includes("e") ? String(value) : `${value}e0`),
  text: (value) => `'${value.replaceAll("'", "''")}'`,
  call: (name, argument) =>
    name === "log2" ? `(LN(${argument}) / LN(2e0))` : `${name === "log" ? "LN" : name.toUpperCase()}(${argument})`,
  power: (base, exponent) => `POWER(${base}, ${exponent})`,
  indicator: (left, right) => `CASE WHEN ${left} = ${right} THEN 1 ELSE 0 END`,
  // Two integer columns would otherwise divide as integers.
  quotient: (left, right) => `(1e0 * ${left} / ${right})`,
};

/** Databases limit how deep an expression nests, so a long sum is bracketed in groups of this many. */
const GROUP_SIZE = 200;

export function exportSql(model: ExportedModel): string {
  const program = compile(model.predictor, model.design, withKeys(SQL, model), false);
  const summands = program.summands.map(({ code, comment }, i) => {
    const joint = i === 0 ? "  " : i % GROUP_SIZE === 0 ? ") + (" : "+ ";
    return `    ${joint}${code} -- ${commentText(comment)}`;
  });
  const [open, close] = program.summands.length > GROUP_SIZE ? ["((", "))"] : ["(", ")"];
  const prediction = program.result(`${open}\n${summands.join("\n")}\n  ${close}`);
  const known = program.categories.map(({ cell, levels }) => `${cell} IN (${levels.join(", ")})`);
  return lines(
    heading(model, "--"),
    "-- Standard SQL. Put your table in place of my_table. An unknown level or a missing value gives NULL.",
    "",
    "SELECT data.*,",
    `  ${known.length > 0 ? `CASE WHEN ${known.join("\n    AND ")}\n  THEN ${prediction} END` : prediction} AS prediction`,
    "FROM my_table AS data;",
  );
}

function withKeys(language: Language, { keyOf }: ExportedModel): Language {
  return { ...language, column: (name) => language.column(keyOf(name)) };
}

const MOST_FORMULA_CHARACTERS = 300;

function heading({ predictor: { basis, inputs }, formula }: ExportedModel, marker: string): string[] {
  const target = predictedName(basis.target.expression);
  const shown = formula.length > MOST_FORMULA_CHARACTERS ? `${formula.slice(0, MOST_FORMULA_CHARACTERS)}…` : formula;
  const units = {
    date: "is a date: give it as days since 1970-01-01.",
    boolean: "is true or false: give it as 1 or 0.",
  };
  return [
    `Predicts ${target}. Fitted by Theta: ${shown}`,
    "The values are centred and every digit counts: do not expand or round them.",
    ...inputs.flatMap(({ name, type }) =>
      type === "date" || type === "boolean" ? `Column ${name} ${units[type]}` : [],
    ),
  ].map((text) => `${marker} ${commentText(text)}`);
}

function unknownLevel(column: string): string {
  return `The model has never seen this level of ${column}: `;
}

function lines(...parts: (string | string[])[]): string {
  return `${parts.flat().join("\n")}\n`;
}
