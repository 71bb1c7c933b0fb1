import { describe, expect, it } from "vitest";
import { initialState, nextState } from "../../../src/panel/state";

const after = (...messages) => messages.reduce(nextState, initialState());
const result = (revision, settings = {}) => ({ type: "result", revision, settings });
const working = (settings) => ({ type: "working", settings, activity: "Reading", fraction: 0.5 });

describe("the panel's state", () => {
  it("is at work until the first result", () => {
    expect(after().work).not.toBeNull();
    expect(after(result(1)).work).toBeNull();
  });

  it("keeps the old result, marked out of date, under the new settings", () => {
    expect(after(result(1), working({ lambda: 3 }))).toMatchObject({
      result: { revision: 1, settings: {} },
      settings: { lambda: 3 },
      work: { activity: "Reading", fraction: 0.5 },
    });
  });

  it("forgets the cursor's place in an older model", () => {
    const cursor = { type: "cursor", point: { residual: 1 } };
    expect(after(result(1), cursor).cursor).toEqual({ residual: 1 });
    expect(after(result(1), cursor, result(2)).cursor).toBeNull();
  });

  it("keeps the cursor's place when a draft is completed", () => {
    expect(after(result(1), { type: "cursor", point: { residual: 1 } }, result(1)).cursor).toEqual({ residual: 1 });
  });

  it("knows its file before the first result", () => {
    const file = { uri: "file:///a.csv", name: "a.csv" };
    expect(after({ ...working({}), file }).file).toEqual(file);
  });

  it("counts each request to compare rates, until another tab is chosen", () => {
    const compare = { type: "show", tab: "descent", compareRates: true };
    expect(after(compare, compare)).toMatchObject({ tab: "descent", rateRequests: 2 });
    expect(after(compare, { type: "show", tab: "data", compareRates: false }).rateRequests).toBe(0);
  });
});
