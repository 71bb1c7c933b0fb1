import { describe, expect, it } from "vitest";
import { followEdit, withFoundExclusions } from "../../../src/extension/state/follow-edit";

/** Positions count from 0, so the excluded line 5 is line 4 here. */
const edit = ([line, character], [endLine, endCharacter], text) => ({
  range: { start: { line, character }, end: { line: endLine, character: endCharacter } },
  text,
});
const known = { line: 5, text: "1,2" };
const at = (line) => [{ ...known, line }];

describe("an excluded row", () => {
  it.each([
    ["lines are added above", edit([1, 3], [1, 3], "\n7,8\n9,9"), at(7)],
    ["CRLF lines are added above", edit([1, 0], [1, 0], "7,8\r\n"), at(6)],
    ["a line is inserted at its start", edit([4, 0], [4, 0], "7,8\n"), at(6)],
    ["the line above is deleted", edit([3, 0], [4, 0], ""), at(4)],
    ["the line above is edited", edit([3, 0], [3, 1], "9"), at(5)],
    ["lines are added below", edit([5, 0], [5, 0], "7,8\n"), at(5)],
    ["Enter is pressed at its end", edit([4, 3], [4, 3], "\n"), at(5)],
    ["a cell of it is edited", edit([4, 2], [4, 3], "9"), [{ line: 5 }]],
    ["a digit is typed at its start", edit([4, 0], [4, 0], "9"), [{ line: 5 }]],
    ["it is deleted, which can be undone", edit([4, 0], [5, 0], ""), at(5)],
    ["the whole text is replaced", edit([0, 0], [9, 0], "x,y\n1,2\n"), at(5)],
  ])("is followed when %s", (_, change, expected) => {
    expect(followEdit({ exclude: [known] }, change).exclude).toEqual(expected);
  });

  it("does not pass its exclusion on when it is edited and then deleted", () => {
    expect(followEdit({ exclude: [{ line: 5 }] }, edit([4, 0], [5, 0], "")).exclude).toEqual([]);
    expect(followEdit({ exclude: [{ line: 5 }] }, edit([3, 3], [4, 3], "")).exclude).toEqual([]);
  });

  it("takes its place and text from a fit that found it", () => {
    const found = [
      { line: 6, text: "1,9", found: true },
      { line: 5, text: "", found: false },
    ];
    expect(withFoundExclusions({ exclude: [{ line: 6 }, known] }, found).exclude).toEqual([
      { line: 6, text: "1,9" },
      known,
    ]);
  });
});

it("keeps a chosen header and kept lines on their lines", () => {
  const settings = followEdit({ header: 2, keepLines: [1, 9] }, edit([1, 0], [1, 0], "title\n"));
  expect(settings).toEqual({ header: 3, keepLines: [1, 10] });
});
