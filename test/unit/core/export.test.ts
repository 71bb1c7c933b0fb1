import { execFileSync, spawnSync } from "node:child_process";
import sqlite3InitModule from "@sqlite.org/sqlite-wasm";
import { parse } from "csv-parse/sync";
import { transformSync } from "esbuild";
import { describe, expect, it } from "vitest";
import { ask, csv, digits, randomProblem, randomSource, times } from "./support";

const { normal, uniform } = randomSource(1);
const x = times(60, () => -9 + 6 * uniform());
const AWKWARD = `it's "x"\nprint(1) \\ */ -- \${y}`;
const LEVELS = [`O'Neil`, 'say "hi"', "two\nlines", "北京\\"];
const wide = randomProblem(2, 30, 1100);
const count = times(60, (i) => 1 + (i % 7));

const CASES = [
  ["a degree-10 polynomial", { x, y: x.map((value) => 3 + Math.sin(value) + 0.01 * normal()) }, "y ~ poly(x, 10)"],
  [
    "awkward names and levels",
    { [AWKWARD]: x, "g'\"": times(60, (i) => LEVELS[i % 4]), y: x.map((v) => 50 + v + normal()) },
    "y ~ . * .",
  ],
  [
    "transforms, whole numbers and a logged target",
    { x, n: count, m: times(60, (i) => 2 + (i % 5)), y: x.map((value) => Math.exp(3 + value / 5 + 0.1 * normal())) },
    "log(y + 1) ~ exp(x) + I(n / m) + log2(n) + log10(m):abs(x) + sqrt(n) + C(m) + sin(x)",
  ],
  [
    "a root as the target and no intercept",
    { n: count, y: count.map((value) => (value + 3 + 0.1 * normal()) ** 2) },
    "sqrt(y) ~ n + n^2 - 1",
  ],
  ["ridge on 1,100 features", { ...wide.columns, y: wide.y }, "y ~ ."],
];

const sqlite = await sqlite3InitModule();
const hasPython = spawnSync("python3", ["--version"]).status === 0;

const RUNNERS = {
  typescript(code, rows) {
    const module = { exports: {} };
    // eslint-disable-next-line no-new-func
    new Function("module", transformSync(code, { loader: "ts", format: "cjs" }).code)(module);
    return rows.map((row) => module.exports.predict(row));
  },
  python(code, rows) {
    const driver = `import json, sys\njob = json.loads(sys.stdin.buffer.read())\nexec(job["code"])\nprint([predict(row) for row in job["rows"]])`;
    return JSON.parse(
      execFileSync("python3", ["-c", driver], { input: JSON.stringify({ code, rows }), stdio: "pipe" }),
    );
  },
  sql(code, rows) {
    const database = new sqlite.oo1.DB();
    const names = Object.keys(rows[0]);
    database.exec(`CREATE TABLE my_table (${names.map((name) => `"${name.replaceAll('"', '""')}"`)})`);
    for (const row of rows)
      database.exec({ sql: `INSERT INTO my_table VALUES (${names.map(() => "?")})`, bind: Object.values(row) });
    return database.selectArrays(code).map((row) => row.at(-1));
  },
};

const rowsOf = (columns) =>
  columns.y.map((_, i) => Object.fromEntries(Object.entries(columns).map(([name, list]) => [name, list[i]])));
const exported = (columns, formula, format) =>
  ask(csv(columns), { formula }, { kind: "export", format, title: "<b>t</b>" });

describe.each(Object.keys(RUNNERS))("the %s export", (format) => {
  const cannotRun = format === "python" && !hasPython && process.env.CI !== "true";

  it.for(CASES)("predicts as Theta does with %s", ([, columns, formula], { skip }) => {
    skip(cannotRun, "there is no python3 on the PATH");
    const own = parse(
      Buffer.from(ask(csv(columns), { formula }, { kind: "predictTable" }, { other: csv(columns) }).csv),
      { columns: true },
    );
    const predictions = RUNNERS[format](exported(columns, formula, format), rowsOf(columns));
    expect(
      digits(
        predictions,
        own.map(({ prediction }) => Number(prediction)),
      ),
    ).toBeGreaterThan(9);
  });

  it("does not take an unknown level for the baseline", ({ skip }) => {
    skip(cannotRun, "there is no python3 on the PATH");
    const run = () =>
      RUNNERS[format](exported({ g: ["up", "down", "up", "down"], y: [1, 2, 3, 5] }, "y ~ g", format), [{ g: "left" }]);
    if (format === "sql") expect(run()).toEqual([null]);
    else expect(run).toThrow(/never seen/);
  });
});

describe("markup in a name stays text", () => {
  const columns = {
    "<img src=x onerror=alert(1)>|[a](b)": x,
    g: times(60, (i) => ["</svg><script>", "b"][i % 2]),
    y: x.map((v) => v + normal()),
  };

  it("in the HTML report, which is self-contained", () => {
    const html = exported(columns, "y ~ .", "html");
    expect(html).not.toMatch(/<(img|script|link|b>t)|https?:/);
    expect(html).toContain("&#60;img src=x");
    expect(html.match(/<svg /g)).toHaveLength(4);
  });

  it("in Markdown", () => {
    const rows = exported(columns, "y ~ .", "markdown")
      .split("\n")
      .filter((line) => line.startsWith("|"));
    expect(new Set(rows.map((row) => row.split(/(?<!\\)\|/).length))).toEqual(new Set([8]));
    expect(rows.join()).not.toMatch(/(?<!\\)[<[]/);
  });
});

it("draws a cost that falls by powers of ten on a log axis", () => {
  const x = [1, 2, 3, 4, 5, 6];
  const html = exported({ x, y: x.map((value) => 1000 * value + (value % 2)) }, "y ~ x", "html");
  expect(html).toContain("J(θ), log scale");
  expect(html).not.toMatch(/NaN|Infinity/);
});
