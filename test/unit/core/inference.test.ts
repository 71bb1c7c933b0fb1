import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { splitRows } from "../../../src/core/design/design";
import { Model } from "../../../src/core/pipeline/model";
import { StageCache } from "../../../src/core/pipeline/stages";
import { inlineRunner } from "../../../src/engine/inline-runner";
import { read } from "../table/read-text";
import expected from "../../fixtures/flats.expected.json";
import { ask, csv, digits, fit, randomSource, times } from "./support";

const flats = readFileSync("test/fixtures/flats.csv", "utf8");
const formula = "price ~ area + age + zone";
const column = (report, key) => report.coefficients.map((coefficient) => coefficient[key]);

function predictions(text, settings, other) {
  const lines = new TextDecoder()
    .decode(ask(text, settings, { kind: "predictTable" }, { other }).csv)
    .trim()
    .split("\n");
  return lines.slice(1).flatMap((line) => line.split(",").slice(-3).map(Number));
}

describe("against statsmodels", () => {
  it.each([
    ["classical", {}],
    ["robust", { errors: "robust" }],
    ["weighted", { weights: "w" }],
  ])("%s errors and intervals", (name, settings) => {
    const report = fit(flats, { formula, ...settings });
    for (const [key, values] of Object.entries(expected[name].coefficients))
      expect(digits(column(report, key), values), key).toBeGreaterThan(10);
    for (const [key, value] of Object.entries(expected[name].statistics))
      expect(digits(report[key], value), key).toBeGreaterThan(10);
    expect(
      digits(predictions(flats, { formula, ...settings }, expected.newRows), expected[name].predictions),
    ).toBeGreaterThan(10);
  });

  it("VIF, standardised coefficients, leverage and Cook's distance", () => {
    const report = fit(flats, { formula });
    expect(digits(column(report, "vif").slice(1), expected.vif)).toBeGreaterThan(11);
    expect(digits(column(report, "standardized").slice(1), expected.standardized)).toBeGreaterThan(11);
    const { leverage } = ask(flats, { formula }, { kind: "residuals" });
    expect(digits([...leverage.x, ...leverage.cook], [...expected.leverage, ...expected.cook])).toBeGreaterThan(10);
  });

  it("the fit plot's bands", () => {
    const { confidence, prediction } = ask(flats, { formula: "price ~ area" }, { kind: "fit" }).overview.fit.curve;
    const ends = [confidence, prediction].flatMap(({ lower, upper }) => [lower[0], upper[0]]);
    expect(digits(ends, expected.bandsAtSmallestArea)).toBeGreaterThan(10);
  });
});

it("gives a category of many levels the same results as its dummies", () => {
  const { normal, uniform } = randomSource(1);
  const level = times(2400, () => Math.floor(60 * uniform()));
  const [x, w] = [times(2400, normal), times(2400, () => 1 + uniform())];
  const y = level.map((value, i) => value / 7 + x[i] + normal());
  const dummies = Object.fromEntries(times(59, (k) => [`d${k + 1}`, level.map((value) => Number(value === k + 1))]));
  const settings = { errors: "robust", weights: "w", folds: 2 };
  const cases = [
    [csv({ x, level, w, y }), { ...settings, formula: "y ~ x + C(level)" }],
    [csv({ x, ...dummies, w, y }), settings],
  ];
  const [grouped, dense] = cases.map(([text, own]) => {
    const report = fit(text, own);
    return [
      ...column(report, "estimate"),
      ...column(report, "standardError"),
      report.leaveOneOutRmse,
      report.validation.rmse,
      ...predictions(text, own, text),
    ];
  });
  expect(digits(grouped, dense)).toBeGreaterThan(9);
});

it("gives each of many levels the line that its rows alone would", () => {
  const { normal } = randomSource(2);
  const level = times(1500, (i) => i % 50);
  const x = times(1500, normal);
  const y = level.map((value, i) => value + (x[i] * value) / 9 + normal());
  const together = column(fit(csv({ x, level, y }), { formula: "y ~ C(level) + C(level):x - 1" }), "estimate");
  for (const own of [0, 17, 49]) {
    const rowsOf = (values) => values.filter((_, i) => level[i] === own);
    const alone = column(fit(csv({ x: rowsOf(x), y: rowsOf(y) })), "estimate");
    expect(digits([together[own], together[50 + own]], alone)).toBeGreaterThan(11);
  }
});

it.each([
  ["ridge", flats, { formula, lambda: 1 }, /ridge/],
  ["an unfinished descent", flats, { formula, solver: "batch", iterations: 2 }, /not reached/],
  ["no degrees of freedom", "x,y\n1,2\n3,5\n", {}, /no more rows/],
  ["robust errors at leverage 1", "x,y\n1,2\n1,3\n1,2.5\n7,9\n", { errors: "robust" }, /leverage 1/],
])("says why there are no standard errors with %s", (_, text, settings, reason) => {
  const report = fit(text, settings);
  expect(column(report, "standardError").every((error) => error === null)).toBe(true);
  expect(report.caveats[0]).toMatch(reason);
});

it("finds the largest error and its line", () => {
  expect(fit("x,y\n1,1\n2,2\n\n3,9\n4,4\n5,5\n").largestError).toMatchObject({
    line: 5,
    error: expect.closeTo(4.8, 12),
  });
});

it("takes two large categories in one part, where a part for each level would cost more", () => {
  const rows = times(880, (i) => `a${i % 220},b${(i * 7 + Math.floor(i / 220)) % 220},${Math.sin(i)}`);
  const table = read(`a,b,y\n${rows.join("\n")}`);
  const partCount = (formula) => {
    const model = new Model(inlineRunner, new StageCache(), table, { formula });
    return splitRows(model.design, model.rows).length;
  };
  expect([partCount("y ~ a"), partCount("y ~ a + b")]).toEqual([220, 1]);
});
