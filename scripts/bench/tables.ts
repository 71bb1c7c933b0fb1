import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runNode } from "../programs.ts";

const folder = mkdtempSync(join(tmpdir(), "theta-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const scratchFile = (name: string): string => join(folder, name);

/** A table from the shared generator. */
export function generated(rows: number, features: number, ...flags: string[]): string {
  const path = scratchFile(`${[rows, features, ...flags].join("_")}.csv`);
  if (!existsSync(path)) runNode("../shared/bench/generate.mjs", path, String(rows), String(features), ...flags);
  return path;
}

/** A table with each row's cells rewritten. The header is row −1. */
export function rewritten(source: string, name: string, rewrite: (cells: string[], row: number) => string): string {
  const lines = readFileSync(source, "utf8").trimEnd().split("\n");
  const path = scratchFile(`${name}.csv`);
  writeFileSync(path, `${lines.map((line, i) => rewrite(line.split(","), i - 1)).join("\n")}\n`);
  return path;
}

export function withManyLevels(rows: number, levels: number): string {
  return rewritten(generated(rows, 10), `levels_${rows}`, (cells, row) =>
    [row < 0 ? "shop" : `shop ${Math.floor(Math.abs(Math.sin(row)) * 1e9) % levels}`, ...cells].join(),
  );
}
