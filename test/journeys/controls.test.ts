import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { dependent, line } from "../tables";
import { partsOf, useEditor } from "./journey";

describe("the panel's controls", () => {
  let editor;
  let ui;
  const files = {
    "used.csv": line(2),
    "new-rows.csv": "x\n5\n",
    "totals.csv": `${line(2)}276,792\n`,
    "latin.csv": Buffer.from(line(2).replace("x", "température"), "latin1"),
    "faulty.csv": dependent(),
    "keys.csv": line(2),
    "start.csv": line(2),
  };
  const settings = { "theta.defaults.singular": "pinv", "theta.refitDelay": 3000 };
  useEditor({ files, settings }, (opened) => {
    editor = opened;
    ui = partsOf(editor);
  });

  const press = (key) => editor.page.keyboard.press(key);
  const enter = (label, text) =>
    editor.refit(async () => {
      await ui.box(label).fill(text);
      await press("Enter");
    });
  const notified = (text) => editor.notifications.filter({ hasText: text }).first().waitFor();
  const editorShows = (text) => editor.page.locator(".view-lines:visible", { hasText: text }).waitFor();
  const hasFocus = (locator) => locator.evaluate((element) => element === element.ownerDocument.activeElement);

  it("saves, exports and predicts a file, and says why an interval is empty", async () => {
    await editor.fit("used.csv");
    await ui.button("Solver settings").click();
    await ui.box("Ridge λ").fill("1,000");
    await ui.find(".problem", "a space after each comma").waitFor();
    await enter("Ridge λ", "1");
    await ui.button("Save Model").click();
    await notified("used.theta.json");
    expect(JSON.parse(readFileSync(join(editor.folder, "used.theta.json"), "utf8")).settings.lambda).toBe(1);

    await ui.button("Export").click();
    await ui.button("Python function").click();
    await editorShows(/def\spredict/);

    await ui.open("Predict");
    await ui.find("button", "Predict a File").click();
    await editor.quickPickRow("new-rows.csv").waitFor();
    expect(await editor.quickPickRow("Untitled").count()).toBe(0);
    await editor.pick("new-rows.csv");
    await editorShows("x,prediction,lower,upper");
    await notified(/interval/);
    for (let outputs = 2; outputs > 0; outputs--) {
      await editor.run("View: Focus First Editor Group");
      await editor.run("View: Revert and Close Editor");
    }
  });

  it("reads a skipped line as data, but not while its number is out of date", async () => {
    await editor.fit("totals.csv");
    await ui.open("Data");
    await editor.goTo(2);
    await editor.refit(async () => {
      await editor.run("Insert Line Above");
      await expect.poll(() => ui.button("Read as Data").isDisabled()).toBe(true);
      expect(await ui.button("Line 26").isDisabled()).toBe(true);
      await editor.run("File: Revert File");
    });
    await editor.refit(() => ui.button("Read as Data").click());
    await ui.find(".verdict", "25 of 25").waitFor();
  });

  it("keeps an encoding when a row's link opens the file, and goes back to UTF-8", async () => {
    await editor.fit("latin.csv");
    await editor.run("View: Focus First Editor Group");
    await editor.run("View: Close Editor");
    await ui.open("Data");
    const reopen = async (label) => {
      await ui.button("Reopen with Encoding…").click();
      await editor.page.locator(".quick-input-title", { hasText: "Reopen with Encoding" }).waitFor();
      await editor.pick(label);
      await ui.find(".hint", `Decoded as ${label}`).waitFor();
    };
    await reopen("windows-1252");
    await ui.find(".equation", "température").waitFor();
    await ui.button("Go to line 3").click();
    await editorShows("température");
    // The file has opened beside the panel, whose group was the only one left.
    await editor.run("View: Move Editor Group Left");
    await reopen("utf-8");
    await ui.find(".equation", "\ufffd").waitFor();
  });

  it("edits the last sound formula while the one typed is faulty", async () => {
    await editor.fit("faulty.csv");
    await enter("Formula", "growth ~ celsius + celsius^2");
    await enter("Formula", "growth ~ celsius )");
    await editor.refit(() => ui.box("Target").selectOption("kelvin"));
    expect(await ui.box("Formula").inputValue()).toBe("kelvin ~ celsius + celsius^2");
  });

  it("drops a descent's start when the columns change", async () => {
    await editor.fit("start.csv");
    await ui.button("Solver settings").click();
    await editor.refit(() => ui.box("Solver").selectOption("batch"));
    await enter("Start (scaled θ)", "1, 2");
    await ui.button("Columns").click();
    await editor.refit(() => ui.box("Degree of x").selectOption("2"));
    expect(await ui.find(".equation").innerText()).toContain("x^2");
  });

  it("keeps the keyboard's place", async () => {
    await editor.fit("keys.csv");
    expect(await ui.button("Reset").isDisabled()).toBe(true);
    await ui.button("Solver settings").click();
    await enter("Seed", "7");
    await ui.box("Seed").fill("many");
    await press("Escape");
    expect(await ui.box("Seed").inputValue()).toBe("7");
    await press("Escape");
    await ui.box("Seed").waitFor({ state: "detached" });

    await editor.refit(() => ui.button("Undo").press("Enter"));
    expect([await ui.button("Undo").isDisabled(), await hasFocus(ui.button("Undo"))]).toEqual([true, true]);

    await ui.open("Data");
    for (const value of ["-1", "-2"]) await enter("Also means missing", value);
    await editor.refit(() => ui.button("Read -1 as a value again").press("Enter"));
    expect(await hasFocus(ui.button("Read -2 as a value again"))).toBe(true);

    await ui.box("Formula").fill("y ~ ");
    await press("Control+Space");
    await ui.find("#suggestions li").first().waitFor();
    await press("Shift+Tab");
    await expect.poll(() => hasFocus(ui.box("Formula"))).toBe(false);
    expect(await ui.box("Formula").inputValue()).toBe("y ~ ");
  });
});
