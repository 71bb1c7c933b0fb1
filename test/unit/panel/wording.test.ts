import { describe, expect, it } from "vitest";
import { formatRSquared } from "../../../src/core/format";
import { dateTicks, formatTick, logTicks } from "../../../src/panel/charts/ticks";
import { describeUnusedRows, equationParts } from "../../../src/panel/summary/sentences";
import { describeSample, formatRange } from "../../../src/panel/wording";

const labels = (ticks, axis = {}) => ticks.map((tick) => formatTick(axis, tick, ticks));

describe("tick labels", () => {
  it("hide rounding noise", () => {
    expect(labels([0.1, 0.2, 0.1 + 0.2])).toEqual(["0.1", "0.2", "0.3"]);
  });

  it("keep years plain, and group larger numbers", () => {
    expect(labels([1980, 2000])).toEqual(["1980", "2000"]);
    expect(labels([0, 200_000])).toEqual(["0", "200,000"]);
  });

  it("keep to one notation", () => {
    expect(labels([0, 5e8, 1e9])).toEqual(["0", "5e8", "1e9"]);
    expect(labels([-5e-5, 0, 1e-4])).toEqual(["−5e−5", "0", "1e−4"]);
  });

  it("differ on a narrow range far from zero", () => {
    expect(new Set(labels([1.7e12, 1.7e12 + 5000, 1.7e12 + 10_000])).size).toBe(3);
  });

  it("show dates and named values", () => {
    expect(labels([0, 10], { isDate: true })).toEqual(["1970-01-01", "1970-01-11"]);
    expect(labels([0, 1], { names: ["0", "0.003"] })).toEqual(["0", "0.003"]);
  });

  it("fall on the first of a month or a year", () => {
    const between = (...dates) =>
      labels(dateTicks(...dates.map((date) => Date.parse(date) / 86_400_000)), { isDate: true });
    expect(between("2010-12-03", "2013-01-29")).toEqual(["2011-01", "2011-07", "2012-01", "2012-07", "2013-01"]);
    expect(between("1958-03-01", "2024-01-01")).toEqual(["1960", "1980", "2000", "2020"]);
    expect(between("2020-01-03", "2020-01-20")).toEqual([]);
  });

  it("are few on a log axis of any length", () => {
    expect(logTicks(1.5, 30)).toEqual([2, 5, 10, 20]);
    expect(logTicks(1e-12, 1e12)).toEqual([1e-12, 1e-8, 1e-4, 1, 1e4, 1e8, 1e12]);
    expect(logTicks(3, 4)).toEqual([]);
  });
});

describe("figures", () => {
  it("tell the ends of a narrow interval apart", () => {
    expect(formatRange(109.3812, 169.0391)).toBe("109.4 to 169");
    expect(formatRange(1.0021131, 1.0021187)).toBe("1.0021131 to 1.0021187");
    expect(formatRange(null, null)).toBe("–");
  });

  it("never round a close fit to a perfect one", () => {
    expect([0.732945, 0.9999999, 1, null].map(formatRSquared)).toEqual(["0.7329", "0.9999999", "1", "–"]);
    expect(formatRSquared(1 - 1e-14)).toBe("> 0.999999999");
  });

  it("say when a chart is a sample", () => {
    expect(describeSample(47, 47)).toBeUndefined();
    expect(describeSample(2000, 1_234_567)).toContain("2,000 of 1,234,567 rows");
  });
});

describe("the equation", () => {
  it("leaves out terms that add nothing", () => {
    const terms = [0, null, 2.5, -3e-5].map((estimate, index) => ({ term: `x${index}`, estimate }));
    expect(equationParts(terms)).toEqual(["2.5·x2", "− 3e-5·x3"]);
  });

  it("counts the terms that it has no room for", () => {
    const terms = Array.from({ length: 400 }, (_, index) => ({ term: `a long name, number ${index}`, estimate: 2 }));
    expect(equationParts(terms).slice(3)).toEqual(["+ … (397 more terms)"]);
  });
});

describe("the account of unused rows", () => {
  it("names each cause, the largest first", () => {
    const leftOut = [
      { cause: "excluded", column: null, count: 2 },
      { cause: "missing", column: "sex", count: 9 },
    ];
    expect(describeUnusedRows({ read: 344, used: 333, leftOut })).toBe(
      "11 rows left out: 9 missing `sex` and 2 excluded.",
    );
    expect(describeUnusedRows({ read: 5, used: 5, leftOut: [] })).toBeNull();
  });

  it("adds up when there are too many causes to list", () => {
    const leftOut = Array.from({ length: 400 }, (_, index) => ({ cause: "missing", column: `x${index}`, count: 1 }));
    expect(describeUnusedRows({ read: 500, used: 100, leftOut })).toMatch(/^400 rows .* and 394 for other causes\.$/);
  });
});
