import { describe, expect, it } from "vitest";
import { hoverText } from "../../../src/extension/editor/hover-text";

const profile = { type: "number", format: null, missing: 2, unreadable: 0, levels: null };
const spread = { min: 1, max: 2500, mean: 1200.123456 };
const column = (name, terms) => ({ kind: "column", profile: { ...profile, name, spread }, terms });
const model = (term) => ({
  target: { name: "price" },
  coefficients: [{ term, estimate: 139.2106, lower: 109, upper: 169, pValue: 1e-9 }],
});
const unescaped = (markdown) => markdown.replace(/\\(.)/g, "$1");

describe("a hover", () => {
  it("gives a feature's summary and coefficient", () => {
    const text = unescaped(hoverText(column("size", ["size"]), model("size")));
    expect(text).toContain("From 1 to 2,500, mean 1,200.1. 2 cells missing.");
    expect(text).toContain("| size | 139.21 | 109 to 169 | < 0.001 |");
  });

  it("says which column is the target, and which is not used", () => {
    expect(hoverText(column("price", []), model("size"))).toContain("The target.");
    expect(hoverText(column("id", []), model("size"))).toContain("Not a feature");
  });

  it("leaves out a row's figures that do not hold", () => {
    const point = { actual: 3, predicted: 2.5, residual: 0.5, standardized: null, leverage: 0.25, cook: null };
    expect(hoverText({ kind: "row", row: 0, point }, model("size"))).toBe(
      "**price** · actual 3, predicted 2.5, residual 0.5\n\nLeverage 0.25",
    );
  });

  it("escapes the markup in a name", () => {
    const name = "![a](b) <b>|`c`\n# d";
    const text = hoverText(column(name, [name]), model(name));
    expect(text.split("\\!\\[a\\]\\(b\\) \\<b\\>\\|\\`c\\` \\# d")).toHaveLength(3);
  });
});
