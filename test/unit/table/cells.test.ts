import { describe, expect, it } from "vitest";
import { parseCell } from "../../../src/core/table/parse-cell";
import { dataView } from "../../../src/core/table/profile";
import { MISSING, UNREADABLE } from "../../../src/core/table/table";
import { inlineRunner } from "../../../src/engine/inline-runner";
import { columnsOf, read } from "./read-text";

const tableOf = (cells, settings = {}) =>
  read(`v,y\n${cells.map((cell, row) => `"${cell}",${row % 7}\n`).join("")}`, settings);
const valuesOf = (cells, settings = {}) => columnsOf(tableOf(cells, settings)).v;
const days = (iso) => Date.parse(iso) / 86_400_000;

describe("numbers", () => {
  it.each([
    ["1,234.5|12|1,234,567", [1234.5, 12, 1234567]],
    ["1.234,5|0,5", [1234.5, 0.5]],
    ["1\u00a0234,5|12 000", [1234.5, 12000]],
    ["1'234.5|12,34,567", [1234.5, 1234567]],
    ["1,234|983,727", [1234, 983727]],
    ["1e3|-2.5E-2|1.5D+02|+.5|5.", [1000, -0.025, 150, 0.5, 5]],
    ["$1,200 |-$5|$-6|($7.50)|8", [1200, -5, -6, -7.5, 8]],
    ["1,5 €|2 €", [1.5, 2]],
    ["42%|-1.5 %|0|0.42|7%", [42, -1.5, 0, UNREADABLE, 7]],
    ["1.5 kg|2kg|3 KG|4 lb", [1.5, 2, 3, UNREADABLE]],
    ["20 °C|21.5°C", [20, 21.5]],
    ["−1|–2|3-|(4)|１２．５", [-1, -2, -3, -4, 12.5]],
    ["1|2|3|4|10²|1e999|inf", [1, 2, 3, 4, UNREADABLE, UNREADABLE, UNREADABLE]],
    ["1|NA||n/a|#DIV/0!|-|?|None", [1, ...Array(7).fill(MISSING)]],
    ["1:30|18:00:00|6:45 PM|10.30.00", [1.5, 18, 18.75, 10.5]],
  ])("%s", (cells, values) => expect(valuesOf(cells.split("|"))).toEqual(values));

  it("take a word for missing in its own column alone", () => {
    const { g, h, n } = columnsOf(read("g,h,n\nunk,unk,1\na,a,gone\nb,b,3\n", { missing: ["g=unk", "n=gone"] }));
    expect([g[0], h[0], n[1]]).toEqual([MISSING, "unk", MISSING]);
  });

  it("take a stand-in for missing however it is written", () => {
    expect(valuesOf(["-200", "-200,0", "1,5", "gone"], { missing: ["-200", "gone"] })).toEqual([
      MISSING,
      MISSING,
      1.5,
      MISSING,
    ]);
  });
});

describe("dates", () => {
  it.each([
    ..."2024-03-15|2024/3/15|15.03.2024|15/03/24|3/15/2024|15-Mar-24|15. März 2024|2024年3月15日".split("|"),
    "Friday, March 15th, 2024",
  ])("%s", (text) => expect(valuesOf([text])).toEqual([days("2024-03-15")]));

  it.each(["2024-03-15T18:30:00Z", "2024-03-15 20:30:00.000+02:00", "3/15/2024 6:30 PM", "15 Mar 2024 18:30 UTC"])(
    "%s",
    (text) => expect(valuesOf([text])).toEqual([days("2024-03-15T18:30Z")]),
  );

  it("must exist", () => {
    expect(valuesOf(["2024-02-29", "1900-03-01", "2023-02-29"])).toEqual([
      days("2024-02-29"),
      days("1900-03-01"),
      UNREADABLE,
    ]);
  });
});

describe("categories", () => {
  it("join Unicode forms and padding, and sort by code point", () => {
    expect(tableOf(["é", " e\u0301\0", "😀", "ｚ", "None", "NA"]).columns[0].levels).toEqual(["None", "é", "ｚ", "😀"]);
  });

  it("join kinds of space", () => expect(tableOf(["a b", "a\u00a0b"]).columns[0].levels).toEqual(["a b"]));

  it("are booleans in any spelling", () => {
    expect(valuesOf(["yes", "No", "yes", "YES", "NA"])).toEqual(["yes", "No", "yes", "yes", MISSING]);
  });

  it("include codes", () => expect(tableOf(["1A", "2B", "3C", "1B"]).columns[0].type).toBe("category"));

  it("become text past the limit, at any block size", () => {
    const text = `v,y\n${Array.from({ length: 12_000 }, (_, row) => `user${row},1\n`).join("")}`;
    for (const size of [undefined, 4000])
      expect(read(text, {}, size).columns[0]).toMatchObject({ type: "text", levels: [] });
  });
});

describe("a type holds for the whole file", () => {
  const repeat = (cell, count) => Array(count).fill(cell);
  it.each([
    [[...repeat("1", 900), "2,5"], 2.5],
    [[...repeat("900", 900), "1,250"], 1250],
    [[...repeat("1,250", 300), ...repeat("1,5", 300)], 1.5],
    [[...repeat("", 900), "late"], "late"],
    [[...repeat("7", 300), ...repeat("word", 900)], "word"],
    [[...repeat("pending", 300), ...repeat("7", 900)], 7],
    [[...repeat("01/02/2024", 900), "13/02/2024"], days("2024-02-13")],
    [[...repeat("1.234", 900), "2,5"], UNREADABLE],
  ])("case %#", (cells, last) => expect(valuesOf(cells).at(-1)).toBe(last));

  it("unless the user sets it", () => {
    const types = [
      { column: "V", type: "category" },
      { column: "absent", type: "text" },
    ];
    expect(valuesOf(["1", "2"], { types })).toEqual(["1", "2"]);
  });
});

it("reads typed values as their column does", () => {
  const [share, kind, day] = read("share;kind;day\n1,5%;a;13/01/2024\n2%;b;14/01/2024\n").columns;
  const values = [
    parseCell(share, "2,5"),
    parseCell(share, "3%"),
    parseCell(kind, "B"),
    parseCell(kind, "c"),
    parseCell(day, "01/02/2024"),
  ];
  expect(values).toEqual([2.5, 3, 1, UNREADABLE, days("2024-02-01")]);
});

it("profiles each column", () => {
  const view = dataView(inlineRunner, read("w;kind\n1,5 kg;a\n2,5 kg;b\nNA;b\n"), 0);
  expect(view).toMatchObject({ delimiter: ";", decimal: ",", headerLine: 1, rowCount: 3 });
  expect(view.columns[0]).toMatchObject({
    format: "decimal commas, in kg",
    missing: 1,
    spread: { min: 1.5, max: 2.5, mean: 2 },
  });
  expect(view.columns[1].levels.commonest[0]).toEqual({ level: "b", rows: 2 });
});
