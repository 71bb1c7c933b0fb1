import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { editFormula } from "../../../src/core/design/edit";
import { parseSyntax, writeName } from "../../../src/core/design/syntax";
import { ask, csv, digits, estimates, failure, fit, randomSource, seeded, terms, times } from "./support";

const { normal, uniform } = randomSource(1);
const [a, b] = times(2, () => times(40, () => 1 + 3 * uniform()));
const y = times(40, () => 10 + normal());
const table = csv({
  a,
  b,
  g: times(40, (i) => "pqr"[i % 3]),
  n: times(40, (i) => [10, 9][i % 2]),
  "Wind (m/s)": times(40, normal),
  y,
});

describe("terms", () => {
  it.each([
    ["y ~ .", "a b g[q] g[r] n Wind (m/s)"],
    ["y ~ . - b - g - `Wind (m/s)`", "a n"],
    ["y ~ poly(a, 3)", "a a^2 a^3"],
    ["y ~ a*b + a", "a b a:b"],
    ["y ~ (a + b):n", "a:n b:n"],
    ["y ~ a:a + I(a^2) + I(a * b)", "a^2 I(a * b)"],
    ["log(y) ~ log(a) + I(a / (b - 9)) + b^0.5", "log(a) I(a / (b - 9)) I(b^0.5)"],
    ["y ~ C(n)", "n[10]"],
    ["y ~ a + g - C(g)", "a"],
    ["y ~ a + C(g) - g", "a"],
    ["y ~ g + C(g)", "g[q] g[r]"],
    ["y ~ n + C(n) - n", "n[10]"],
    ["y ~ a*g", "a g[q] g[r] a:g[q] a:g[r]"],
    ["y ~ a:g", "a:g[p] a:g[q] a:g[r]"],
    ["Y ~ A", "a"],
  ])("%s", (formula, expected) => {
    expect(terms(fit(table, { formula })).join(" ")).toBe(`(Intercept) ${expected}`);
  });

  it.each(["y ~ g + C(n) - 1", "y ~ 0 + g + C(n)", "y ~ -1 + g + C(n)"])(
    "%s gives the first category every level",
    (formula) => {
      expect(terms(fit(table, { formula }))).toEqual(["g[p]", "g[q]", "g[r]", "n[10]"]);
    },
  );

  it("computes transforms as a prepared column would hold them", () => {
    const prepared = csv({ u: a.map(Math.log), v: a.map((value, i) => -(value ** 2) / b[i]), y: y.map(Math.sqrt) });
    const report = fit(table, { formula: "sqrt(y) ~ log(a) + I(-a^2 / b)" });
    expect(digits(estimates(report), estimates(fit(prepared)))).toBeGreaterThan(13);
  });

  it("takes levels from the rows in use", () => {
    expect(terms(fit("g,y\na,\nb,1\nb,2\nc,4\nc,6\n", { formula: "y ~ g" }))).toEqual(["(Intercept)", "g[c]"]);
  });
});

describe("errors point at their characters", () => {
  it.each([
    ["y ~ a + bb", "bb", /`b`/],
    ["y ~ a b", "b", /backticks/],
    ["y ~ a + )", ")", /column's name/],
    ["y ~ a / b", "a / b", /I\(/],
    ["y ~ alert(a)", "alert", /not a function/],
    ["y ~ `a", "`", /never closed/],
    ["y ~ log(g)", "g", /holds text/],
    ["g ~ a", "g", /cannot be the target/],
    ["y ~ a + y", "y", /is the target/],
    ["y ~ a^31", "a^31", /30/],
    ["y ~ (a - 1)^2", "(a - 1)^2", /I\(/],
    ["y ~ (a - b)^0.5", "(a - b)^0.5", /I\(/],
    ["y ~ b:(a - 1)", "1", /I\(/],
    ["y ~ a + b + -a", "-a", /nothing here/],
    ["y ~ 2016", "2016", /backticks/],
    ["y ~ (a + b)^2", "(a + b)^2", /one term/],
  ])("%s", (formula, marked, pattern) => {
    const { message, span } = failure(table, { formula });
    expect(formula.slice(span.start, span.end)).toBe(marked);
    expect(message).toMatch(pattern);
  });

  it("refuses a formula that nests too deep, or has too many terms", () => {
    expect(failure(table, { formula: `y ~ ${"(".repeat(9999)}a${")".repeat(9999)}` }).message).toMatch(/50 deep/);
    const product = ["a", "b", "n", "log(a)"].map((name) => `poly(${name}, 30)`).join(":");
    expect(failure(table, { formula: `y ~ ${product}` }).message).toMatch(/50,000 terms/);
  });

  it("answers any text with a model or a message", async () => {
    const words = fc.constantFrom(..."a b g n y . 1 0 2 + - * : / ^ ( ) , ~ log( I( C( poly( `".split(" "));
    await fc.assert(
      fc.property(fc.array(words, { maxLength: 8 }), (parts) => {
        const outcome = ask(table, { formula: `y ~ ${parts.join(" ")}` }, { kind: "fit" });
        expect(outcome.report?.formula ?? outcome.failure.message).toMatch(/\w/);
      }),
      seeded(1500),
    );
  });
});

it("spells any name so that it parses back", async () => {
  await fc.assert(
    fc.property(fc.oneof(fc.string({ unit: "binary", minLength: 1 }), fc.string({ minLength: 1 })), (name) => {
      expect(parseSyntax(`y ~ ${writeName(name)}`).features).toMatchObject({ kind: "name", name });
    }),
    seeded(500),
  );
});

it.each([
  ["y ~ a*b", { kind: "remove", column: "a" }, "y ~ b"],
  ["y ~ .", { kind: "remove", column: "a b" }, "y ~ . - `a b`"],
  ["y ~ . - a", { kind: "add", column: "a" }, "y ~ . + a"],
  ["y ~ a + b - 1", { kind: "degree", column: "a", degree: 4 }, "y ~ poly(a, 4) + b - 1"],
  ["y ~ poly(log(a), 5)", { kind: "degree", column: "a", degree: 2 }, "y ~ log(a) + log(a)^2"],
  ["y ~ .", { kind: "log", column: "a", on: true }, "y ~ . + log(a) - a"],
  ["log(y) ~ a", { kind: "log", column: "y", on: false }, "y ~ a"],
  ["y ~ a + a^2", { kind: "category", column: "a", on: true }, "y ~ C(a)"],
  ["y ~ a", { kind: "target", column: "a" }, "a ~ y"],
  ["y ~ a + b^2 + c", { kind: "features", columns: ["b", "d"] }, "y ~ b^2 + d"],
  ["y ~ a", { kind: "remove", column: "a" }, "y ~ 1"],
  ["", { kind: "target", column: "a" }, "a ~ ."],
])("edits %s by %o", (before, edit, after) => {
  expect(editFormula(before, edit)).toBe(after);
});

describe("the default model", () => {
  const count = times(40, (i) => i + 1);
  it.each([
    [{ a, y, year: times(40, (i) => 2000 + (i % 5)) }, "y ~ a + year"],
    [{ row_number: count, a, y, customerId: count.map((i) => 7 * i) }, "y ~ a"],
    [{ instant: count, a, y }, "y ~ a"],
    [{ x: count, y }, "y ~ x"],
    [{ a, rank: count, y }, "y ~ a + rank"],
    [{ ID: a, b, y }, "y ~ ID + b"],
    [{ name: count.map((i) => `item ${"abcdefgh"[i % 8]}${"stuvw"[i % 5]}`), a, y, unit: count.map(() => 1) }, "y ~ a"],
    [{ a, y, rare: count.map((i) => (i < 9 ? i : "")) }, "y ~ a"],
  ])("%#", (columns, formula) => {
    const report = fit(csv(columns));
    expect(report).toMatchObject({ formula, target: { guessed: true } });
    const unused = Object.keys(columns).length - formula.split(/[~+]/).length;
    expect(report.findings.filter(({ code }) => code === "ignored-column")).toHaveLength(unused);
  });

  it.each([
    ["", /empty/],
    ["x,y\n", /no usable rows/],
    ["a,b\nup,left\ndown,right\n", /no numeric column/],
    ["y\n1\n2\n4\n", /no other column/],
  ])("refuses %j", (text, pattern) => expect(failure(text).message).toMatch(pattern));
});

it("accounts for every row that is not used", () => {
  const text = "a,b,y\n1,1,1\n,2,2\n,,3\n0,4,4\n5,5,oops\n6,7,6\n7,6,8\n8,9,7\n9,8,9\n2,3,4\n";
  const { rows } = fit(text, { formula: "y ~ log(a) + b", exclude: [{ line: 7 }] });
  expect(rows).toMatchObject({ read: 10, used: 5, excluded: [{ line: 7, found: true }] });
  expect(rows.leftOut.map(({ cause, column, count }) => `${cause} ${column} ${count}`).sort()).toEqual([
    "excluded null 1",
    "missing a 2",
    "not-a-number y 1",
    "out-of-domain a 1",
  ]);
});
