import { describe, expect, it } from "vitest";
import { CLEAN, simulate, VIOLATIONS } from "../../../scripts/bench/simulation";
import { changeSettings } from "../../../src/core/settings";
import { inlineRunner } from "../../../src/engine/inline-runner";
import { Session } from "../../../src/engine/session";
import { csv, estimates, fit, inputOf, randomSource, times, warnings } from "./support";

const { normal, uniform } = randomSource(11);
const [a, b, noise] = [times(80, () => 1 + 9 * uniform()), times(80, () => 5 + normal()), times(80, normal)];
const line = a.map((value, i) => 20 + 2 * value + b[i] + noise[i]);
const few = (list, count) => list.slice(0, count);
const clean = csv({ a, b, y: line });
const unscaled = csv({ a: a.map((value) => 1000 * value), b, y: line });

/** Each table has one cause, so it must give that one warning. */
const CASES = [
  ["singular-matrix", csv({ a, b, k: a.map((value) => value + 273.15), y: line }), {}, /`k` = `a` \+ 273.15/, [1, 3]],
  [
    "singular-matrix",
    csv({ a, b, k: a.map(() => 4), y: line }),
    { formula: "y ~ a + b + k" },
    /`k` is 4 in every row/,
    [1, 3],
  ],
  [
    "too-few-rows",
    csv({ a: few(a, 2), b: few(b, 2), y: few(line, 2) }),
    { lambda: 0 },
    /2 rows cannot determine 3/,
    [1, 3],
  ],
  [
    "collinearity",
    csv({ a, b, twin: a.map((value) => value + 0.02 * normal()), y: line }),
    {},
    /`twin` is shared with `a`/,
    [1, 3],
  ],
  ["target-leak", csv({ a, b, c: noise, y: a.map((value, i) => value + b[i]) }), {}, /`y` = `a` \+ `b`:/, [1, 1]],
  [
    "binary-target",
    csv({ a, y: line.map((value) => (value > 36 ? "yes" : "no")) }),
    { formula: "y ~ a" },
    /`no` or `yes`/,
    [1, 2],
  ],
  [
    "out-of-domain",
    csv({ a: a.with(4, 0), y: a.map((v, i) => 0.1 * Math.log(v) + noise[i]) }),
    { formula: "y ~ log(a)" },
    /`log\(a\)`.*1 row/,
    [6, 1],
  ],
  ["diverged", clean, { solver: "batch", alpha: 3 }, /α = 3 diverges: J rose .* below 2\./, [1, 3]],
  [
    "not-converged",
    clean,
    { solver: "batch", alpha: 0.01, iterations: 50 },
    /after 50 iterations.*about [\d,]+ more/,
    [1, 3],
  ],
  ["outlier", csv({ a, b, y: line.with(9, line[9] + 9) }), {}, /standard deviations off/, [11, 3]],
  ["influential-row", csv({ a: a.with(5, 100), b, y: line }), {}, /without it, θ for `a` would be (1\.9|2\.0)/, [7, 3]],
  [
    "curved-residuals",
    csv({ a, y: a.map((value, i) => 5 * Math.exp(0.15 * value + 0.02 * noise[i])) }),
    {},
    /curve with `a`/,
    [1, 1],
  ],
  [
    "unequal-variance",
    csv({ a, y: a.map((value, i) => (20 + 4 * value) * (1 + 0.002 * value ** 2 * noise[i])) }),
    {},
    /larger where `a` is high/,
    [1, 1],
  ],
  [
    "autocorrelation",
    csv({ a, y: a.map((value, i) => value + 3 * Math.sin(i / 4) + noise[i]) }),
    {},
    /follows the one before/,
    [1, 2],
  ],
  ["overfit", csv({ a: few(a, 13), y: few(line, 13) }), { formula: "y ~ poly(a, 9)" }, /overfits/, [1, 2]],
  ["underfit", clean, { lambda: 1000 }, /λ = 1,000/, [1, 3]],
];

describe.each(CASES)("%s", (code, text, settings, message, [lineNumber, field]) => {
  const report = fit(text, settings);
  const finding = report.findings.find((candidate) => candidate.code === code);

  it("is the one warning, on its cell", () => {
    expect(warnings(report)).toEqual([code]);
    expect(finding).toMatchObject({ message: expect.stringMatching(message), line: lineNumber, field });
  });

  it("is cleared by each of its fixes", () => {
    const { fixes } = finding;
    expect(fixes.length).toBeGreaterThan(0);
    for (const { title, change } of fixes) {
      const after = fit(text, changeSettings(settings, change));
      expect(warnings(after), title).not.toContain(code);
    }
  });
});

it("clears a spread in proportion to the target by taking the log", () => {
  const group = times(200, (i) => i % 2);
  const text = csv({ group, y: group.map((value) => Math.exp(1 + 2 * value + 0.1 * normal())) });
  const { fixes } = fit(text).findings.find(({ code }) => code === "unequal-variance");
  expect(warnings(fit(text, fixes.find(({ title }) => title.includes("log")).change))).toEqual([]);
});

it("informs about poor scaling, and warns where it hurts the descent", () => {
  const scaling = (settings) => fit(unscaled, settings).findings.find(({ code }) => code === "poor-scaling");
  expect(scaling({})).toMatchObject({ severity: "info", line: 1, field: 1 });
  const settings = { solver: "batch", scale: "none", iterations: 500 };
  expect(scaling(settings).severity).toBe("warning");
  expect(warnings(fit(unscaled, changeSettings(settings, scaling(settings).fixes[0].change)))).toEqual([]);
});

it("keeps an excluded row excluded when lines are added above it", () => {
  const text = csv({ a, b, y: line.with(9, 99) });
  const { change } = fit(text).findings.find(({ code }) => code === "outlier").fixes[0];
  const moved = fit(`# a note\n# another\n${text}`, change);
  expect(moved.rows.excluded).toMatchObject([{ line: 13, found: true }]);
  expect(estimates(moved)).toEqual(estimates(fit(text, change)));
  expect(fit(clean, change).rows).toMatchObject({ used: 80, excluded: [{ found: false }] });
});

it("turns many outliers into a few places and a count", () => {
  const x = times(5000, normal);
  const [finding, ...others] = fit(
    csv({ x, y: x.map((value, i) => value + normal() + (i % 250 === 0 ? 15 : 0)) }),
  ).findings;
  expect(others).toEqual([]);
  expect(finding.message).toMatch(/20 rows/);
  expect(finding.alsoAt).toHaveLength(4);
});

it("does not blame powers, a sorted file or a precise instrument", () => {
  expect(warnings(fit(clean, { formula: "y ~ poly(a, 4) + b" }))).toEqual([]);
  const order = times(80, (i) => i).sort((i, j) => noise[i] + a[i] / 9 - noise[j] - a[j] / 9);
  expect(warnings(fit(csv({ a: order.map((i) => a[i]), y: order.map((i) => noise[i] + a[i] / 9) })))).toEqual([]);
  expect(warnings(fit(csv({ a, b, y: a.map((value, i) => 3 * value + 1e-6 * noise[i]) })))).toEqual([]);
});

it("takes severities from the job, but never turns an error down", () => {
  const answer = (settings) =>
    new Session(inlineRunner).answer(
      { input: inputOf(unscaled), settings, severities: { "poor-scaling": "warning", diverged: "off" } },
      { kind: "fit" },
    );
  expect(warnings(answer({}).report)).toEqual(["poor-scaling"]);
  expect(warnings(answer({ solver: "batch", alpha: 9 }).report)).toEqual(["diverged", "poor-scaling"]);
});

describe("by simulation", () => {
  const share = (count, test) => times(count, test).filter(Boolean).length / count;

  it.each([
    [30, 500],
    [200, 300],
    [5000, 40],
  ])("at most one in twenty clean files of %d rows gets a warning", (rows, files) => {
    expect(share(files, (seed) => warnings(fit(simulate(CLEAN, rows, seed))).length > 0)).toBeLessThanOrEqual(0.05);
  });

  it.each(VIOLATIONS)("finds $name in 90% of files of 200 rows", (scenario) => {
    const fires = (seed) => warnings(fit(simulate(scenario, 200, seed))).some((code) => scenario.codes.includes(code));
    expect(share(150, fires)).toBeGreaterThanOrEqual(0.9);
  });
});

it.each([1, 1e-9, 1e9])("finds a bend in the last of many features, in units of %d", (unit) => {
  const random = randomSource(5);
  const features = times(40, () => times(501, () => 1 + random.uniform()));
  const y = features[39].map((value) => 30 * (value - 1.5) ** 2 + 0.5 * random.normal());
  const columns = Object.fromEntries(features.map((values, j) => [`x${j}`, values.map((value) => value * unit)]));
  expect(warnings(fit(csv({ ...columns, y })))).toContain("curved-residuals");
});
