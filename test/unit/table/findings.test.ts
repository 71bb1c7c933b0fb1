import { describe, expect, it } from "vitest";
import { cellAt, findRow, locate, rowText } from "../../../src/core/table/locate";
import { inlineRunner } from "../../../src/engine/inline-runner";
import { applyFix, findingsOf, read } from "./read-text";

describe("a finding is placed, and each fix clears it", () => {
  it.each([
    ["not-a-number", "x,y\n1,2\n4o,3\n5,6\n", 3, 1, 3],
    ["not-a-number", "x,y\n1 kg,2\n2 kg,3\n5 lb,6\n", 4, 1, 2],
    ["unclosed-quote", 'n,y\na,2\n"b,3\nc,6\n', 3, 1, 1],
    ["unclosed-quote", 'n,y\na,2\n"b,3\nc",6\nd,1\n', 3, 1, 1],
    ["skipped-lines", "n,y\na,2\nb,3\nTotal,5\n", 4, 1, 1],
    ["skipped-lines", "x,y\nmm,kN\n1,2\n3,5\n", 2, 1, 1],
    ["ambiguous-format", "y,day\n1,01/02/2024\n2,03/04/2024\n", 1, 2, 2],
    ["ambiguous-format", "x;y\n1.234;1\n2.500;2\n", 1, 1, 2],
    ["ambiguous-format", "land,2020\nA,3.5\nB,4.5\nC,1.2\n", 1, 1, 2],
    ["sentinel-value", "x,y\n1,2\n2,3\n3,-999\n4,4\n5,7\n6,5\n", 4, 2, 1],
    ["similar-categories", "n,y\nnorth,1\nsouth,2\nNorth.,3\nnorth,5\n", 4, 1, 1],
    ["ragged-row", "x,y\n1,5,4,1\n2,5,5,9\n2,7,8,2\n", 1, 1, 0],
    ["ragged-row", "x,y\n1,2\n3,4,5\n6,7\n", 3, 1, 0],
  ])("%s in %j", (code, text, line, field, fixCount) => {
    const findings = findingsOf(text);
    expect(findings).toMatchObject([{ code, line, field, fixes: { length: fixCount } }]);
    for (const fix of findings[0].fixes) {
      expect(
        findingsOf(...applyFix(text, fix)).map((finding) => finding.code),
        fix.title,
      ).not.toContain(code);
    }
  });
});

it.each([
  ['"a \\"b\\", c"', /written "", not \\"/],
  ["'b, c'", /double quotes, not single/],
  ["b, c", /needs quotes/],
])("names why %s makes a row too long", (cell, cause) => {
  expect(findingsOf(`n,x,y\na,1,2\n${cell},2,3\nd,4,5\ne,5,7\n`)).toMatchObject([
    { message: expect.stringMatching(cause) },
  ]);
});

it("quotes the spellings of missing values, and what they cost", () => {
  const [{ message }] = findingsOf("region,y\nEU,1\nNA,2\nNA,4\n");
  expect(message).toMatch(/`NA`.*`region` would bring back 2 rows/);
});

it("offers no edit in a file with undecodable text", () => {
  const findings = findingsOf(Buffer.from("n,y\na,1\ncaf\xe9,2\nb,4o\nc,5\n", "latin1"));
  expect(findings[0]).toMatchObject({ code: "undecodable-text", line: 3 });
  expect(findings.flatMap(({ fixes }) => fixes).filter((fix) => fix.edits)).toEqual([]);
});

it.each([
  "x,y\n-1,1.125\n0,2.250\n1,3.375\n-1,4.125\n0,1.500\n1,2.750\n-1,9.125\n0,1.125\n",
  "blood,price\nA+,199\nA-,499\nB+,999\nB-,299\nA+,899\nA-,599\n",
  "day,y\n01.02.2024,99\n03.04.2024,71\n05.04.2024,85\n06.04.2024,60\n07.04.2024,92\n08.04.2024,77\n",
])("says nothing of %j", (text) => expect(findingsOf(text)).toEqual([]));

describe("places", () => {
  const text = '\ufeffnote,y\r\n"two\r\nlines",1\r\n\r\n😀é, 25\r\nb,3\r\nb,3\r\n';

  it.each([undefined, 4])("count UTF-16 units and lines in cells, in blocks of %s", (blockBytes) => {
    const table = read(text, {}, blockBytes);
    const at = (place) => Object.values(locate(inlineRunner, table, place));
    expect(at({ column: 1 })).toEqual([1, 6, 1, 7, 2]);
    expect(at({ row: 0, column: 0 })).toEqual([2, 1, 3, 7, 1]);
    expect(at({ row: 1, column: 1 })).toEqual([5, 6, 5, 8, 2]);
    expect(at({ line: 5 })).toEqual([5, 1, 5, 8, 1]);
    expect(cellAt(inlineRunner, table, 3, 8)).toEqual({ row: 0, column: 1 });
    expect(cellAt(inlineRunner, table, 1, 2)).toEqual({ row: "header", column: 0 });
    expect(cellAt(inlineRunner, table, 4, 1)).toBeUndefined();
  });

  it("follow an excluded row by its text", () => {
    const table = read(text, {}, 4);
    const exclusions = [
      { line: 6 },
      { line: 4 },
      { line: 9, text: "b,3" },
      { line: 7, text: rowText(inlineRunner, table, 0) },
      { line: 6, text: "gone" },
    ];
    expect(exclusions.map((exclusion) => findRow(inlineRunner, table, exclusion))).toEqual([
      2,
      undefined,
      3,
      0,
      undefined,
    ]);
  });
});
