import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { dependent, line, longLine, OVER_50_MB } from "../tables";
import { isPainted, useEditor } from "./journey";

const MARKUP = "<img src=x> [run](command:theta.showLog) **bold**";

describe("in the installed extension", () => {
  let editor;
  const files = {
    "dependent.csv": dependent(),
    "light-bulb.csv": dependent(),
    "columns.csv": dependent(),
    "model.csv": line(2),
    "reloaded.csv": line(2),
    "markup.csv": line(2).replace("x", MARKUP),
    "previewed.csv": line(2),
    "slow.csv": longLine(2, 2 ** 20),
    "notes.md": "Not a table.\n",
    "large.csv": longLine(2, OVER_50_MB).replace("\n", "\n4o,1\n"),
  };
  useEditor({ files, settings: { "window.dialogStyle": "custom" } }, (opened) => (editor = opened));

  const estimates = () => editor.panel.locator("table.coefficients td.estimate").allInnerTexts();
  const formula = () => editor.panel.getByLabel("Formula", { exact: true });
  const setFormula = (text) =>
    editor.refit(() =>
      formula()
        .fill(text)
        .then(() => formula().press("Enter")),
    );
  const read = (name) => readFileSync(join(editor.folder, name), "utf8");
  const notified = (text) => editor.notifications.filter({ hasText: text }).first().waitFor();

  it("offers the file commands for a table only", async () => {
    await editor.openFile("notes.md");
    await editor.findCommand("Theta: Open Sample");
    await editor.page.locator(".quick-input-box input").fill(">Theta:");
    await editor.quickPickRow("Theta: Show Log").waitFor();
    expect(await editor.quickPickRow("Fit Regression").count()).toBe(0);
    await editor.page.keyboard.press("Escape");
  });

  it("fits a file, draws it, warns in Problems, and refits at an edit", async () => {
    await editor.openFile("dependent.csv");
    await editor.page.getByRole("button", { name: "Fit Regression" }).click();
    await editor.settled();
    expect((await estimates()).slice(0, 2)).toEqual(["10", "2"]);
    for (const name of [/^Fit plot/, /^Convergence plot/]) {
      await expect.poll(() => isPainted(editor.panel.getByRole("img", { name }))).toBe(true);
    }
    await editor.page.locator(".statusbar-item", { hasText: "R²" }).waitFor();
    await (await editor.problems()).filter({ hasText: "singular-matrix" }).waitFor();
    await editor.run("View: Toggle Panel Visibility");

    await editor.goTo(25, 99);
    await editor.refit(() => editor.page.keyboard.press("Home").then(() => editor.page.keyboard.type("1")));
    expect((await estimates())[1]).not.toBe("2");
    expect(read("dependent.csv")).toBe(dependent());
    await editor.refit(() => editor.run("File: Revert File"));
    expect((await estimates())[1]).toBe("2");
  });

  it("applies a fix from the light bulb, and undoes it", async () => {
    await editor.fit("light-bulb.csv");
    await editor.goTo(1, 11);
    await editor.page
      .locator('.lightBulbWidget:visible, [class*="codicon-gutter-lightbulb"]:visible')
      .first()
      .waitFor();
    await editor.page.keyboard.press("ControlOrMeta+.");
    await editor.page.locator(".action-widget .monaco-list-row.focused", { hasText: "kelvin" }).waitFor();
    await editor.refit(() => editor.page.keyboard.press("Enter"));
    expect(await formula().inputValue()).toBe("growth ~ celsius");
    await editor.page.locator(".squiggly-warning").waitFor({ state: "detached" });

    await editor.refit(() => editor.run("Theta: Undo Change of Settings"));
    await editor.panel.locator('.finding[data-code="singular-matrix"]').waitFor();
  });

  it("opens a finding's explanation from Problems", async () => {
    await (await editor.problems()).locator("a", { hasText: "singular-matrix" }).click();
    await editor.page.locator(".tab", { hasText: "Preview singular-matrix" }).waitFor();
    await editor.run("View: Toggle Panel Visibility");
  });

  it("chooses the target and features from quick picks", async () => {
    await editor.fit("columns.csv");
    await editor.run("Theta: Choose Target and Features");
    await editor.page.getByPlaceholder("The column to predict").waitFor();
    await editor.pick("celsius");
    await editor.page.getByPlaceholder("The columns to predict it from").waitFor();
    await editor.quickPickRow("kelvin").click();
    await editor.quickPickRow("growth").click();
    await editor.refit(() => editor.page.getByRole("button", { name: "OK", exact: true }).click());
    expect(await formula().inputValue()).toBe("celsius ~ growth");
  });

  it("saves a model, asks before replacing it, and brings it back", async () => {
    await editor.fit("model.csv");
    await setFormula("y ~ x + x^2");
    await editor.run("Theta: Save Model");
    await notified("model.theta.json");
    const saved = read("model.theta.json");

    await editor.refit(() => editor.run("Theta: Reset Settings"));
    await editor.run("Theta: Save Model");
    await editor.page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
    expect(read("model.theta.json")).toBe(saved);

    await editor.run("Theta: Clear Results");
    await editor.openFile("model.theta.json");
    await editor.settled();
    expect(await formula().inputValue()).toBe("y ~ x + x^2");

    editor.writeFile("newer.theta.json", JSON.stringify({ ...JSON.parse(saved), version: 99 }));
    await editor.openFile("newer.theta.json");
    await notified(/newer/);
  });

  it("asks before a model that is only looked at replaces a table's settings", async () => {
    await editor.fit("previewed.csv");
    await editor.run("Theta: Save Model");
    await notified("previewed.theta.json");
    await setFormula("y ~ x - 1");
    await editor.openFile("previewed.theta.json");
    await notified("has other settings");
    expect(await formula().inputValue()).toBe("y ~ x - 1");
    await editor.refit(() => editor.notifications.getByRole("button", { name: "Use the Model's Settings" }).click());
    expect(await formula().inputValue()).toBe("y ~ x");
  });

  it("keeps the panel and the settings of an untitled table that is saved", async () => {
    await editor.run("View: Close All Editors");
    await editor.run("File: New Untitled Text File");
    await editor.page.locator('.monaco-editor.focused[data-uri^="untitled"]').waitFor();
    await editor.page.keyboard.insertText(line(2));
    await editor.run("Theta: Fit Regression");
    await setFormula("y ~ x - 1");
    await editor.run("View: Focus First Editor Group");
    await editor.run("File: Save As");
    const path = editor.page.locator(".quick-input-box input");
    await expect.poll(() => path.inputValue()).toContain(editor.folder);
    await path.fill(join(editor.folder, "named.csv"));
    await editor.page.getByRole("button", { name: "OK", exact: true }).click();
    await editor.panel.locator("h1", { hasText: "named.csv" }).waitFor({ state: "attached" });
    expect(await formula().inputValue()).toBe("y ~ x - 1");
  });

  it("exports the report as an HTML file", async () => {
    await editor.fit("model.csv");
    await editor.run("Theta: Export");
    await editor.page.locator(".quick-input-title", { hasText: "Export" }).waitFor();
    await editor.pick("HTML");
    await expect.poll(() => editor.page.locator(".quick-input-box input").inputValue()).toMatch(/model\.html$/);
    await editor.page.getByRole("button", { name: "OK", exact: true }).click();
    await notified("model.html");
    expect(read("model.html")).toMatch(/^<!doctype html>/i);
  });

  it("keeps markup in a name as text, in a hover and in a message", async () => {
    await editor.fit("markup.csv");
    await editor.goTo(1, 3);
    await editor.run("Show or Focus Hover");
    const hover = editor.page.locator(".monaco-hover", { hasText: MARKUP });
    await hover.waitFor();
    expect(await hover.locator("a, img").count()).toBe(0);

    await editor.run("Theta: Save Model");
    await notified("markup.theta.json");
    editor.writeFile("lost.theta.json", JSON.stringify({ ...JSON.parse(read("markup.theta.json")), data: MARKUP }));
    await editor.openFile("lost.theta.json");
    await notified("has gone");
    expect(await editor.page.locator(".notification-list-item-message a").count()).toBe(0);
  });

  it("lets the panel run no script but its own", async () => {
    await editor.fit("model.csv");
    const ran = await editor.panel.locator("body").evaluate((body) => {
      const script = body.ownerDocument.createElement("script");
      script.textContent = "document.body.dataset.ran = 'yes'";
      body.append(script);
      return body.dataset.ran;
    });
    expect(ran).toBeUndefined();
  });

  it("comes back after a reload, with its settings", async () => {
    await editor.fit("reloaded.csv");
    await setFormula("y ~ x - 1");
    const before = await estimates();
    await editor.reload();
    await editor.settled();
    expect(await formula().inputValue()).toBe("y ~ x - 1");
    expect(await estimates()).toEqual(before);
  });

  it("comes back after a reload in the middle of its first fit", async () => {
    await editor.fit("slow.csv");
    await editor.panel.getByRole("button", { name: "Solver settings" }).click();
    await editor.refit(() => editor.panel.getByLabel("Solver", { exact: true }).selectOption("stochastic"));
    await editor.panel.getByLabel("Iterations").fill("1000000");
    const cancel = editor.panel.getByRole("button", { name: "Cancel" });
    await cancel.waitFor();
    await editor.run("Theta: Clear Results");
    await editor.openFile("slow.csv");
    await editor.run("Theta: Fit Regression");
    await cancel.waitFor();
    await editor.reload();
    await cancel.click();
    await editor.panel.locator(".failure", { hasText: "cancelled" }).waitFor();
  });

  it("fits a file over 50 MB, jumps to a finding, and follows the file on disk", async () => {
    await editor.fit("large.csv");
    expect(await estimates()).toEqual(["10", "2"]);
    await editor.page.locator(".squiggly-warning, .squiggly-info").first().waitFor();
    await editor.panel
      .locator('.finding[data-code="not-a-number"]')
      .getByText(/line 2/i)
      .first()
      .click();
    await editor.page.locator(".statusbar-item", { hasText: "Ln 2, Col 3 (2 selected)" }).waitFor();

    editor.writeFile("large.csv", longLine(5, OVER_50_MB));
    await expect.poll(estimates).toEqual(["10", "5"]);
    rmSync(join(editor.folder, "large.csv"));
    await editor.panel.locator(".failure", { hasText: "no longer exists" }).waitFor();
  });
});
