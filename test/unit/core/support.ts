import { seededRandom } from "../../../src/core/random";
import { inlineRunner } from "../../../src/engine/inline-runner";
import { Session } from "../../../src/engine/session";

let stamps = 0;
export const inputOf = (text) => ({ bytes: new TextEncoder().encode(text), stamp: String(++stamps) });

/** Asks one question about a table. `extra` may give the texts of a `validation` or `other` table. */
export function ask(text, settings, query, extra = {}) {
  const inputs = Object.fromEntries(Object.entries(extra).map(([key, table]) => [key, inputOf(table)]));
  return new Session(inlineRunner).answer({ input: inputOf(text), settings, ...inputs }, query);
}

export function fit(text, settings = {}, extra = {}) {
  const outcome = ask(text, settings, { kind: "fit" }, extra);
  if (outcome.failure) throw new Error(outcome.failure.message);
  return outcome.report;
}

export const failure = (text, settings = {}) => ask(text, settings, { kind: "fit" }).failure;
export const estimates = (report) => report.coefficients.map(({ estimate }) => estimate);
export const terms = (report) => report.coefficients.map(({ term }) => term);
export const warnings = (report) =>
  report.findings.filter(({ severity }) => severity !== "info").map(({ code }) => code);

/** CSV from columns by name. */
export function csv(columns) {
  const cell = (value) => (/[",\n\r]/.test(value) ? `"${String(value).replaceAll('"', '""')}"` : String(value));
  const lists = Object.values(columns);
  const rows = lists[0].map((_, i) => lists.map((list) => cell(list[i])).join());
  return `${[Object.keys(columns).map(cell).join(), ...rows].join("\n")}\n`;
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export function randomSource(seed) {
  const uniform = seededRandom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, normal, pick: (items) => items[Math.floor(uniform() * items.length)] };
}

/** A well-posed problem: features in assorted units and offsets, and Gaussian noise. */
export function randomProblem(seed, rows, features) {
  const { normal, pick } = randomSource(seed);
  const shapes = times(features, () => ({ unit: pick([0.1, 1, 30]), offset: pick([0, 2, -5]), slope: normal() }));
  const x = times(rows, () => shapes.map(({ unit, offset }) => unit * (offset + normal())));
  const y = x.map((row) =>
    row.reduce((sum, value, j) => sum + (shapes[j].slope * value) / shapes[j].unit, 3 + normal()),
  );
  const columns = Object.fromEntries(shapes.map((_, j) => [`x${j + 1}`, x.map((row) => row[j])]));
  return { x, y, columns, text: csv({ ...columns, y }) };
}

/** The fewest correct significant digits in a list; absolute where the true value is 0. */
export function digits(actual, expected) {
  const [got, want] = [[actual].flat(), [expected].flat()];
  if (got.length !== want.length || got.some((value, i) => (value === null) !== (want[i] === null))) return -Infinity;
  return Math.min(...want.map((value, i) => -Math.log10(Math.abs(got[i] - value) / (Math.abs(value) || 1))));
}

/** The correct digits of a vector as a whole. */
export function vectorDigits(actual, expected) {
  return -Math.log10(Math.hypot(...expected.map((value, i) => actual[i] - value)) / Math.hypot(...expected));
}

export const seeded = (numRuns) => ({ seed: 20_270_102, numRuns });
