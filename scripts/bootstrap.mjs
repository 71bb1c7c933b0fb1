// Runs `scripts/TASK.ts`, after installing the dependencies if need be. Plain JavaScript, as a fresh clone has no tsx.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const [task, ...options] = process.argv.slice(2);

if (!isInstalled())
  run("npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund", [], { shell: true });
run(process.execPath, ["node_modules/tsx/dist/cli.mjs", `scripts/${task}.ts`, ...options]);

/** npm records what it has installed in a lock file of its own. */
function isInstalled() {
  if (!existsSync("node_modules/.package-lock.json")) return false;
  const packagesOf = (lockFile) => JSON.parse(readFileSync(lockFile, "utf8")).packages;
  const installed = packagesOf("node_modules/.package-lock.json");
  const wanted = Object.entries(packagesOf("package-lock.json"));
  return wanted.every(([path, { version, optional }]) => !path || optional || installed[path]?.version === version);
}

function run(command, args, spawnOptions) {
  const { status } = spawnSync(command, args, { stdio: "inherit", ...spawnOptions });
  if (status !== 0) process.exit(status ?? 1);
}
