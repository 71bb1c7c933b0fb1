import { downloadAndUnzipVSCode, runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Unavailable } from "../programs.ts";
import { browserPath } from "./browser.ts";
import { canGetCodeServer, codeServerCommand } from "./code-server.ts";

/** Runs test/api inside an extension host: code-server's where that can be had, or else desktop VS Code's. */
export async function runApiSuite(): Promise<void> {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "theta-api-")));
  const folder = join(home, "tables");
  const resultFile = join(home, "result.txt");
  // Inside the extension's folder, so that the suite shares its `vscode` and finds mocha.
  const outfile = resolve("build/api-suite.js");
  mkdirSync(folder);
  writeFileSync(resultFile, "");
  try {
    const external = ["vscode", "mocha"];
    await build({ entryPoints: ["test/api/index.ts"], outfile, bundle: true, platform: "node", external });
    await runTests({
      vscodeExecutablePath: canGetCodeServer() ? writeLauncher(home) : await downloadDesktop(),
      extensionDevelopmentPath: resolve("."),
      extensionTestsPath: outfile,
      extensionTestsEnv: { THETA_RESULT_FILE: resultFile },
      launchArgs: [folder, `--user-data-dir=${join(home, "profile")}`, "--disable-extensions"],
    });
    // The exit code does not tell: an extension host that is killed can still exit with 0.
    if (!/^api: [1-9]\d* passed, 0 failed$/m.test(readFileSync(resultFile, "utf8"))) {
      throw new Error("A test failed, or the extension host ended before the suite did.");
    }
  } finally {
    console.log(readFileSync(resultFile, "utf8"));
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** An executable that stands in for desktop VS Code. */
function writeLauncher(home: string): string {
  codeServerCommand();
  browserPath();
  const words = [process.execPath, resolve("scripts/editor/launcher.ts")];
  const path = join(home, "launcher");
  writeFileSync(path, `#!/bin/sh\nexec ${words.map((word) => `"${word}"`).join(" ")} "$@"\n`, { mode: 0o755 });
  return path;
}

async function downloadDesktop(): Promise<string> {
  if (process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new Unavailable("there is no code-server or micromamba on PATH, and no display for desktop VS Code");
  }
  try {
    return await downloadAndUnzipVSCode();
  } catch {
    throw new Unavailable("there is no code-server or micromamba on PATH, and desktop VS Code cannot be downloaded");
  }
}
