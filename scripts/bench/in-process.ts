// What is measured on the engine itself: the accuracy and the linter.
import { readFileSync } from "node:fs";
import { range } from "../../src/core/arrays";
import type { Report } from "../../src/core/report/report";
import type { Settings } from "../../src/core/settings";
import { inlineRunner } from "../../src/engine/inline-runner";
import { Session } from "../../src/engine/session";
import { printTable } from "./measure.ts";
import { CLEAN, simulate, VIOLATIONS, type Scenario } from "./simulation.ts";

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
