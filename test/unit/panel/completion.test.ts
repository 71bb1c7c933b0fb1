import { describe, expect, it } from "vitest";
import { complete, looksUnfinished } from "../../../src/panel/header/completion";

const column = (name, written = name) => ({ name, written });
const COLUMNS = [
  column("price"),
  column("lot_size"),
  column("size"),
  column("Temperature (°C)", "`Temperature (°C)`"),
  column("面积"),
];

/** The text after taking each suggestion at the `|`. */
function completions(marked, asked = false, columns = COLUMNS) {
  const text = marked.replace("|", "");
  const found = complete(text, marked.indexOf("|"), columns, asked);
  return found?.columns.map(({ written }) => text.slice(0, found.start) + written + text.slice(found.end)) ?? [];
}

describe("column completion", () => {
  it("puts names that begin with the text before names that hold it", () => {
    expect(completions("price ~ SI|")).toEqual(["price ~ size", "price ~ lot_size"]);
  });

  it("replaces the whole name around the caret, and nothing else", () => {
    expect(completions("price ~ log(lo|xx) + size")).toEqual(["price ~ log(lot_size) + size"]);
  });

  it.each(["price ~ temp|", "price ~ `Temperature (|", "price ~ `Temp|`"])("adds the backticks to %s", (marked) => {
    expect(completions(marked)).toEqual(["price ~ `Temperature (°C)`"]);
  });

  it("does not take a later name's backtick for the closing one", () => {
    expect(completions("price ~ `si| + `a b`")[0]).toBe("price ~ size + `a b`");
  });

  it("completes names in any script", () => {
    expect(completions("price ~ 面|")).toEqual(["price ~ 面积"]);
  });

  it.each(["price ~ |", "price ~ size|", "price ~ size^2|", "price ~ .|"])("keeps quiet at %s", (marked) => {
    expect(completions(marked)).toEqual([]);
  });

  it("offers a few columns when asked, however many there are", () => {
    const many = Array.from({ length: 12_000 }, (_, index) => column(`x${index}`));
    expect(completions("y ~ |", true, many)).toHaveLength(8);
  });
});

describe("an unfinished formula", () => {
  it.each(["price", "price ~", "price ~ a + ", "price ~ log(a", "price ~ `a b", "y ~ x^"])("is %s", (text) => {
    expect(looksUnfinished(text)).toBe(true);
  });

  it.each(["y ~ .", "y ~ poly(x, 3) - 1", "y ~ `a (`", "y ~ x)"])("is not %s", (text) => {
    expect(looksUnfinished(text)).toBe(false);
  });
});
