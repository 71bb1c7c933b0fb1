import { readFileSync } from "node:fs";
import axe from "axe-core";
import { describe, expect, it } from "vitest";
import { dependent, line } from "../tables";
import { describeWithSharedData, sharedData } from "../unit/shared-data";
import { isPainted, partsOf, useEditor } from "./journey";

const TABS = ["Overview", "Descent", "Residuals", "Tune", "Predict", "Data"];
const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";
const sample = (name) => readFileSync(new URL(`../../media/samples/synthetic-${name}.csv`, import.meta.url));

const picture = (canvas) => canvas.evaluate((element) => element.toDataURL());

describe("the panel", () => {
  let editor;
  let ui;
  const wideRow = (row) =>
    Array.from({ length: 601 }, (_, column) => Math.sin((row + 1) ** 2 * (column + 1)).toFixed(3));
  const wideHeader = [...Array.from({ length: 600 }, (_, column) => `band${column}`), "y"];
  const files = {
    "line.csv": line(2),
    "descent.csv": line(2),
    // Line 12 holds x = 10.
    "outlier.csv": line(2, 40).replace(/^10,.*$/m, "10,90"),
    "dependent.csv": dependent(),
    "parabola.csv": line(0).replace(/^(\d+),(.*)$/gm, (_, x, y) => `${x},${Number(y) + x ** 2}`),
    "houses.csv": sample("houses"),
    "greenhouse.csv": sample("greenhouse"),
    "markup.csv": dependent(MARKUP),
    "wide.csv": [wideHeader, ...Array.from({ length: 20 }, (_, row) => wideRow(row))].join("\n"),
  };
  useEditor({ files }, (opened) => {
    editor = opened;
    ui = partsOf(editor);
  });

  const press = (key) => editor.page.keyboard.press(key);
  const enter = (label, text) =>
    editor.refit(() =>
      ui
        .box(label)
        .fill(text)
        .then(() => press("Enter")),
    );

  it("completes a column, points at a fault, and recovers", async () => {
    await editor.fit("houses.csv");
    await ui.find(".badge", "a guess").waitFor();
    await ui.box("Formula").fill("price ~ bed");
    await editor.refit(() => press("Tab"));
    expect(await ui.box("Formula").inputValue()).toBe("price ~ bedrooms");
    expect(await ui.find(".badge", "a guess").count()).toBe(0);

    await enter("Formula", "price ~ sise + age");
    expect(await ui.find(".failure mark").innerText()).toBe("sise");
    await editor.refit(() => ui.button("Undo").click());
    expect(await ui.find(".equation").innerText()).toMatch(/^price = .*·bedrooms$/);
  });

  it("changes the model from the columns menu", async () => {
    await ui.button("Columns").click();
    await editor.refit(() => ui.box("size").check());
    await editor.refit(() => ui.box("Degree of size").selectOption("2"));
    await editor.refit(() => ui.box("Treat bedrooms as a category").check());
    await editor.refit(() => ui.box("Take the log of price").check());
    expect(await ui.box("Formula").inputValue()).toBe("log(price) ~ C(bedrooms) + size + size^2");
    expect(await ui.find(".equation").innerText()).toMatch(/^log\(price\) = /);
    await editor.refit(() => ui.button("Reset").click());
    await ui.find(".badge", "a guess").waitFor();
  });

  it("refits during typing, and leaves what is typed alone", async () => {
    await editor.fit("line.csv");
    await ui.button("Solver settings").click();
    await editor.refit(() => ui.box("Ridge λ").pressSequentially("2.0"));
    expect(await ui.box("Ridge λ").inputValue()).toBe("2.0");
    await editor.refit(() => editor.page.keyboard.type("5"));
    await ui.find(".summary .figures", "2.05").waitFor();

    await ui.box("Learning rate α").fill("-1");
    await ui.find(".problem", "above 0").waitFor();
    await editor.refit(() => ui.button("Reset").click());
    expect(await ui.box("Learning rate α").inputValue()).toBe("");
    expect(await ui.estimates()).toEqual(["10", "2"]);
  });

  it("plays a descent, moves its start, and adopts a learning rate", async () => {
    await editor.fit("descent.csv");
    await ui.open("Descent");
    await editor.refit(() => ui.box("Scale the features").uncheck());
    await ui.quiet();
    const moving = [ui.chart("Contours of J"), ui.chart("Fit at this iteration"), ui.chart("Surface of J")];
    const atEnd = await Promise.all(moving.map(picture));
    await ui.box("Step of the descent").press("Home");
    await ui.find(".player", "Iteration 0:").waitFor();
    for (const [index, chart] of moving.entries()) expect(await picture(chart)).not.toBe(atEnd[index]);
    await ui.button("Play").click();
    await expect.poll(() => ui.find(".player .step").innerText()).not.toMatch(/^Iteration 0:/);
    await ui.button("Play").waitFor();

    // The optimum, θ = (10, 2), is at the centre, so the top right is above it on both axes.
    const { width } = await moving[0].boundingBox();
    await editor.refit(() => moving[0].click({ position: { x: width - 20, y: 20 } }));
    expect(Number(await ui.box("Start θ (Intercept)").inputValue())).toBeGreaterThan(10);
    expect(Number(await ui.box("Start θ x").inputValue())).toBeGreaterThan(2);

    await ui.quiet();
    await editor.refit(() => ui.button("Use descent instead").click());
    await ui.quiet();
    await editor.refit(() => ui.find(".rates button", "diverging").first().click());
    await ui.find(".run", "diverged").waitFor();
    await ui.open("Overview");
    await editor.refit(() => ui.find('.finding[data-code="diverged"] button.fix').first().click());
    await ui.find(".equation").waitFor();
  });

  it("draws the parabola of a model with one parameter", async () => {
    await editor.fit("line.csv");
    await enter("Formula", "y ~ x - 1");
    await ui.open("Descent");
    expect(await isPainted(ui.chart("Cost curve"))).toBe(true);
  });

  it("jumps from a residual to its row, and rings the cursor's row", async () => {
    await editor.fit("outlier.csv");
    await ui.open("Residuals");
    const chart = ui.chart("Residuals against fitted values");
    const unmarked = await picture(chart);
    await editor.goTo(5);
    await ui.find(".cursor-row", "The cursor's row is ringed").waitFor();
    expect(await picture(chart)).not.toBe(unmarked);

    // The outlier is the only point in the top third of the chart.
    const { x, y, width, height } = await chart.boundingBox();
    const readout = ui.find(".readout:not(:empty)");
    for (let left = 0; left < width && (await readout.count()) === 0; left += 10) {
      await editor.page.mouse.move(x + left, y + height / 8);
    }
    await editor.page.mouse.down();
    await editor.page.mouse.up();
    await editor.page.locator(".statusbar-item", { hasText: "Ln 12," }).waitFor();
  });

  it("does the same from the keyboard alone", async () => {
    await editor.goTo(2);
    await editor.panel.getByRole("tab", { name: "Residuals" }).press("Home");
    await ui.find("table.coefficients").waitFor();
    await press("ArrowRight");
    await press("ArrowRight");
    await ui.chart("Residuals against fitted values").waitFor();
    for (let stops = 0; stops < 4 && (await ui.find("canvas:focus").count()) === 0; stops++) await press("Tab");
    await press("ArrowUp");
    await ui.find(".readout", "Residual").waitFor();
    await ui.find(".readout", "line 12").waitFor();
    await press("Enter");
    await editor.page.locator(".statusbar-item", { hasText: "Ln 12," }).waitFor();
  });

  it("keeps an exclusion in view on every tab, until it is removed", async () => {
    await ui.open("Overview");
    await editor.refit(() =>
      ui
        .find(".finding button.fix", /exclude/i)
        .first()
        .click(),
    );
    await ui.find(".unused-rows", "1 excluded").waitFor();
    await ui.open("Data");
    await editor.refit(() => ui.button("Stop excluding line 12").click());
    await ui.find(".verdict", "40 of 40").waitFor();
  });

  it("adopts a degree and a λ in the Tune tab", async () => {
    await editor.fit("parabola.csv");
    await ui.open("Tune");
    await editor.refit(() => ui.find("button", /^Use degree/).click());
    expect(await ui.find(".equation").innerText()).toContain("x^2");
    await ui.quiet();
    await ui.chart("Error against λ").press("End");
    await editor.refit(() => press("Enter"));
    await ui.find(".summary .figures", "Ridge λ").waitFor();
  });

  it("overrides a column's type, and undoes a separator that leaves no model", async () => {
    await editor.fit("houses.csv");
    await ui.open("Data");
    await editor.refit(() => ui.box("Read bedrooms as").selectOption("category"));
    expect(await ui.find(".equation").innerText()).toContain("bedrooms[");
    await editor.refit(() => ui.box("Separator").selectOption({ label: "Pipe" }));
    await ui.find(".failure").waitFor();
    await editor.refit(() => ui.box("Separator").selectOption({ index: 0 }));
    await ui.find(".equation").waitFor();
  });

  it("keeps markup as text on every tab", async () => {
    await editor.fit("markup.csv");
    await ui.find("table.coefficients", MARKUP).waitFor();
    await ui.find('.finding[data-code="singular-matrix"]', MARKUP).waitFor();
    await ui.button("Columns").click();
    for (const tab of TABS) {
      await ui.open(tab);
      expect(await ui.find("#root :is(img, b)").count()).toBe(0);
    }
  });

  it("stays short and searchable with hundreds of columns", async () => {
    await editor.fit("wide.csv");
    expect((await ui.estimates()).length).toBeLessThan(20);
    await ui.box("Search terms").fill("band599");
    await expect.poll(() => ui.find("table.coefficients tbody th").allInnerTexts()).toEqual(["band599"]);
    await ui.button("Columns").click();
    await ui.box("Search columns").fill("band599");
    await editor.refit(() => ui.box("band599").uncheck());
    await ui.find(".hint", "Nothing matches").waitFor();

    await ui.box("Narrow the list: Target").fill("band598");
    await editor.refit(() => ui.box("Target").selectOption("band598"));
    expect(await ui.find(".equation").innerText()).toMatch(/^band598 = /);
  });

  it.each(["light", "dark", "high-contrast"])("fits 450 px, with no serious axe violation, in %s", async (theme) => {
    await editor.fit("greenhouse.csv");
    await editor.setTheme(theme);
    await editor.setPanelWidth(450);
    const page = ui.find("html");
    await page.evaluate(axe.source);
    const drawers = { Overview: "Columns", Descent: "Solver settings", Residuals: "Export" };
    for (const tab of TABS) {
      if (tab in drawers) await ui.button(drawers[tab]).click();
      await ui.open(tab);
      for (const canvas of await ui.find("canvas").all()) expect(await isPainted(canvas), tab).toBe(true);
      expect(await page.evaluate((html) => html.scrollWidth - html.clientWidth), tab).toBe(0);
      const { violations } = await page.evaluate((html) => window.axe.run(html, { preload: false }));
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      const found = serious.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
      expect(found, tab).toEqual([]);
    }
  });
});

describeWithSharedData("the panel on the course's data", () => {
  let editor;
  useEditor({}, (opened) => (editor = opened));

  it("predicts the price of a house of 1,650 square feet with 3 bedrooms", async () => {
    const ui = partsOf(editor);
    editor.writeFile("ex1data2.txt", readFileSync(sharedData("course/ex1data2.txt")));
    await editor.fit("ex1data2.txt");
    await ui.open("Predict");
    await ui.box("x1").fill("1650");
    await ui.box("x2").fill("3");
    await expect.poll(() => ui.find(".predicted").innerText()).toBe("293,081.46");
    await ui.find(".prediction", "95% prediction interval").waitFor();

    await ui.box("x1").fill("16500");
    await ui.find(".prediction .notice", "x1").waitFor();
  });
});
