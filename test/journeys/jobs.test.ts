// The guide's three jobs, step by step.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { describeWithSharedData, sharedData } from "../unit/shared-data";
import { partsOf, useEditor } from "./journey";

const TABLES = [
  "course/ex1data1.txt",
  "course/ex5-train.csv",
  "course/ex5-validation.csv",
  "real/penguins.csv",
  "real/bike-day.csv",
  "real/AirQualityUCI.csv",
  "nist/Pontius.csv",
];

describeWithSharedData("the guide's jobs", () => {
  let editor;
  let ui;
  const files = {};
  beforeAll(() => TABLES.forEach((path) => (files[basename(path)] = readFileSync(sharedData(path)))));
  useEditor({ files }, (opened) => {
    editor = opened;
    ui = partsOf(editor);
  });

  const choose = (label, option) => editor.refit(() => ui.box(label).selectOption(option));
  const enter = (label, text) =>
    editor.refit(() =>
      ui
        .box(label)
        .fill(text)
        .then(() => ui.box(label).press("Enter")),
    );
  const finding = (code) => ui.find(`.finding[data-code="${code}"]`);
  const firstFix = (code) => editor.refit(() => finding(code).locator("button.fix").first().click());
  const verdict = () => ui.find(".verdict").innerText();

  it("reproduces the course's first exercise", async () => {
    await editor.fit("ex1data1.txt");
    await ui.button("Solver settings").click();
    await choose("Solver", "batch");
    await choose("Scaling", "none");
    await enter("Learning rate α", "0.01");
    await enter("Iterations", "1,500");
    expect(await ui.estimates()).toEqual(["−3.6303", "1.1664"]);
    await finding("not-converged").waitFor();
    await ui.button("Solver settings").click();
    await ui.open("Descent");
    await editor.refit(() => ui.box("Scale the features").check());
    // The Hessian's condition number: the valley has become a bowl.
    await ui.find("dd", /^1\.01$/).waitFor();
  });

  it("finds the λ of the course's fifth exercise", async () => {
    await editor.fit("ex5-train.csv");
    await ui.button("Columns").click();
    await editor.refit(() => editor.panel.getByLabel(/^Degree of/).selectOption("8"));
    await ui.button("Columns").click();
    await ui.open("Tune");
    await editor.refit(async () => {
      await ui.button("Validate on a File…").click();
      await editor.pick("ex5-validation.csv");
    });
    await ui.quiet();
    await editor.refit(() => ui.button("Use λ 3").click());
    await ui.button("Using λ 3").waitFor();
  });

  it("brings back the penguins that one column costs", async () => {
    await editor.fit("penguins.csv");
    expect(await verdict()).toContain("333 of 344");
    await editor.refit(() => ui.find("button.fix", /Leave out sex/).click());
    expect(await verdict()).toContain("342 of 344");
  });

  it("takes the leak out of the bicycle counts", async () => {
    await editor.fit("bike-day.csv");
    expect(await ui.find(".equation").innerText()).toMatch(/^cnt\s=\scasual\s\+\sregistered$/);
    await firstFix("target-leak");
    expect(await finding("target-leak").count()).toBe(0);
  });

  it("treats the air sensors' −200 as missing", async () => {
    await editor.fit("AirQualityUCI.csv");
    await choose("Target", "C6H6(GT)");
    await firstFix("sentinel-value");
    expect(await finding("sentinel-value").count()).toBe(0);
  });

  it("calibrates the load cell, and exports the code", async () => {
    await editor.fit("Pontius.csv");
    await choose("Target", "y");
    await ui.open("Tune");
    await editor.refit(() => ui.button("Use degree 2").click());
    await ui.open("Overview");
    // NIST's certified values.
    expect(await ui.estimates()).toEqual(["0.00067357", "7.3206e-7", "−3.1608e-15"]);
    await ui.button("More statistics").click();
    await ui
      .find(".statistics div", /Largest error.*line \d+/)
      .first()
      .waitFor();
    await ui.button("Export").click();
    await ui.button("Python function").click();
    await editor.page.locator(".view-lines:visible", { hasText: /def\spredict/ }).waitFor();
  });
});
