import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { findColumn, requireColumn } from "../../../src/core/table/names";
import { blockRecords, headerCells } from "./records";
import { inlineRunner } from "../../../src/engine/inline-runner";
import { describeWithSharedData, sharedData } from "../shared-data";
import { columnsOf, read } from "./read-text";

const rows = "1.5,4\n2.5,6\n4,9\n";
const clean = { x: [1.5, 2.5, 4], y: [4, 6, 9] };

describe("a file reads as its clean twin", () => {
  it.each(
    Object.entries({
      semicolons: "x;y\n1,5;4\n2,5;6\n4;9",
      tabs: "\ufeffx\ty\r\n1.5\t4\r\n2.5\t6\r\n4\t9\r\n",
      pipes: "x|y\r1.5|4\n2.5|6\r\n4|9\r",
      "runs of blanks": "  x    y\n 1.5 \t 4 \n 2.5    6\n   4    9\n",
      "blanks and decimal commas": "x y\n1,5 4\n2,5 6\n4 9\n",
      "a sep line": "sep=;\nx;y\n1.5;4\n2.5;6\n4;9\n",
      "spaces after commas": 'x, "y"\n1.5, "4"\n2.5, 6\n4, 9\n',
      "quoted decimal commas": 'x,y\n"1,5",4\n"2,5",6\n4,9\n',
      "trailing separators": "x,y,\n1.5,4,\n2.5,6\n4,9,,\n",
      "empty rows": "\nx,y\n\n1.5,4\n , \n2.5,6\n4,9\n,\n",
      "a title": `Run 4, morning\n\nx,y\n${rows}`,
      "a padded title": `Run 4,\nx,y\n${rows}`,
      "export details": `Exported,2024-01-05\nSamples,3\n\nx,y\n${rows}`,
      "details with no gap": `Instrument,Zwick\nx,y\n${rows}`,
      comments: `# one, two\n# three\nx,y\n1.5,4\n# paused\n#7,7\n2.5,6\n4,9\n`,
      "a long preamble": `${"# a remark\n".repeat(3000)}x;y\n1.5;4\n2.5;6\n4;9\n`,
      "a commented header": "# x y\n1.5 4\n2.5 6\n4 9\n",
      "a code fence": "```csv\nx,y\n" + rows + "```\n",
      units: `x,y\nmm,kN\n${rows}`,
      "dashes for units": `x,y\n-,-\n${rows}`,
      "group names": `Inputs,\nx,y\n${rows}`,
      "single quotes": `'x','y'\n${rows}`,
      "a repeated header": "x,y\n1.5,4\n2.5,6\nx,y\n4,9\n",
      totals: `x,y\n${rows}Total,19\n`,
      "unlabelled totals": `x,y\n${rows},19\n`,
      "a row count": `x,y\n${rows}(3 rows)\n`,
      footnotes: `x,y\n${rows}\nSource: the lab,\n* provisional\n`,
      "an end-of-file mark": `x,y\n${rows}\x1a`,
    }),
  )("with %s", (_, text) => {
    expect(columnsOf(read(text))).toEqual(clean);
    expect(columnsOf(read(text, {}, 5))).toEqual(clean);
  });
});

describe("the header", () => {
  it.each([
    ["1,2,3\n4,7,9\n2,2,8\n", "x1 x2 y", 3],
    ["1,2,\n4,7,\n", "x1 y", 2],
    ["4o,2\n4,7\n5,8\n", "x1 y", 3],
    ["a,NA\nb,7\nc,8\n", "x1 y", 3],
    ["1990,2005\n1991,2500\n1992,2300\n", "x1 y", 3],
    ["land,1990,2000,2010\nA,1.5,2,3\nB,2,7,4\n", "land 1990 2000 2010", 2],
    ["octane,900,902,904\n85,0.1,0.5,0.2\n88,0.3,0.1,0.4\n", "octane 900 902 904", 2],
    ["0,1,2\n0.1,0.5,0.2\n0.3,0.1,0.4\n", "0 1 2", 2],
    ["0,1\n0.3,1.5\n0.9,0.2\n0.1,0.4\n0.7,2.0\n0.2,0.3\n", "0 1", 5],
    ["0,1\n0.1,1.11\n0.2,1.22\n0.3,1.35\n0.4,1.49\n0.5,1.65\n", "x1 y", 6],
    ["0,1\n3,1.5\n9,0.2\n1,0.4\n7,2.0\n2,0.3\n", "x1 y", 6],
    [",a,a,a_2\n1,2,3,4\n", "column1 a a_3 a_2", 1],
    ['"x","y"\n"1",5,6\n"2",7,9\n', "column1 x y", 2],
    ["#,name,y\n1,a,5\n2,b,7\n", "# name y", 2],
    ["name,y\na,oops\nb,2\nc,3\nd,5\n", "name y", 4],
    ["colour,y\n#ff0000,1\n#00ff00,2\n", "colour y", 2],
    ["| x | y |\n|---|---|\n| 1 | 2 |\n| 3 | 5 |\n", "column1 x y", 2],
    ["x,y\n", "x y", 0],
    ["body mass\n3750\n3800\n", "body mass", 2],
  ])("of %j is %s", (text, names, rowCount) => {
    const table = read(text);
    expect([table.columns.map(({ name }) => name).join(" "), table.rowCount]).toEqual([names, rowCount]);
  });

  it("can be set", () => {
    expect(columnsOf(read("1,2\n3,4\n", { header: 1 }))).toEqual({ 1: [3], 2: [4] });
    expect(read("a,b\n3,4\n", { header: "none" }).rowCount).toBe(2);
    expect(() => read("a,b\n3,4\n", { header: 9 })).toThrow("line 9");
  });

  it("matches names loosely, and exactly first", () => {
    const table = read("Body Mass,body mass,Café\n1,2,3\n");
    expect(["body mass", "BODY_MASS", "cafe\u0301", "z"].map((name) => findColumn(table, name))).toEqual([
      1,
      0,
      2,
      undefined,
    ]);
    expect(() => requireColumn(table, "cafee")).toThrow("`Café`");
  });
});

describe("rows that only look like totals stay", () => {
  it.each([
    ["x,y\n1,2\n2,4\n3,6\n", 3],
    ["name,y\nAnn,3\nBob,9\nMax,4\n", 3],
    ["rating,y\nAverage,3\nGood,5\nAverage,4\n", 3],
    ["firm,y\nBP,3\nEni,4\nTotal,5\nShell,9\n", 4],
    ["name,y\nAnn,3\nBob,9\nCy,\n", 3],
  ])("in %j", (text, rowCount) => expect(read(text).rowCount).toBe(rowCount));

  it("but subtotals and a block of statistics go", () => {
    expect(columnsOf(read("g,y\na,1\na,2\nSubtotal,3\nb,4\nb,6\nSubtotal,10\nTotal,13\n")).y).toEqual([1, 2, 4, 6]);
    expect(columnsOf(read("g,y\na,1\nb,2\nc,6\nTotal,9\nAverage,3\nMax,6\n")).y).toEqual([1, 2, 6]);
  });
});

describe("a refusal", () => {
  it.each([
    ["", "the file is empty"],
    [" \n,,\n", "the file is empty"],
    ["PK\x03\x04\x14\0", "workbook"],
    ["\x01\x02\x03\x04\x05abc", "binary"],
    [[..."x,y\n1,2\n3,4\n"].join("\0"), "UTF-16"],
    ['[{"x": 1}]', "JSON"],
    ["1,".repeat(50_001), "50,000 columns"],
    [`x,y\n${"1,2\n".repeat(9000)}${"a".repeat(2 ** 21)},3\n`, "A cell is longer"],
    [`${"1,".repeat(9999)}1\n`.repeat(20) + "1\n".repeat(200_000), "fewer cells"],
  ])("names its cause (%#)", (text, cause) => expect(() => read(text)).toThrow(cause));
});

describeWithSharedData("csv-spectrum", () => {
  it("reads every case as expected", () => {
    for (const file of readdirSync(sharedData("csv-spectrum/csvs"))) {
      const table = read(readFileSync(sharedData(`csv-spectrum/csvs/${file}`)));
      const names = headerCells(table);
      const records = blockRecords(inlineRunner, table, 0).map((cells) =>
        Object.fromEntries(cells.map((cell, i) => [names[i], cell])),
      );
      expect(records, file).toEqual(
        JSON.parse(readFileSync(sharedData(`csv-spectrum/json/${file.replace("csv", "json")}`), "utf8")),
      );
    }
  });
});
