import { describe, expect, it } from "vitest";
import { line } from "../tables";
import { useEditor } from "./journey";

describe("in Restricted Mode", () => {
  let editor;
  const settings = { "security.workspace.trust.startupPrompt": "never" };
  useEditor({ files: { "line.csv": line(2) }, settings, restricted: true }, (opened) => (editor = opened));

  it("fits a file", async () => {
    await editor.page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor();
    await editor.fit("line.csv");
    expect(await editor.panel.locator("table.coefficients td.estimate").allInnerTexts()).toEqual(["10", "2"]);
  });
});
