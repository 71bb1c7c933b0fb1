// Takes the README's screenshot, of the packaged extension in a real editor.
import { mkdtempDisposableSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Editor } from "./editor/driver.ts";
import { build } from "./programs.ts";
import { packageExtension } from "./vsix.ts";

const SAMPLE = "synthetic-greenhouse.csv";

async function takeScreenshot(folder: string): Promise<void> {
  build();
  await using editor = await Editor.open({
    vsix: await packageExtension(join(folder, "theta.vsix")),
    files: { [SAMPLE]: readFileSync(join("media/samples", SAMPLE)) },
    settings: { "editor.minimap.enabled": false, "breadcrumbs.enabled": false, "editor.occurrencesHighlight": "off" },
    scale: 1.5,
  });
  await editor.fit(SAMPLE);
  await editor.run("View: Toggle Primary Side Bar Visibility");
  await editor.setTheme("dark");
  await editor.setPanelWidth(680, 980);
  // The outlier, whose fixes open where they hide nothing else.
  await editor.goTo(15, 23);
  await editor.page.keyboard.press("ControlOrMeta+.");
  await editor.page.locator(".action-widget .monaco-list-row", { hasText: "Exclude" }).waitFor();
  await editor.screenshot("docs/screenshot.png");
}

using folder = mkdtempDisposableSync(join(tmpdir(), "theta-screenshot-"));
await takeScreenshot(folder.path);
