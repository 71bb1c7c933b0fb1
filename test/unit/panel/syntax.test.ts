import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { numberList, orWord, penalties, positiveNumber, wholeNumber } from "../../../src/panel/widgets/syntax";

describe("settings as text", () => {
  it("reads a learning rate or its word", () => {
    const alpha = orWord(positiveNumber, "auto");
    expect(["0.01", "1e-3", "Auto"].map(alpha.read)).toEqual([0.01, 0.001, "auto"]);
    for (const text of ["0", "-1", "1e", "0,01", "Infinity", "fast"]) expect(alpha.read(text)).toBeUndefined();
  });

  it("reads thousands marks in a count, but never a decimal comma", () => {
    const { read } = wholeNumber(1);
    expect(["1,500", "1,000,000", "1e4"].map(read)).toEqual([1500, 1e6, 1e4]);
    for (const text of ["1,5", "1,5000", "2.5", "0"]) expect(read(text)).toBeUndefined();
  });

  it("reads one penalty or a list", () => {
    expect(["0", "0, 1 10,"].map(penalties.read)).toEqual([0, [0, 1, 10]]);
    for (const text of ["1, -1", ",", "1, x"]) expect(penalties.read(text)).toBeUndefined();
  });

  it("refuses a comma that may belong to a number", () => {
    const ambiguous = ["1,000", "0,5", "1,000,000", "1,000.5", "1.000,5", "−3,5", "0,5; 1,5", "1,000, 10", "1,5e3"];
    for (const text of ambiguous) {
      expect([penalties.read(text), numberList.read(text)], text).toEqual([undefined, undefined]);
    }
    expect(["0, 5", "0,1,10", "0.1,0.5"].map(penalties.read)).toEqual([
      [0, 5],
      [0, 1, 10],
      [0.1, 0.5],
    ]);
  });

  it("reads the minus sign that the panel prints", () => {
    expect(numberList.read("−3.5, 2")).toEqual([-3.5, 2]);
  });

  it("reads back exactly what it writes", async () => {
    const finite = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
    const property = fc.property(fc.array(finite, { minLength: 1 }), (values) => {
      expect(numberList.read(numberList.write(values))).toEqual(values);
    });
    await fc.assert(property, { seed: 1 });
  });
});
