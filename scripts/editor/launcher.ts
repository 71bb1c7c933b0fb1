// Takes the arguments that @vscode/test-electron gives desktop VS Code, and runs the tests in code-server instead.
import { parseArgs } from "node:util";
import { launchBrowser } from "./browser.ts";
import { startServer, workbenchUrl, writeSettings } from "./code-server.ts";

const LONGEST_RUN_MS = 10 * 60_000;

async function launch(): Promise<void> {
  const { values, positionals } = parseArgs({ strict: false });
  const profile = String(values["user-data-dir"]);
  writeSettings(profile);
  const [server, browser] = await Promise.all([startServer({ profile }), launchBrowser()]);
  try {
    const page = await browser.newPage();
    // The workbench reports through these two functions when a page has them.
    await page.exposeFunction("codeAutomationLog", (level: string, args: unknown[]) => {
      if (level === "error") console.error(...args);
    });
    const { promise: exitCode, resolve } = Promise.withResolvers<number>();
    await page.exposeFunction("codeAutomationExit", resolve);
    page.on("close", () => resolve(1));
    setTimeout(resolve, LONGEST_RUN_MS, 1).unref();
    const paths = {
      extensionDevelopmentPath: String(values.extensionDevelopmentPath),
      extensionTestsPath: String(values.extensionTestsPath),
    };
    await page.goto(workbenchUrl(server, positionals[0], paths));
    process.exitCode = await exitCode;
  } finally {
    await browser.close();
    await server.stop();
  }
}

await launch();
