import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { inlineRunner } from "../../../src/engine/inline-runner";
import { Session } from "../../../src/engine/session";
import { line } from "../../tables";

const folder = mkdtempSync(join(tmpdir(), "theta-second-"));
afterAll(() => rmSync(folder, { recursive: true }));

function inputOf(name, encoding) {
  const path = join(folder, `${name}-${encoding}.csv`);
  writeFileSync(path, line(2).replace("x", "température"), encoding);
  return { path };
}

it.each([
  ["latin1", "latin1"],
  ["latin1", "utf-8"],
  ["utf-16le", "utf-16le"],
  ["utf-16le", "utf-8"],
])("validates a table in %s on one in %s", (encoding, other) => {
  const job = {
    input: inputOf("training", encoding),
    validation: inputOf("held-out", other),
    settings: { encoding, validation: "held-out.csv" },
  };
  const { report, failure } = new Session(inlineRunner).answer(job, { kind: "fit" });
  expect(report?.validation.rows, failure?.message).toBe(24);
});
