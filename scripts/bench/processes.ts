// Whole processes: Theta's CLI against the peers, and against itself.
import { statSync } from "node:fs";
import { peakMegabytes, printTable, python, race, ratio, seconds, theta, type Command } from "./measure.ts";
import { generated, rewritten, scratchFile, withManyLevels } from "./tables.ts";

const MILLION = 1_000_000;
const fit = (file: string, ...flags: string[]): Command => theta("fit", file, "--json", ...flags);
const peer = (name: string, file: string): Command => python("../shared/bench/peer.py", name, file);
const megabytes = (command: Command): string => `${Math.round(peakMegabytes(command)).toLocaleString("en")} MB`;

export function benchPeers(): void {
  const cases: [string, () => string, string, number][] = [
    ["1,000 × 5", () => generated(1_000, 5), "polars", 31],
    ["1M × 10", () => generated(MILLION, 10), "polars", 15],
    ["500k × 8, mixed", () => generated(500_000, 8, "--mixed"), "polars", 15],
    ["300k × 10, 17 digits", () => generated(300_000, 10, "--digits", "17"), "polars", 15],
    ["20k × 500", () => generated(20_000, 500), "polars", 7],
    ["20k × 500", () => generated(20_000, 500), "statsmodels", 3],
    ["10M × 10", () => generated(10 * MILLION, 10), "polars", 3],
    ["1M × 10 and 500 levels", () => withManyLevels(MILLION, 500), "polars", 1],
  ];
  function* rows(): Generator<string[]> {
    for (const [name, table, script, runs] of cases) {
      const commands = [fit(table()), peer(script, table())];
      const [own, other] = race(commands, runs);
      yield [name, script, seconds(own), seconds(other), ratio(other / own), ...commands.map(megabytes)];
    }
  }
  printTable(
    "Against the scripts",
    ["Table", "Script", "Theta", "Script", "Speed", "Theta's memory", "Script's memory"],
    rows(),
  );
}

export function benchDescent(): void {
  const file = generated(MILLION, 10);
  const cases: [string, string, string[], number][] = [
    ["1,500 batch iterations, against numpy", "batch", ["--alpha", "0.01", "--iterations", "1500"], 1],
    ["5 stochastic passes, against SGDRegressor", "stochastic", ["--iterations", "5"], 5],
  ];
  function* rows(): Generator<string[]> {
    for (const [name, solver, flags, runs] of cases) {
      const [own, other] = race(
        [fit(file, "--solver", solver, ...flags), python("scripts/bench/descent_peer.py", solver, file)],
        runs,
      );
      yield [name, seconds(own), seconds(other), ratio(other / own)];
    }
  }
  printTable("Descent on 1M × 10", ["Job", "Theta", "Script", "Speed"], rows());
}

export function benchDialects(): void {
  const plain = generated(MILLION, 10);
  const each =
    (write: (cell: string) => string, separator: string = ",") =>
    (cells: string[], row: number): string =>
      (row < 0 ? cells : cells.map(write)).join(separator);
  const day = (cell: string): string =>
    new Date(1.6e12 + 1e10 * Math.sin(Number(cell) * 1e3)).toISOString().slice(0, 10);
  const dialects: Record<string, (cells: string[], row: number) => string> = {
    Exponents: each((cell) => Number(cell).toExponential(5)),
    CRLF: (cells) => `${cells.join()}\r`,
    "Semicolons and decimal commas": each((cell) => cell.replace(".", ","), ";"),
    "Quoted numbers": each((cell) => `"${cell}"`),
    "Dates in five columns": (cells, row) => cells.map((cell, j) => (row >= 0 && j < 5 ? day(cell) : cell)).join(),
  };
  function* rows(): Generator<string[]> {
    for (const [name, rewrite] of Object.entries(dialects)) {
      const file = rewritten(plain, "dialect", rewrite);
      const [own, base] = race([fit(file), fit(plain)], 7);
      yield [name, seconds(own), ratio(own / statSync(file).size / (base / statSync(plain).size))];
    }
  }
  printTable("Dialects of 1M × 10", ["Written with", "Theta", "Time a byte, against plain"], rows());
}

export function benchFeatures(): void {
  const model = scratchFile("model.theta.json");
  const jobs: Record<string, (file: string) => Command> = {
    "Default fit": fit,
    ...Object.fromEntries(
      ["batch", "steepest", "stochastic", "minibatch"].map((solver) => [
        `\`--solver ${solver}\``,
        (file: string) => fit(file, "--solver", solver),
      ]),
    ),
    "`--lambda auto`": (file) => fit(file, "--lambda", "auto"),
    "`--errors robust`": (file) => fit(file, "--errors", "robust"),
    "`--save`": (file) => fit(file, "--save", model, "--force"),
    "`theta predict`": (file) => theta("predict", model, file),
  };
  const tables = [
    generated(300, 3, "--seed", "9"),
    generated(MILLION, 7, "--seed", "9", "--mixed"),
    generated(100, 5_000, "--seed", "9"),
  ];
  // Column by column, since each table predicts with the model that it has just saved.
  const times = tables.map((file) => Object.values(jobs).map((job) => seconds(race([job(file)], 3)[0])));
  const rows = Object.keys(jobs).map((name, i) => [name, ...times.map((column) => column[i])]);
  printTable("Each job in the CLI", ["Job", "300 × 3", "1M × 7, mixed", "100 × 5,000"], rows);
}

export function benchLarge(): void {
  const cases: [string, () => Command][] = [
    ["2,000 × 12,000, `--lambda 1`", () => fit(generated(2_000, 12_000), "--lambda", "1")],
    ["6,000 × 4,999, the normal equation", () => fit(generated(6_000, 4_999))],
    ["6,000 × 5,001, descent over the rows, 100 iterations", () => fit(generated(6_000, 5_001), "--iterations", "100")],
  ];
  function* rows(): Generator<string[]> {
    for (const [name, command] of cases) yield [name, seconds(race([command()], 1)[0]), megabytes(command())];
  }
  printTable("Large models", ["Table", "Theta", "Memory"], rows());
}
