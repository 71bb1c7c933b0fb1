import { describe, expect, it } from "vitest";
import { applyChange } from "../../../src/extension/state/apply-change";
import { isEditable } from "../../../src/extension/state/editable-formula";

describe("a descent's start", () => {
  const settings = { formula: "y ~ a", start: [1, 2] };

  it.each([{ formula: "y ~ a + b" }, { formula: null }, { types: [{ column: "a", type: "category" }] }])(
    "is dropped by %j",
    (change) => expect(applyChange(settings, change).start).toBeUndefined(),
  );

  it("outlives other changes, and can come with a formula", () => {
    expect(applyChange(settings, { formula: "y ~ a", alpha: 1 }).start).toEqual([1, 2]);
    expect(applyChange(settings, { formula: "y ~ 1", start: [3] }).start).toEqual([3]);
  });
});

describe("a formula to edit", () => {
  const columns = [{ name: "y" }, { name: "a b" }];

  it.each(["y ~ log(`a b`)", "y ~ . - 1"])("may be %j", (formula) => expect(isEditable(formula, columns)).toBe(true));

  it.each(["", "y ~ (", "y ~ c"])("may not be %j", (formula) => expect(isEditable(formula, columns)).toBe(false));

  it("may name any column before the table has been read", () => expect(isEditable("y ~ c", [])).toBe(true));
});
