// Runs `scripts/TASK.ts`, after installing the dependencies if need be.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

type Packages = Record<string, { version: string; optional?: boolean }>;

const packagesOf = (lockFile: string): Packages => JSON.parse(readFileSync(lockFile, "utf8")).packages;

/** npm records what it has installed in a lock file of its own. */
function isInstalled(): boolean {
  if (!existsSync("node_modules/.package-lock.json")) return false;
  const installed = packagesOf("node_modules/.package-lock.json");
  const wanted = Object.entries(packagesOf("package-lock.json"));
  return wanted.every(([path, { version, optional }]) => !path || optional || installed[path]?.version === version);
}

if (!isInstalled()) {
  execSync("npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund", { stdio: "inherit" });
}
// Taken out, so that the task sees only its own arguments.
const [task] = process.argv.splice(2, 1);
await import(`./${task}.ts`);
