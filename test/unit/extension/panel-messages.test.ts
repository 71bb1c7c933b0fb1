import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parsePanelMessage } from "../../../src/extension/panel-host/messages";

describe("a message from the panel", () => {
  it.each([
    { type: "ready" },
    { type: "change", change: { alpha: 0.1, lambda: null } },
    { type: "edit-formula", edit: { kind: "degree", column: "x", degree: 3 } },
    { type: "ask", id: 0, revision: 1, query: { kind: "predict", values: [{ name: "x", value: "1" }] } },
    { type: "reveal", location: { line: 1, column: 1, endLine: 1, endColumn: 2, field: 1 } },
    { type: "export", format: "sql" },
    { type: "run", action: "undo" },
  ])("is accepted: %j", (message) => {
    expect(parsePanelMessage(message)).toEqual(message);
  });

  it.each([
    null,
    "ready",
    { type: "unknown" },
    { type: "change", change: [] },
    { type: "change", change: null },
    { type: "ask", id: 0, revision: 1, query: { kind: "save", data: null } },
    { type: "fix", revision: 1, finding: -1, fix: 0 },
    { type: "reveal-row", revision: 1, row: 1.5 },
    { type: "reveal", location: { line: 0, column: 1, endLine: 1, endColumn: 2, field: 1 } },
    { type: "explain", code: "../README" },
    { type: "run", action: "constructor" },
  ])("is refused: %j", (message) => {
    expect(parsePanelMessage(message)).toBeNull();
  });

  it("never makes the check throw", async () => {
    const type = fc.constantFrom("change", "edit-formula", "ask", "reveal", "run");
    const parts = { change: fc.anything(), edit: fc.anything(), query: fc.anything(), location: fc.anything() };
    await fc.assert(
      fc.property(fc.record({ type, ...parts }), (message) => void parsePanelMessage(message)),
      { seed: 1 },
    );
  });
});
