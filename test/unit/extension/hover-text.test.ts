import { describe, expect, it } from "vitest";
import { hoverText } from "../../../src/extension/editor/hover-text";

const profile = { type: "number", format: null, missing: 2, unreadable: 0, levels: null };
const spread = { min: 1, max: 2500, mean: 1200.123456 };
const column = (name, terms) => ({ kind: "column", profile: { ...profile, name, spread }, terms });
const unescaped = (markdown) => markdown.replace(/\\(.)/g, "$1");

describe("a hover", () => {
  it("gives a feature's summary and coefficient", () => {
    const text = unescaped(hoverText(column("size", ["θ for `size` = 139.21"]), "price"));
    expect(text).toContain("From 1 to 2,500, mean 1,200.1. 2 cells missing.");
    expect(text).toContain("θ for `size` = 139.21");
  });

  it("says which column is the target, and which is not used", () => {
    expect(hoverText(column("price", []), "price")).toContain("The target.");
    expect(hoverText(column("id", []), "price")).toContain("Not a feature");
  });

  it("leaves out a row's figures that do not hold", () => {
    const point = { actual: 3, predicted: 2.5, residual: 0.5, standardized: null, leverage: 0.25, cook: null };
    expect(hoverText({ kind: "row", row: 0, point }, "price")).toBe(
      "**price** · actual 3, predicted 2.5, residual 0.5\n\nLeverage 0.25",
    );
  });

  it("escapes the markup in a name", () => {
    const name = "![a](b) <b>|`c`\n# d";
    const text = hoverText(column(name, []), "price");
    expect(text).toContain("\\!\\[a\\]\\(b\\) \\<b\\>\\|\\`c\\` \\# d");
  });

  it("shows a sentence's names as code, and escapes the rest", () => {
    expect(hoverText({ kind: "unused-row", row: 0, reason: "`<b>` is *odd*" }, "price")).toBe("`<b>` is \\*odd\\*");
  });
});
