import { expect, it } from "vitest";
import { ask, fit, warnings } from "./support";

const line = "x,w,y\n1,1,2.1\n2,2,3.9\n3.5,1,7.2\n4,3,7.8\n6,1,12.1\n";
const predict = (text, settings, other) => {
  const answer = ask(text, settings, { kind: "predictTable" }, { other });
  return { ...answer, lines: new TextDecoder().decode(answer.csv).trimEnd().split("\n").slice(1) };
};
const validate = (text, settings, validation) =>
  ask(text, { ...settings, validation: "v.csv" }, { kind: "fit" }, { validation });

it("reports a validation file's own faults", () => {
  const { report } = validate(line, { formula: "y ~ x" }, "x,y\n1,2\n8o,3\n2,4\n");
  expect(report.findings).toMatchObject([
    { code: "not-a-number", message: expect.stringMatching(/validation file, line 3/) },
  ]);
  expect(report.validation.rows).toBe(2);
});

it("needs a weighted model's weights in the validation file", () => {
  expect(validate(line, { weights: "w" }, "x,y\n1,2\n2,4\n").failure.message).toMatch(/validation file.*`w`/);
});

it("reads new rows with the decimal mark that the user gave", () => {
  const [first] = predict("x;y\n1000;1\n2000;2\n4000;4\n", { decimal: "," }, "x;note\n1.500;a\n2.500;b\n").lines;
  expect(Number(first.split(",")[2])).toBeCloseTo(1.5, 12);
});

it("refuses new rows in another unit", () => {
  expect(() => predict("x,y\n1 kg,1\n2 kg,2\n4 kg,4.1\n", {}, "x\n2 lb\n3 lb\n")).toThrow(/`lb`.*`kg`/);
});

it("warns of a row that breaks a dependency which held in training", () => {
  const text = "c,k,y\n0,273.15,1.1\n10,283.15,2.9\n20.5,293.65,5.2\n30.1,303.25,6.9\n";
  expect(predict(text, {}, "c,k\n5,278.15\n5,290\n").findings).toMatchObject([
    { code: "extrapolation", line: 3, alsoAt: [] },
  ]);
});

it("loses no row of a single column, and no text of a long row", () => {
  const settings = { formula: "y ~ x" };
  expect(predict(line, settings, "x\n3\n\n4\n").lines.map((row) => row.split(",")[0])).toEqual(["3", "", "4"]);
  const firstCells = (text) => predict(line, settings, text).lines.map((row) => row.split(",")[0]);
  expect(firstCells("x\n\n2\n# remark\n\n3\n4\n")).toEqual(["", "2", "", "3", "4"]);
  const long = Array.from({ length: 900_000 }, (_, i) => (i % 10 === 9 ? "1.234567890123" : ""));
  expect(firstCells(`x\n${long.join("\n")}\n`).join()).toBe(long.join());
  expect(predict(line, settings, "x,note\n3,a\n2,b\n4,hello, world\n").lines[2]).toMatch(/^4,"hello, ?world",,,$/);
});

it("keeps a numeric column numeric among bad cells", () => {
  expect(predict(line, { formula: "y ~ C(w)" }, "w\n2.0\nabc\nx\nz\n").lines[0]).toMatch(/^2.0,3\.(9|89)/);
});

it("takes the pseudo-inverse, not ridge, when it is asked for with too few rows", () => {
  const report = fit("a,b,c,y\n5,1,2,3\n2,7,1,4\n3,3,9,8\n", { singular: "pinv" });
  expect([report.lambda, warnings(report)]).toEqual([0, ["too-few-rows"]]);
});
