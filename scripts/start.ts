// Builds the extension, and opens a VS Code with it and a sample.
import { downloadAndUnzipVSCode } from "@vscode/test-electron";
import { randomBytes } from "node:crypto";
import { cpSync } from "node:fs";
import { join, resolve } from "node:path";
import { canGetCodeServer, installExtension, startServer, workbenchUrl, writeSettings } from "./editor/code-server.ts";
import { build, findProgram, run } from "./programs.ts";
import { packageExtension } from "./vsix.ts";

const home = resolve(".cache/start");
const folder = join(home, "samples");
const sample = join(folder, "synthetic-houses.csv");

async function start(): Promise<void> {
  build();
  // Copies, so that trying an edit does not change the checkout.
  cpSync("media/samples", folder, { recursive: true, force: false });
  console.log('In the editor, press F1 and run "Theta: Fit Regression".');

  const desktopArgs = ["--new-window", `--extensionDevelopmentPath=${resolve(".")}`, folder, sample];
  const code = findProgram("code");
  if (code) run(code, desktopArgs);
  else if (canGetCodeServer()) await serve();
  else run(await downloadAndUnzipVSCode(), [`--user-data-dir=${join(home, "desktop")}`, ...desktopArgs]);
}

async function serve(): Promise<void> {
  const profile = join(home, "profile");
  const password = randomBytes(12).toString("hex");
  writeSettings(profile);
  installExtension(profile, await packageExtension(join(home, "theta.vsix")));
  const server = await startServer({ profile, password });
  console.log(`\nOpen      ${workbenchUrl(server, folder, { openFile: sample })}`);
  console.log(`Password  ${password}\n\nCtrl+C stops the editor.`);
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void server.stop());
}

await start();
