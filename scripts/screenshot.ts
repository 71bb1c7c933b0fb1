// Takes the README's screenshot, of the packaged extension in a real editor.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Editor } from "./editor/driver";
import { build } from "./programs";
import { packageExtension } from "./vsix";

const SAMPLE = "synthetic-greenhouse.csv";

async function takeScreenshot(folder: string): Promise<void> {
  build();
  const editor = await Editor.open({
    vsix: await packageExtension(join(folder, "theta.vsix")),
    files: { [SAMPLE]: readFileSync(join("media/samples", SAMPLE)) },
    settings: { "editor.minimap.enabled": false, "breadcrumbs.enabled": false, "editor.occurrencesHighlight": "off" },
    scale: 1.5,
  });
  try {
    await editor.fit(SAMPLE);
    await editor.run("View: Toggle Primary Side Bar Visibility");
    await editor.setTheme("dark");
    await editor.setPanelWidth(680, 980);
    // The outlier, whose fixes open where they hide nothing else.
    await editor.goTo(15, 23);
    await editor.page.keyboard.press("ControlOrMeta+.");
    await editor.page.locator(".action-widget .monaco-list-row", { hasText: "Exclude" }).waitFor();
    await editor.screenshot("docs/screenshot.png");
  } finally {
    await editor.close();
  }
}

const folder = mkdtempSync(join(tmpdir(), "theta-screenshot-"));
void takeScreenshot(folder).finally(() => rmSync(folder, { recursive: true }));
