import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { dealFolds } from "../../../src/core/assess/splits";
import { describeWithSharedData, sharedData } from "../shared-data";
import { ask, csv, digits, fit, randomProblem, randomSource, seeded, times } from "./support";

const pick = (columns, keep) =>
  Object.fromEntries(Object.entries(columns).map(([name, list]) => [name, list.filter((_, i) => keep(i))]));

/** Refits without each fold, and predicts its rows from the text. */
function naiveCrossValidation(columns, settings) {
  const foldOf = dealFolds(columns.y.length, settings.folds, settings.seed ?? 1);
  const errors = times(settings.folds, (fold) => {
    const [training, heldOut] = [(i) => foldOf[i] !== fold, (i) => foldOf[i] === fold].map((keep) =>
      pick(columns, keep),
    );
    const answer = ask(csv(training), settings, { kind: "predictTable" }, { other: csv(heldOut) });
    const cells = new TextDecoder()
      .decode(answer.csv)
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split(",").at(-3));
    return cells.flatMap((cell, i) => (cell === "" ? [] : Number(cell) - heldOut.y[i]));
  }).flat();
  return { rows: errors.length, cost: errors.reduce((sum, error) => sum + error ** 2, 0) / (2 * errors.length) };
}

describe("cross-validation equals a naive refit of each fold", () => {
  it("for any shape, scaling and λ", async () => {
    const settings = fc.record({
      folds: fc.integer({ min: 3, max: 6 }),
      seed: fc.nat(),
      lambda: fc.constantFrom(0, 0.3, 30),
      scale: fc.constantFrom("standard", "range", "max", "none"),
      singular: fc.constantFrom("drop", "pinv"),
      formula: fc.constantFrom("y ~ .", "y ~ . + x1^2", "y ~ . - 1"),
    });
    await fc.assert(
      fc.property(fc.nat(), fc.constantFrom([60, 3], [14, 20]), settings, (seed, shape, chosen) => {
        const { columns, y, text } = randomProblem(seed, ...shape);
        expect(
          digits(fit(text, chosen).validation.cost, naiveCrossValidation({ ...columns, y }, chosen).cost),
        ).toBeGreaterThan(8);
      }),
      seeded(40),
    );
  });

  it("with levels that a fold has never seen", () => {
    const { columns, y } = randomProblem(1, 40, 1);
    const table = {
      ...columns,
      g: times(40, (i) => (i === 3 ? "alone" : i === 9 ? "rare" : ["north", "south"][i % 2])),
      y,
    };
    const settings = { folds: 5, formula: "y ~ x1 + g" };
    const { validation } = fit(csv(table), settings);
    const naive = naiveCrossValidation(table, settings);
    expect(validation).toMatchObject({ unseen: 2, rows: naive.rows });
    expect(digits(validation.cost, naive.cost)).toBeGreaterThan(10);
  });

  it("and leave-one-out is a fold for each row", () => {
    const report = fit(randomProblem(2, 25, 3).text, { folds: 25 });
    expect(digits(report.leaveOneOutRmse, report.validation.rmse)).toBeGreaterThan(12);
  });
});

describe("tuning", () => {
  const { normal, uniform } = randomSource(3);
  const cubic = (rows) => {
    const x = times(rows, () => 4 * uniform() - 2);
    return csv({ x, y: x.map((value) => value ** 3 + value ** 2 - 2 * value + 0.4 * normal()) });
  };
  const [long, short] = [cubic(400), cubic(15)];

  it("scores each degree as that model would be scored", () => {
    const { degree } = ask(long, {}, { kind: "tune" });
    const alone = degree.x.map((power) => fit(long, { formula: `y ~ poly(x, ${power})`, folds: 10 }).validation.rmse);
    expect(digits(degree.validation, alone)).toBeGreaterThan(9);
    expect(degree.best).toBe(3);
  });

  it.each([
    [long, "y ~ x", 0, "high bias"],
    [long, "y ~ poly(x, 3)", 3000, "high bias"],
    [long, "y ~ poly(x, 3)", 0, "fine"],
    [short, "y ~ poly(x, 10)", 0, "high variance"],
  ])("diagnoses case %#", (text, formula, lambda, kind) => {
    expect(ask(text, { formula, lambda }, { kind: "tune" }).diagnosis.kind).toBe(kind);
  });

  it("draws a learning curve from the first rows of a small training file", () => {
    const settings = { validation: "long.csv", lambda: 1, formula: "y ~ x" };
    const { learning } = ask(short, settings, { kind: "tune" }, { validation: long });
    const sizes = learning.x.filter((rows) => rows > 1);
    const refits = sizes.map((rows) =>
      fit(
        short
          .split("\n")
          .slice(0, rows + 1)
          .join("\n"),
        settings,
        { validation: long },
      ),
    );
    expect(
      digits(
        learning.validation.slice(-sizes.length),
        refits.map(({ validation }) => validation.rmse),
      ),
    ).toBeGreaterThan(10);
    expect(
      digits(
        learning.training.slice(-sizes.length),
        refits.map(({ rmse }) => rmse),
      ),
    ).toBeGreaterThan(10);
  });

  it("names a column that the validation file lacks", () => {
    const { failure } = ask(long, { validation: "other.csv" }, { kind: "fit" }, { validation: "z,y\n1,2\n3,4\n" });
    expect(failure.message).toMatch(/validation file.*`x`/);
  });
});

describeWithSharedData("a wide table", () => {
  it("gets a cross-validated ridge with nothing set but the target", () => {
    const report = fit(readFileSync(sharedData("real/gasoline-nir-wide.csv"), "utf8"), { formula: "octane ~ ." });
    expect(report.lambda).toBeGreaterThan(0);
    expect(report.validation.rmse).toBeLessThan(0.3);
  });
});
