import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

export type Command = string[];

const PEERS = resolve(".cache/peers");
const PACKAGES = ["python", "numpy", "polars", "pandas", "statsmodels", "scikit-learn"];
/** These slow numpy, or Node's start, where they are set. */
const UNSET = { OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined, NODE_EXTRA_CA_CERTS: undefined };
const env = { ...process.env, ...UNSET };

export const theta = (...args: string[]): Command => [process.execPath, "dist/cli.js", ...args];

/** The peers' Python: `PEER_PYTHON`, or one that micromamba installs. */
export function python(...args: string[]): Command {
  const program = process.env.PEER_PYTHON ?? join(PEERS, "bin/python");
  if (!existsSync(program))
    execFileSync("micromamba", ["create", "-y", "-q", "-p", PEERS, "-c", "conda-forge", ...PACKAGES]);
  return [program, ...args];
}

/** Each command's median seconds as a whole process, over runs that take turns. A first round warms the file cache. */
export function race(commands: Command[], runs: number): number[] {
  const rounds = Array.from({ length: runs + 1 }, () => commands.map(secondsOf)).slice(1);
  return commands.map((_, i) => median(rounds.map((round) => round[i])));
}

export function peakMegabytes(command: Command): number {
  const probe =
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL); " +
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)";
  const [program, ...args] = python("-S", "-c", probe, ...command);
  return (Number(execFileSync(program, args, { env })) * 1024) / 1e6;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Prints each row as soon as it has been measured. */
export function printTable(title: string, heading: string[], rows: Iterable<string[]>): void {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  console.log(`\n### ${title}\n\n${line(heading)}\n${line(heading.map((_, i) => (i === 0 ? "---" : "--:")))}`);
  for (const row of rows) console.log(line(row));
}

export const seconds = (value: number): string => `${value.toPrecision(value < 0.1 ? 2 : 3)} s`;
export const ratio = (value: number): string => `${value.toFixed(value < 10 ? 2 : 0)}×`;

function secondsOf([program, ...args]: Command): number {
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, { env, stdio: ["ignore", "ignore", "pipe"] });
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr.toString()}`);
  return (performance.now() - start) / 1000;
}
