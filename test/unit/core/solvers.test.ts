import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { Matrix, pseudoInverse, solve } from "ml-matrix";
import { describe, expect, it } from "vitest";
import { Fit } from "../../../src/core/pipeline/fit";
import { descend } from "../../../src/core/solve/descent";
import { momentsOfRows } from "../../../src/core/solve/moments";
import { withObjective } from "../../../src/core/solve/objective";
import { chooseRoute } from "../../../src/core/solve/route";
import { Analyser } from "../../../src/engine/analyser";
import { inlineRunner } from "../../../src/engine/inline-runner";
import { describeWithSharedData, sharedData } from "../shared-data";
import {
  ask,
  csv,
  digits,
  estimates,
  fit,
  inputOf,
  randomProblem,
  randomSource,
  seeded,
  times,
  vectorDigits,
} from "./support";

const scaled = (report) => report.coefficients.map((coefficient) => coefficient.scaled);
const fitOf = (text, settings) => new Fit(new Analyser(inlineRunner).model({ input: inputOf(text), settings }));
const problems = fc
  .tuple(fc.nat(), fc.integer({ min: 30, max: 300 }), fc.integer({ min: 1, max: 5 }))
  .map((sizes) => randomProblem(...sizes));
const options = fc.record({
  scale: fc.constantFrom("standard", "range", "max"),
  scaleTarget: fc.boolean(),
  lambda: fc.constantFrom(0, 0.5, 20),
  formula: fc.constantFrom("y ~ .", "y ~ . - 1"),
});

describe("at convergence", () => {
  it.each(["batch", "steepest"])("%s descent agrees with the exact solution", async (solver) => {
    await fc.assert(
      fc.property(problems, options, ({ text }, settings) => {
        const [exact, descent] = [fit(text, settings), fit(text, { ...settings, solver })];
        expect(descent.descent.status).toBe("converged");
        expect(vectorDigits(scaled(descent), scaled(exact))).toBeGreaterThan(6);
        expect(vectorDigits(estimates(descent), estimates(exact))).toBeGreaterThan(5);
        expect(digits([descent.cost, descent.rSquared], [exact.cost, exact.rSquared])).toBeGreaterThan(6);
      }),
      seeded(40),
    );
  });

  it.each(["stochastic", "minibatch"])("%s descent settles by it", async (solver) => {
    await fc.assert(
      fc.property(problems, fc.constantFrom(0, 5), ({ text }, lambda) => {
        const [exact, descent] = [fit(text, { lambda }), fit(text, { lambda, solver })];
        expect(vectorDigits(scaled(descent), scaled(exact))).toBeGreaterThan(2.5);
      }),
      seeded(15),
    );
  });

  it("settles on a long table that is sorted", () => {
    const { normal } = randomSource(1);
    const x = times(100_000, (i) => i / 1e4);
    const text = csv({ x, y: x.map((value) => value ** 2 + normal()) });
    expect(digits(fit(text, { solver: "stochastic", iterations: 5 }).cost, fit(text).cost)).toBeGreaterThan(3);
  });

  it("does not let a large intercept hide the slopes", () => {
    const { columns, y } = randomProblem(2, 50, 3);
    const text = csv({ ...columns, y: y.map((value) => value + 1e9) });
    expect(digits(estimates(fit(text, { solver: "batch" })), estimates(fit(text)))).toBeGreaterThan(5);
  });
});

describe("descent", () => {
  it("on the summary equals the course's loop over the rows", async () => {
    await fc.assert(
      fc.property(problems, fc.constantFrom(0, 3), ({ x, y, text }, lambda) => {
        const report = fit(text, { solver: "batch", scale: "none", iterations: 25, lambda });
        const { alpha } = report.descent;
        const rows = x.map((row) => [1, ...row]);
        let theta = rows[0].map(() => 0);
        for (let step = 0; step < 25; step++) {
          const errors = rows.map((row, i) => row.reduce((sum, value, j) => sum + value * theta[j], -y[i]));
          theta = theta.map((value, j) => {
            const shrink = j === 0 ? 1 : 1 - (alpha * lambda) / y.length;
            return value * shrink - (alpha / y.length) * rows.reduce((sum, row, i) => sum + errors[i] * row[j], 0);
          });
        }
        expect(vectorDigits(estimates(report), theta)).toBeGreaterThan(11);
      }),
      seeded(30),
    );
  });

  it("with no summary equals descent with one", async () => {
    await fc.assert(
      fc.property(problems, options, ({ text }, settings) => {
        const own = fitOf(text, { ...settings, formula: `${settings.formula} + x1^2` });
        const { problem, model } = own;
        const plan = own.plan("batch", { iterations: 20 });
        const run = (matrix) =>
          withObjective(inlineRunner, { ...problem, matrix }, (objective) => descend(objective, plan));
        expect(vectorDigits(run(null).last.theta, [...run(problem.matrix).last.theta])).toBeGreaterThan(11);
        const moments = momentsOfRows(inlineRunner, model.design, model.rows);
        for (const key of ["means", "sds", "centredMeans"])
          expect(vectorDigits(moments[key], [...model.moments[key]])).toBeGreaterThan(12);
      }),
      seeded(20),
    );
  });

  it("knows when it has converged without knowing the optimum", () => {
    const own = fitOf(randomProblem(3, 100, 4).text, {});
    const plan = { ...own.plan("batch", {}), optimum: null };
    const run = withObjective(inlineRunner, { ...own.problem, matrix: null }, (objective) => descend(objective, plan));
    expect(run.status).toBe("converged");
    expect(vectorDigits(run.last.theta, [...own.optimum.theta])).toBeGreaterThan(6);
  });

  it("has a gradient that matches finite differences", async () => {
    await fc.assert(
      fc.property(problems, options, fc.nat(), ({ text }, settings, seed) => {
        withObjective(inlineRunner, fitOf(text, settings).problem, (objective) => {
          const theta = Float64Array.from(times(objective.size, randomSource(seed).normal));
          const gradient = new Float64Array(objective.size);
          const costAt = (j, step) => objective.evaluate(theta.with(j, theta[j] + step), gradient);
          const differences = times(objective.size, (j) => (costAt(j, 1e-4) - costAt(j, -1e-4)) / 2e-4);
          objective.evaluate(theta, gradient);
          expect(vectorDigits(gradient, differences)).toBeGreaterThan(8);
        });
      }),
      seeded(30),
    );
  });

  const { text } = randomProblem(4, 80, 2);

  it("repeats with a seed, and wanders with a fixed α", () => {
    const settings = { solver: "stochastic", alpha: 0.05, iterations: 60 };
    expect(estimates(fit(text, settings))).toEqual(estimates(fit(text, settings)));
    expect(estimates(fit(text, { ...settings, seed: 2 }))).not.toEqual(estimates(fit(text, settings)));
    const { cost } = ask(text, settings, { kind: "fit" }).overview.trace;
    expect(cost.filter((value, i) => value > cost[i - 1]).length).toBeGreaterThan(15);
  });

  it.each(["batch", "stochastic", "minibatch"])("reports a diverging %s descent with no NaN", (solver) => {
    for (const alpha of [3, 1e6, 1e300]) {
      const { report, overview } = ask(text, { solver, alpha }, { kind: "fit" });
      expect(report.descent.status).toBe("diverged");
      expect(estimates(report)).toEqual([null, null, null]);
      expect(overview.trace.cost.every(Number.isFinite)).toBe(true);
      expect(report.findings[0].message).not.toMatch(/NaN|Infinity|–/);
    }
  });

  it("says about how many more iterations it needs", () => {
    const settings = { solver: "batch", alpha: 0.01, iterations: 300 };
    const { message } = fit(text, settings).findings.find(({ code }) => code === "not-converged");
    const more = Number(message.match(/about ([\d,]+) more/)[1].replaceAll(",", ""));
    expect(fit(text, { ...settings, iterations: 300 + Math.round(0.7 * more) }).descent.status).toBe("stopped");
    expect(fit(text, { ...settings, iterations: 300 + Math.round(1.3 * more) }).descent.status).toBe("converged");
  });
});

describe("with any number of rows and terms", () => {
  const shapes = fc
    .tuple(fc.nat(), fc.integer({ min: 3, max: 20 }), fc.integer({ min: 1, max: 25 }))
    .map((sizes) => randomProblem(...sizes));

  it("ridge solves the regularised normal equation", async () => {
    await fc.assert(
      fc.property(shapes, fc.constantFrom(0.1, 10), ({ x, y, text }, lambda) => {
        const design = new Matrix(x.map((row) => [1, ...row]));
        const penalty = Matrix.eye(design.columns).mul(lambda).set(0, 0, 0);
        const expected = solve(
          design.transpose().mmul(design).add(penalty),
          design.transpose().mmul(Matrix.columnVector(y)),
        );
        expect(vectorDigits(estimates(fit(text, { lambda, scale: "none" })), expected.to1DArray())).toBeGreaterThan(8);
      }),
      seeded(60),
    );
  });

  it("the pseudo-inverse gives the shortest θ", async () => {
    await fc.assert(
      fc.property(shapes, ({ x, y, columns }) => {
        const twice = columns.x1.map((value) => 2 * value);
        const design = new Matrix(x.map((row, i) => [1, ...row, twice[i]]));
        const report = fit(csv({ ...columns, twice, y }), { lambda: 0, singular: "pinv" });
        expect(
          vectorDigits(estimates(report), pseudoInverse(design, 1e-13).mmul(Matrix.columnVector(y)).to1DArray()),
        ).toBeGreaterThan(8);
        expect(report.coefficients[1].standardError).toBeNull();
      }),
      seeded(60),
    );
  });

  it("auto says which solver it chose", () => {
    expect(chooseRoute(1e6, 500, {})).toMatchObject({ solver: "normal", lambda: 0 });
    expect(chooseRoute(2_000, 12_000, {})).toMatchObject({
      solver: "normal",
      lambda: "auto",
      reason: expect.stringMatching(/row space/),
    });
    expect(chooseRoute(20_000, 12_000, {})).toMatchObject({ solver: "batch", summarised: false });
    expect(() => chooseRoute(20_000, 12_000, { solver: "normal" })).toThrow(/limit/);
  });
});

describeWithSharedData("the course's figures", () => {
  const read = (name) => readFileSync(sharedData(`course/${name}`), "utf8");
  const expected = JSON.parse(read("expected.json"));

  it("exercise 1", () => {
    const settings = { solver: "batch", scale: "none", alpha: 0.01 };
    const costAt = (start) => fit(read("ex1data1.txt"), { ...settings, start, iterations: 0 }).cost;
    const { initialCost, costAtThetaMinus1And2, gradientDescent } = expected.ex1data1;
    expect(digits([costAt([0, 0]), costAt([-1, 2])], [initialCost, costAtThetaMinus1And2])).toBeGreaterThan(13);
    for (const { iterations, theta } of gradientDescent) {
      expect(digits(estimates(fit(read("ex1data1.txt"), { ...settings, iterations })), theta)).toBeGreaterThan(12);
    }
    const values = Object.entries({ x1: "1650", x2: "3" }).map(([name, value]) => ({ name, value }));
    expect(ask(read("ex1data2.txt"), {}, { kind: "predict", values }).prediction.toFixed(2)).toBe("293081.46");
  });

  it("exercise 5", () => {
    const curve = expected.ex5.validationCurve;
    const settings = {
      formula: "y ~ poly(x, 8)",
      lambda: curve.map(({ lambda }) => lambda),
      validation: "validation.csv",
    };
    const tune = ask(read("ex5-train.csv"), settings, { kind: "tune" }, { validation: read("ex5-validation.csv") });
    const costs = (errors) => errors.map((error) => error ** 2 / 2);
    expect(
      digits(
        costs(tune.lambda.training),
        curve.map(({ train }) => train),
      ),
    ).toBeGreaterThan(8);
    expect(
      digits(
        costs(tune.lambda.validation),
        curve.map(({ validation }) => validation),
      ),
    ).toBeGreaterThan(8);
    expect(tune.lambda.best).toBe(3);
  });

  it("steepest descent's path", () => {
    const settings = { solver: "steepest", scale: "none", start: [6, 1], iterations: 9 };
    const { path } = ask(read("steepest-descent.csv"), settings, { kind: "descent" }).surface;
    expect(
      digits(
        path[0].flatMap((first, k) => [first, path[1][k]]),
        expected.steepestDescent.path.flat(),
      ),
    ).toBeGreaterThan(8);
  });
});
