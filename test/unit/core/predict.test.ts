import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { predictTable } from "../../../src/core/model/predict-table";
import { parseSavedModel } from "../../../src/core/model/saved-model";
import { readTable } from "../../../src/core/table/read";
import { inlineRunner } from "../../../src/engine/inline-runner";
import expected from "../../fixtures/flats.expected.json";
import { ask, csv, digits, estimates, fit, inputOf } from "./support";

const flats = readFileSync("test/fixtures/flats.csv", "utf8");
const settings = { formula: "price ~ area + age + zone" };
const rowsOf = (bytes) => parse(Buffer.from(bytes), { columns: true });
const predictFile = (other, own = settings, text = flats) => {
  const answer = ask(text, own, { kind: "predictTable" }, { other });
  return { ...answer, rows: rowsOf(answer.csv) };
};
const typed = (values, own = settings) =>
  ask(flats, own, { kind: "predict", values: Object.entries(values).map(([name, value]) => ({ name, value })) });

describe("a file of new rows", () => {
  it("is matched by name, whatever its order, case and dialect", () => {
    const [row] = predictFile("ZONE;note;Age;area\nnorth;x;10;70,0\n").rows;
    expect(
      digits([row.prediction, row.lower, row.upper].map(Number), expected.classical.predictions.slice(0, 3)),
    ).toBeGreaterThan(10);
  });

  it("gets no prediction where a cell is missing or a level unseen, and is told why", () => {
    const { rows, findings } = predictFile("area,age,zone\n70,10,north\n,10,north\n70,10,south\n900,10,west\n");
    expect(rows.map(({ prediction }) => prediction !== "")).toEqual([true, false, false, true]);
    expect(findings.map(({ code, line, field }) => `${code} ${line}:${field}`)).toEqual([
      "missing-values 3:1",
      "extrapolation 4:3",
      "extrapolation 5:1",
    ]);
  });

  it("keeps text as text for a spreadsheet", () => {
    const notes = ["=1+1", "+cmd", "@SUM(A1)", "-2+3", "a;=1"];
    const { rows } = predictFile(
      csv({ area: notes.map(() => 70), age: notes.map(() => -1), zone: notes.map(() => "east"), "=note": notes }),
    );
    expect(rows.map((row) => row["'=note"])).toEqual(["'=1+1", "'+cmd", "'@SUM(A1)", "'-2+3", "a;=1"]);
    expect(rows[0].age).toBe("-1");
  });

  it("needs no header when the model had none", () => {
    expect(Number(predictFile("10,1\n0,0\n", {}, "2,1,8\n1,2,9\n3,5,22\n4,3,18\n").rows[0].prediction)).toBeCloseTo(
      24,
      10,
    );
  });

  it("has empty intervals with ridge, and the reason", () => {
    const { rows, notes } = predictFile(expected.newRows, { ...settings, lambda: 1 });
    expect(rows[0]).toMatchObject({ prediction: expect.stringMatching(/\d/), lower: "", upper: "" });
    expect(notes).toEqual([expect.stringMatching(/ridge/)]);
  });
});

describe("typed values", () => {
  it("come back in the target's own units", () => {
    const own = { formula: "log(price) ~ area" };
    const [intercept, slope] = estimates(fit(flats, own));
    const view = typed({ area: "100" }, own);
    expect(view).toMatchObject({ target: "price", prediction: expect.closeTo(Math.exp(intercept + 100 * slope), 9) });
    expect(view.lower * view.upper).toBeCloseTo(view.prediction ** 2, 6);
  });

  it.each([
    [{ area: "9000" }, /outside the range/, true],
    [{ area: "" }, /`area` is missing/, false],
    [{ area: "big" }, /`area` cannot be read/, false],
    [{ zone: "south" }, /never seen this level of `zone`/, false],
  ])("%o", (values, message, predicts) => {
    const { notes, prediction } = typed(values);
    expect([notes.map((note) => note.message), prediction !== null]).toEqual([
      [expect.stringMatching(message)],
      predicts,
    ]);
  });
});

describe("a saved model", () => {
  const predictFrom = (text) => {
    const table = readTable(inlineRunner, inputOf(expected.newRows), {});
    const rows = rowsOf(Buffer.concat(predictTable(inlineRunner, parseSavedModel(text).predictor, table).pieces));
    return rows.flatMap(({ prediction, lower, upper }) => [prediction, lower, upper].map(Number));
  };
  const saved = ask(flats, settings, { kind: "save", data: "flats.csv" });

  it("predicts without its training data", () => {
    expect(digits(predictFrom(saved), expected.classical.predictions)).toBeGreaterThan(10);
  });

  it("of version 1 opens whole", () => {
    const text = readFileSync("test/fixtures/version-1.theta.json", "utf8");
    const model = parseSavedModel(text);
    expect(model).toEqual(JSON.parse(text));
    expect(digits(predictFrom(text), expected.robust.predictions)).toBeGreaterThan(10);
    expect(
      digits(
        estimates(fit(flats, model.settings)),
        model.result.coefficients.map(({ estimate }) => estimate),
      ),
    ).toBeGreaterThan(12);
  });

  it.each([
    ["cut short", saved.slice(0, 200), /not valid JSON/],
    ["something else", '{"name": "x"}', /not a Theta model/],
    ["newer", saved.replace('"version": 1', '"version": 2'), /newer Theta/],
    ["a wrong value", saved.replace(/"weights": \[/, '"weights": ["x",'), /damaged at predictor.weights.0/],
    ["inconsistent", saved.replace(/"weights": \[/, '"weights": [1,'), /do not match/],
    ["an unknown function", saved.replace('"kind":"column"', '"kind":"call"'), /damaged/],
  ])("that is %s gets a clear message", (_, text, message) => {
    expect(() => parseSavedModel(text)).toThrow(message);
  });
});
