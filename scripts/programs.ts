// Finding and running other programs.
import { spawnSync, type SpawnSyncOptions } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** This machine lacks something that a suite needs. The message is the reason for skipping it. */
export class Unavailable extends Error {}

/** Runs a program to its end, on this terminal. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}): void {
  // Windows runs a batch file only through a shell, which splits at spaces.
  const shell = program.endsWith(".cmd");
  const [command, ...words] = [program, ...args].map((word) => (shell ? `"${word}"` : word));
  const { status, error } = spawnSync(command, words, { stdio: "inherit", shell, ...options });
  if (error) throw error;
  if (status !== 0) throw new Error(`${[program, ...args].join(" ")} failed.`);
}

export function runNode(script: string, ...args: string[]): void {
  run(process.execPath, [script, ...args]);
}

export function build(): void {
  runNode("scripts/build.ts");
}

/** The path of the first of these programs that is on PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const endings = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  const files = names.flatMap((name) => endings.map((ending) => name + ending));
  return files.flatMap((file) => folders.map((folder) => join(folder, file))).find((path) => existsSync(path));
}
