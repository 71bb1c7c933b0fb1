// The entry that the extension host calls.
import Mocha from "mocha";
import { appendFileSync } from "node:fs";
import { format } from "node:util";

/** To a file, because the editor mixes its own chatter into the console. */
const print = (...parts) => appendFileSync(process.env.THETA_RESULT_FILE, `${format(...parts)}\n`);

export async function run() {
  Mocha.reporters.Base.consoleLog = print;
  const mocha = new Mocha({ ui: "bdd", timeout: 120_000, color: false, grep: process.env.THETA_GREP });
  // The suites are bundled with this file, so they are imported once mocha's globals exist.
  mocha.suite.emit("pre-require", globalThis, "", mocha);
  await import("./fitting.test");
  await import("./editing.test");
  await import("./models.test");
  await import("./faults.test");
  await import("./resources.test");

  const { passes, failures } = await new Promise((resolve) => {
    const runner = mocha.run(() => resolve(runner.stats));
  });
  print(`api: ${passes} passed, ${failures} failed`);
}
