// Builds, then runs every suite. Name some (`npm test -- unit api`) to run only those.
import { runApiSuite } from "./editor/api-suite.ts";
import { browserPath } from "./editor/browser.ts";
import { codeServerCommand } from "./editor/code-server.ts";
import { build, runNode, Unavailable } from "./programs.ts";

const vitest = (...args: string[]): void => runNode("node_modules/vitest/vitest.mjs", "run", ...args);

const suites: Record<string, () => void | Promise<void>> = {
  lint() {
    runNode("node_modules/eslint/bin/eslint.js", ".");
    runNode("node_modules/prettier/bin/prettier.cjs", "--check", ".");
  },
  types: () => runNode("node_modules/@typescript/native/bin/tsc", "--noEmit"),
  unit: () => vitest(),
  api: runApiSuite,
  journeys() {
    codeServerCommand();
    browserPath();
    vitest("--config", "test/journeys/vitest.config.mts");
  },
  install: () => vitest("--config", "test/install/vitest.config.mts"),
};

async function runSuites(names: string[]): Promise<void> {
  const unknown = names.find((name) => !(name in suites));
  if (unknown) throw new Error(`There is no suite ${unknown}. The suites are ${Object.keys(suites).join(", ")}.`);
  // First, because the sources import the compiled kernels.
  build();
  const lines: string[] = [];
  for (const name of names) {
    console.log(`\n── ${name} ──`);
    lines.push(`${name.padEnd(10)}${await verdictOf(suites[name])}`);
  }
  console.log(`\n${lines.join("\n")}`);
}

async function verdictOf(suite: () => void | Promise<void>): Promise<string> {
  try {
    await suite();
    return "passed";
  } catch (error) {
    if (error instanceof Unavailable && process.env.CI !== "true") return `skipped: ${error.message}`;
    process.exitCode = 1;
    return `FAILED: ${error instanceof Error ? error.message : String(error)}`;
  }
}

const chosen = process.argv.slice(2);
await runSuites(chosen.length > 0 ? chosen : Object.keys(suites));
