// What is measured on the engine itself: the panel's views, the accuracy and the linter.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { range } from "../../src/core/arrays";
import type { Query } from "../../src/core/report/queries";
import type { Report } from "../../src/core/report/report";
import type { Settings } from "../../src/core/settings";
import { inlineRunner } from "../../src/engine/inline-runner";
import { Session } from "../../src/engine/session";
import { ThreadedRunner } from "../../src/engine/threaded-runner";
import { median, printTable, seconds } from "./measure.ts";
import { CLEAN, simulate, VIOLATIONS, type Scenario } from "./simulation.ts";
import { generated, withManyLevels } from "./tables.ts";

const VIEWS: Record<string, Query> = {
  "Fit, with the overview": { kind: "fit" },
  Descent: { kind: "descent" },
  "Compare Learning Rates": { kind: "ladder" },
  "Solvers side by side": { kind: "solvers" },
  Residuals: { kind: "residuals" },
  "Tune, with learning curves": { kind: "tune" },
  Predict: { kind: "predict", values: [] },
  Data: { kind: "data" },
  "Export code": { kind: "export", format: "python", title: "" },
  "Export HTML": { kind: "export", format: "html", title: "" },
};

export function benchViews(): void {
  const runner = new ThreadedRunner({ script: resolve("dist/thread.js") });
  const tables = [
    generated(300, 3, "--seed", "9"),
    generated(1e6, 7, "--seed", "9", "--mixed"),
    withManyLevels(200_000, 500),
    generated(100, 5_000, "--seed", "9"),
  ];
  const times = tables.map((path) =>
    range(0, 3).map(() => {
      const session = new Session(runner);
      const spent = Object.values(VIEWS).map((query) => {
        const start = performance.now();
        session.answer({ input: { path }, settings: {} }, query);
        return (performance.now() - start) / 1000;
      });
      session.close();
      return spent;
    }),
  );
  runner.close();
  const rows = Object.keys(VIEWS).map((name, i) => [
    name,
    ...times.map((runs) => seconds(median(runs.map((run) => run[i])))),
  ]);
  printTable(
    "Each view in the engine",
    ["View", "300 × 3", "1M × 7, mixed", "200k × 10 and 500 levels", "100 × 5,000"],
    rows,
  );
}

interface NistSet {
  csv: string;
  degree: number;
  intercept: boolean;
  coefficients: string[];
  standardDeviations: string[];
}
type PeerDigits = Record<string, Record<string, { coefficients: number }>>;

export function benchAccuracy(): void {
  const read = (name: string): string => readFileSync(`../shared/data/nist/${name}`, "utf8");
  const peers = (JSON.parse(read("peer-accuracy.json")) as { sets: PeerDigits }).sets;
  const names = ["R lm", "statsmodels", "scikit-learn"];
  const digits = (got: (number | null)[], want: string[]): string =>
    Math.min(
      15,
      ...want.map(Number).map((value, i) => -Math.log10(Math.abs((got[i] ?? NaN) - value) / (Math.abs(value) || 1))),
    ).toFixed(1);
  const rows = Object.entries(JSON.parse(read("certified.json")) as Record<string, NistSet>).map(([name, set]) => {
    const formula = `y ~ ${name === "Longley" ? "." : `poly(x, ${set.degree})`}${set.intercept ? "" : " - 1"}`;
    const { coefficients } = reportOn(read(set.csv), { formula });
    return [
      name,
      digits(
        coefficients.map(({ estimate }) => estimate),
        set.coefficients,
      ),
      digits(
        coefficients.map(({ standardError }) => standardError),
        set.standardDeviations,
      ),
      ...names.map((peer) => peers[name][peer].coefficients.toFixed(1)),
    ];
  });
  printTable("Correct digits", ["Set", "Theta", "Theta's standard errors", ...names], rows);
}

export function benchLinter(): void {
  const row = (scenario: Scenario, rows: number, files: number): string[] => {
    const counts = ({ code, severity }: Report["findings"][number]): boolean =>
      severity !== "info" && (scenario === CLEAN || scenario.codes.includes(code));
    const fired = range(0, files).filter((seed) =>
      reportOn(simulate(scenario, rows, 10_000 + seed), {}).findings.some(counts),
    );
    return [
      scenario.name,
      ...[rows, files].map((count) => count.toLocaleString("en")),
      `${((100 * fired.length) / files).toFixed(1)}%`,
    ];
  };
  function* rows(): Generator<string[]> {
    for (const [size, files] of [
      [30, 4_000],
      [200, 4_000],
      [10_000, 500],
      [1e6, 40],
    ])
      yield row(CLEAN, size, files);
    for (const scenario of VIOLATIONS) yield row(scenario, 200, 2_000);
  }
  printTable("The linter", ["Data", "Rows", "Files", "Warned"], rows());
}

function reportOn(text: string, settings: Settings): Report {
  const input = { bytes: new TextEncoder().encode(text), stamp: "" };
  const outcome = new Session(inlineRunner).answer({ input, settings }, { kind: "fit" });
  if ("failure" in outcome) throw new Error(outcome.failure.message);
  return outcome.report;
}
