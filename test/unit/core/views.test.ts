import * as fc from "fast-check";
import { expect, it } from "vitest";
import { histogramOf } from "../../../src/core/views/histogram";
import { InputError } from "../../../src/core/errors";
import { inlineRunner } from "../../../src/engine/inline-runner";
import { Session } from "../../../src/engine/session";
import { ask, csv, digits, inputOf, randomProblem, randomSource, seeded, times } from "./support";

const QUERIES = [
  ...["fit", "descent", "ladder", "solvers", "residuals", "tune", "data"].map((kind) => ({ kind })),
  ...["typescript", "python", "sql", "markdown", "html"].map((format) => ({ kind: "export", format, title: "table" })),
  { kind: "predict", values: [] },
  { kind: "inspect", line: 1, column: 1 },
  { kind: "inspect", line: 2, column: 1 },
  { kind: "save", data: null },
];

function faultsIn(value, path = "") {
  if (typeof value === "number") return Number.isFinite(value) ? [] : [`${path} is ${value}`];
  if (typeof value === "string")
    return /NaN|Infinity|undefined|\[object/.test(value)
      ? [`${path}: ${value.match(/.{0,60}(NaN|Infinity|undefined|\[object)/)[0]}`]
      : [];
  return Object.entries(value ?? {}).flatMap(([key, item]) => faultsIn(item, `${path}.${key}`));
}

const tables = fc.tuple(fc.nat(), fc.integer({ min: 1, max: 14 })).map(([seed, rows]) => {
  const { normal, pick } = randomSource(seed);
  const kinds = [
    normal,
    normal,
    () => pick([0, 1]),
    () => 5,
    () => 0,
    () => pick([1, 2, 3, ""]),
    () => 1e12 + pick([1, 2, 5]),
    () => 1e-30 * normal(),
  ];
  const [a, b, y] = times(3, () => times(rows, pick(kinds)));
  return csv({ a, b, g: times(rows, () => pick(["up", "down", "level"])), y: pick([y, y, y, a]) });
});

const settings = fc.record(
  {
    formula: fc.constantFrom(
      "y ~ a",
      "y ~ a*b",
      "y ~ poly(a, 4)",
      "y ~ a + g",
      "y ~ a:g - 1",
      "log(y) ~ sqrt(a)",
      "y ~ 1",
      "y ~ a - 1",
    ),
    solver: fc.constantFrom("normal", "batch", "steepest", "stochastic", "minibatch"),
    scale: fc.constantFrom("range", "max", "none"),
    scaleTarget: fc.boolean(),
    lambda: fc.constantFrom(0, 2, "auto"),
    alpha: fc.constantFrom(0.01, 50),
    singular: fc.constant("pinv"),
    errors: fc.constant("robust"),
    weights: fc.constant("b"),
    iterations: fc.constantFrom(0, 40),
  },
  { requiredKeys: ["iterations"] },
);

it("answers every question about a degenerate table with finite figures or a message", async () => {
  await fc.assert(
    fc.property(tables, settings, (text, chosen) => {
      const session = new Session(inlineRunner);
      const job = { input: inputOf(text), settings: chosen };
      for (const query of QUERIES) {
        try {
          expect(faultsIn(session.answer(job, query), query.kind)).toEqual([]);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      }
    }),
    { ...seeded(Number(process.env.RUNS ?? 150)), endOnFailure: true },
  );
});

it("gives the same answers after any changes of settings as it would afresh", async () => {
  const { columns, y } = randomProblem(1, 30, 2);
  const text = csv({ a: columns.x1, b: columns.x2.map(Math.abs), g: times(30, (i) => "pq"[i % 2]), y });
  await fc.assert(
    fc.property(fc.array(fc.tuple(settings, fc.nat(9)), { minLength: 6, maxLength: 6 }), (changes) => {
      const session = new Session(inlineRunner);
      const input = inputOf(text);
      let current = changes[0][0];
      for (const [other, key] of changes) {
        current = { ...current, ...Object.fromEntries(Object.entries(other).slice(key % 5, (key % 5) + 1)) };
        const answer = session.answer({ input, settings: current }, { kind: "fit" });
        expect(answer).toEqual(ask(text, current, { kind: "fit" }));
        if (answer.failure) continue;
        expect(session.answer({ input, settings: current }, { kind: "tune" })).toEqual(
          ask(text, current, { kind: "tune" }),
        );
      }
    }),
    seeded(25),
  );
});

it("draws a bounded sample of a large table that keeps its extreme rows", () => {
  const { normal } = randomSource(2);
  const x = times(50_000, normal).with(777, 9);
  const text = csv({ x, y: x.map((value, i) => value + normal() + (i === 31_234 ? 40 : 0)) });
  const plot = ask(text, {}, { kind: "fit" }).overview.fit;
  expect(plot.rows.length).toBeLessThan(2_100);
  expect(plot).toMatchObject({ total: 50_000, rows: expect.arrayContaining([777, 31_234]) });
  const { quantiles } = ask(text, {}, { kind: "residuals" });
  expect([quantiles.rows.at(-1), quantiles.x.at(-1)]).toEqual([31_234, expect.closeTo(4.265, 3)]);
});

it("marks the ladder of learning rates", () => {
  const { runs, alphaLimit } = ask(randomProblem(3, 100, 2).text, {}, { kind: "ladder" });
  expect(runs.map(({ alpha }) => alpha)).toEqual([0.003, 0.01, 0.03, 0.1, 0.3, 1, 3]);
  expect(runs.map(({ verdict }) => verdict).join()).toMatch(/^(too slow,)+(good,)+diverging$/);
  expect(alphaLimit).toBeGreaterThan(1);
});

it("describes J by a quadratic that matches the descent's own costs", () => {
  const { surface, trace, playback } = ask(
    randomProblem(4, 50, 1).text,
    { scale: "none", iterations: 20, lambda: 2 },
    { kind: "descent" },
  );
  const costs = trace.iterations.map((_, k) => {
    const gap = surface.path.map((values, axis) => values[k] - surface.optimum[axis]);
    return (
      trace.optimum +
      gap.reduce((sum, a, i) => sum + gap.reduce((row, b, j) => row + a * surface.hessian[i][j] * b, 0), 0) / 2
    );
  });
  expect(digits(costs, trace.cost)).toBeGreaterThan(11);
  const line = playback.fit.curve.x.map((x) => surface.path[0][5] + surface.path[1][5] * x);
  expect(digits(playback.frames[5], line)).toBeGreaterThan(9);
});

it("says what lies under the cursor", () => {
  const text = "x,y\n1,3\n2,\n3,7.5\n4,8.5\n";
  const at = (line) => ask(text, {}, { kind: "inspect", line, column: 1 });
  expect(at(1).terms[0]).toMatch(/θ for `x` = 1.8929/);
  expect(at(2).point).toMatchObject({ actual: 3, predicted: expect.closeTo(3.1786, 4) });
  expect(at(3).reason).toMatch(/`y` is missing/);
});

it("answers in a hurry with the same model, less the figures that need every row", () => {
  const session = new Session(inlineRunner);
  const job = { input: inputOf(randomProblem(5, 200_000, 1).text), settings: { lambda: 5 } };
  const [first, whole, draft] = [true, false, true].map((hurry) => session.answer(job, { kind: "fit", hurry }));
  // The folds are summarised after the first draft, and serve the later ones.
  expect([first.report.coefficients, first.report.validation]).toEqual([whole.report.coefficients, null]);
  expect(whole.report.validation.rows).toBe(whole.report.rows.used);
  expect([draft.isDraft, whole.isDraft, whole.report.mae > 0]).toEqual([true, false, true]);
  expect(draft.report).toEqual({ ...whole.report, mae: null, largestError: null, logLikelihood: null });
});

it("keeps the shape of a histogram beside an outlier", () => {
  const { normal } = randomSource(3);
  const { counts } = histogramOf([...times(150, normal), 30]);
  expect(counts.reduce((total, count) => total + count)).toBe(151);
  expect(counts.filter((count) => count > 5).length).toBeGreaterThan(4);
});
