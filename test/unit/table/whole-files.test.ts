import { expect, it } from "vitest";
import { estimates, failure, fit, times, warnings } from "../core/support";

const POINTS = times(400, (i) => [(1.5 + i / 8).toFixed(3), (4 + i / 4 + Math.sin(i * i)).toFixed(2)]);
const body = (write) => `${POINTS.map(([x, y], i) => write(x, y, i)).join("\n")}\n`;
const plain = body((x, y) => `${x},${y}`);
const clean = estimates(fit(`x,y\n${plain}`));

it.each([
  ["powers of ten", `x,y\n${body((x, y) => `${x.replace(".", "")}×10⁻³,${y.replace(".", "")} x 10^-2`)}`, []],
  ["columns lined up with tabs", `x\t\ty\n${body((x, y, i) => `${x}\t${i % 2 ? "\t" : ""}${y}`)}`, []],
  ["pandas' numbered columns", `,0,1\n${body((x, y, i) => `${i},${x},${y}`)}`, []],
  ["a long preamble", `${times(150, (i) => `setting ${"abc"[i % 3]},on`).join("\n")}\n\nx,y\n${plain}`, []],
  ["a note with a number in it", `x,y\n${plain}\nSource: the lab, 2024\n* provisional\n`, []],
  ["a second table", `x,y\n${plain}\na,b\n100,1\n200,7\n300,2\n`, ["skipped-lines"]],
])("fits a file with %s as its clean twin", (_, text, expected) => {
  const report = fit(text);
  expect([estimates(report), warnings(report)]).toEqual([clean, expected]);
});

it("says so when each line is one cell", () => {
  expect(failure(`"x,y"\n${body((x, y) => `"${x},${y}"`)}`).message).toMatch(/one cell.*quotes round whole lines/);
});

it("reports a stand-in once, and blanks it only where it is one", () => {
  const text = `a,b,real,y\n${body((x, y, i) => [i % 50 ? x : -999, i % 40 ? y : -999, i === 7 ? -999 : 1e3 * Math.cos(i) - 500, Math.cos(i * i)].join())}`;
  const { findings } = fit(text);
  expect(findings.filter(({ code }) => code === "sentinel-value")).toMatchObject([
    { message: expect.stringMatching(/`a`.*also in `b`/) },
  ]);
  const { rows } = fit(text, findings[0].fixes[0].change);
  expect(rows.leftOut.map(({ column }) => column)).toEqual(["a", "b"]);
});

it("gives columns that are missing together one finding, and a fix to one that costs rows alone", () => {
  const text = `a,b,c,y\n${body((x, y, i) => (i === 3 ? ",,1,2" : [x, Math.cos(i), i % 100 ? Math.sin(i) : "NA", y].join()))}`;
  const findings = fit(text).findings.filter(({ code }) => code === "missing-values");
  expect(findings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^`c` has 4 .*`NA`.*bring back 4 rows/),
    expect.stringMatching(/^`a` and `b` have 2 /),
  ]);
  expect(fit(text, findings[0].fixes[0].change).rows.used).toBe(399);
});
