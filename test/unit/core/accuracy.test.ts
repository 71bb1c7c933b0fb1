import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { describeWithSharedData, sharedData } from "../shared-data";
import { exact, exactFit, mul, power } from "./rational";
import { csv, digits, estimates, fit, randomProblem, randomSource, seeded, times, warnings } from "./support";

const standardErrors = (report) => report.coefficients.map(({ standardError }) => standardError);
const powers = (x, from, to) => times(to - from + 1, (k) => x.map((value) => power(exact(value), from + k)));

function expectExact(report, columns, y, least = 13) {
  const truth = exactFit(columns, y);
  expect(digits(estimates(report), truth.estimates)).toBeGreaterThan(least);
  expect(digits(standardErrors(report), truth.standardErrors)).toBeGreaterThan(least);
}

describe("against exact rational arithmetic", () => {
  it("fits polynomials of any degree at any offset", async () => {
    const offsets = fc.constantFrom(0, -7, 1990, 1e6);
    await fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 1, max: 9 }), offsets, (seed, degree, offset) => {
        const { uniform, normal } = randomSource(seed);
        const x = times(30, () => offset + Math.round(4096 * uniform()) / 128);
        const y = x.map((value) => Math.round(1024 * (Math.sin(value / 5) + 0.05 * normal())) / 1024);
        expectExact(fit(csv({ x, y }), { formula: `y ~ poly(x, ${degree})` }), powers(x, 0, degree), y);
      }),
      seeded(25),
    );
  });

  it("fits a high degree with no intercept, where nothing can be centred", () => {
    const { normal } = randomSource(1);
    const x = times(40, (i) => 5 + i / 8);
    const y = x.map((value) => Math.cos(value) + 0.01 * normal());
    expectExact(fit(csv({ x, y }), { formula: "y ~ poly(x, 9) - 1" }), powers(x, 1, 9), y);
  });

  it("fits nearly collinear columns", () => {
    const { normal } = randomSource(2);
    const a = times(40, () => 100 + normal());
    const b = a.map((value) => value + 1e-8 * normal());
    const y = a.map((value) => value + normal());
    expectExact(fit(csv({ a, b, y })), [...powers(a, 0, 1), b.map(exact)], y);
  });

  it("fits a product of timestamps, whatever the order of the terms", () => {
    const { normal, uniform } = randomSource(3);
    const t = times(30, () => 1.7e12 + Math.round(6e4 * uniform()));
    const z = times(30, () => 2000 + normal());
    const y = t.map((value, i) => 1e-4 * (value - 1.7e12) * (z[i] - 1999) + normal());
    const [one, time] = powers(t, 0, 1);
    const product = time.map((value, i) => mul(value, exact(z[i])));
    expectExact(fit(csv({ t, z, y }), { formula: "y ~ t:z + z + t" }), [one, product, z.map(exact), time], y);
  });

  it("refines a large table when it is ill-conditioned", () => {
    const { normal } = randomSource(4);
    const a = times(20_000, () => Math.round(1e9 * normal()));
    const b = a.map((value) => value + Math.round(2 * normal()));
    const y = a.map((value, i) => value + 3 * b[i] + Math.round(100 * normal()));
    expectExact(fit(csv({ a, b, y }), { formula: "y ~ a + b" }), [...powers(a, 0, 1), b.map(exact)], y);
  });
});

describe("units", () => {
  const { columns, y } = randomProblem(5, 60, 2);
  const plain = fit(csv({ ...columns, y }));
  const pValues = (report) => report.coefficients.map(({ pValue }) => pValue);

  it.each([
    [1e-200, 1],
    [1e200, 1],
    [1e150, 1e170],
    [1e-150, 1e-170],
  ])("change no conclusion: x × %d, y × %d", (xUnit, yUnit) => {
    const report = fit(csv({ x1: columns.x1.map((v) => v * xUnit), x2: columns.x2, y: y.map((v) => v * yUnit) }));
    expect(digits(pValues(report), pValues(plain))).toBeGreaterThan(11);
    expect(digits(estimates(report)[1], (estimates(plain)[1] * yUnit) / xUnit)).toBeGreaterThan(13);
    expect(digits(report.residualSd, plain.residualSd * yUnit)).toBeGreaterThan(13);
    expect(warnings(report)).toEqual(warnings(plain));
    expect(report.descent.status).toBe("converged");
  });

  it("keeps whole numbers apart however large their offset", () => {
    const t = times(8, (i) => 1.7e15 + i);
    expect(estimates(fit(csv({ t, y: t.map((_, i) => 2 * i + 1) })))[1]).toBe(2);
  });
});

describe("rank", () => {
  const { normal, uniform } = randomSource(6);

  it("finds a duration between two large times", () => {
    const start = times(50, () => 1.7e9 + Math.round(1e6 * uniform()) / 1000);
    const duration = times(50, () => Math.round(1e3 * uniform()) / 1000);
    const end = start.map((value, i) => (value + duration[i]).toFixed(3));
    const report = fit(csv({ start, end, duration, y: times(50, normal) }));
    expect(estimates(report).map((value) => value === null)).toEqual([false, false, false, true]);
    expect(report.findings.find(({ code }) => code === "singular-matrix").message).toMatch(
      /`duration` = −`start` \+ `end`,/,
    );
  });

  it("gives a dropped term no weight when its square is kept", () => {
    const c = times(20, (i) => i * 1.5);
    const k = c.map((value) => (value + 273.15).toFixed(2));
    const y = c.map((value) => 0.01 * value ** 2 + normal());
    const text = csv({ c, k, y });
    const [intercept, slope, dropped, square] = estimates(fit(text, { formula: "y ~ c + k + k^2" }));
    expect(dropped).toBeNull();
    expect(digits([intercept, slope, square], estimates(fit(text, { formula: "y ~ c + k^2" })))).toBeGreaterThan(9);
  });

  it("finds a dummy trap in a long table", () => {
    const group = times(300_000, () => Math.floor(3 * uniform()));
    const [a, b, c] = times(3, (level) => group.map((value) => Number(value === level)));
    expect(estimates(fit(csv({ a, b, c, y: group.map((value) => value + normal()) })))[3]).toBeNull();
  });

  it.each([3_000, 8_000, 20_000, 60_000])("finds a dummy trap in %d rows, mixed or sorted", (count) => {
    const mixed = times(count, () => Math.floor(3 * uniform() ** 2));
    for (const group of [mixed, mixed.toSorted()]) {
      const [a, b, c] = times(3, (level) => group.map((value) => 0.3 * Number(value === level)));
      expect(estimates(fit(csv({ a, b, c, y: group.map((value) => value + normal()) })))[3]).toBeNull();
    }
  });

  it("finds a dependency in a file written to 15 digits", async () => {
    await fc.assert(
      fc.property(fc.nat(), (seed) => {
        const { columns, y } = randomProblem(seed, 25, 2);
        const total = columns.x1.map((value, i) => value / 3 + columns.x2[i] / 7);
        const rounded = Object.entries({ ...columns, total }).map(([name, list]) => [
          name,
          list.map((v) => v.toPrecision(15)),
        ]);
        expect(estimates(fit(csv({ ...Object.fromEntries(rounded), y })))[3]).toBeNull();
      }),
      seeded(50),
    );
  });

  it("reports an exact fit as exact", () => {
    const report = fit("x,y\n0.1,0.3\n0.2,0.6\n0.7,2.1\n0.4,1.2\n");
    expect(report).toMatchObject({ rSquared: 1, residualSd: 0, cost: 0, fStatistic: null, logLikelihood: null });
    expect(report.coefficients[0]).toMatchObject({ estimate: 0, standardError: 0, pValue: null });
  });
});

describeWithSharedData("the NIST reference sets", () => {
  const certified = JSON.parse(readFileSync(sharedData("nist/certified.json"), "utf8"));
  it.each(Object.keys(certified))("%s has 13 correct digits", (name) => {
    const set = certified[name];
    const formula = `y ~ ${name === "Longley" ? "." : `poly(x, ${set.degree})`}${set.intercept ? "" : " - 1"}`;
    const report = fit(readFileSync(sharedData(`nist/${set.csv}`), "utf8"), { formula });
    expect(digits(estimates(report), set.coefficients.map(Number))).toBeGreaterThan(13);
    expect(digits(standardErrors(report), set.standardDeviations.map(Number))).toBeGreaterThan(13);
    expect(digits([report.rSquared, report.residualSd], [set.rSquared, set.residualSd].map(Number))).toBeGreaterThan(
      13,
    );
  });
});
