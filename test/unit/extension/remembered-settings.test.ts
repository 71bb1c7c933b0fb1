import { describe, expect, it } from "vitest";
import { FileSettings, keepsAll } from "../../../src/extension/state/file-settings";
import { SettingsStore } from "../../../src/extension/state/settings-store";

function storeOf(entries = {}) {
  const values = new Map(Object.entries(entries));
  const memento = {
    keys: () => [...values.keys()],
    get: (key) => values.get(key),
    update: (key, value) => (value === undefined ? values.delete(key) : values.set(key, value)),
  };
  return new SettingsStore(memento);
}

describe("SettingsStore", () => {
  it("reads a version 1 record", () => {
    const store = storeOf({ "settings:file:///a.csv": { version: 1, settings: { formula: "y ~ x", lambda: 2 } } });
    expect(store.read("file:///a.csv")).toEqual({ formula: "y ~ x", lambda: 2 });
  });

  it.each([{ version: 2, settings: {} }, { version: 1, settings: { alpha: -1 } }, "nonsense"])(
    "ignores %j",
    (record) => {
      expect(storeOf({ "settings:file:///a.csv": record }).read("file:///a.csv")).toBeUndefined();
    },
  );

  it("follows a renamed folder, but not one whose name only starts alike", () => {
    const store = storeOf();
    store.write("file:///data/a.csv", { seed: 1 });
    store.write("file:///data2/b.csv", { validation: "file:///data/a.csv" });
    store.move("file:///data", "file:///tables");
    expect(store.read("file:///data/a.csv")).toBeUndefined();
    expect(store.read("file:///tables/a.csv")).toEqual({ seed: 1 });
    expect(store.read("file:///data2/b.csv")).toEqual({ validation: "file:///tables/a.csv" });
  });

  it("forgets one validation table, and nothing else", () => {
    const store = storeOf();
    store.write("file:///a.csv", { seed: 1, validation: "untitled:Untitled-1" });
    store.write("file:///b.csv", { validation: "untitled:Untitled-10" });
    store.forgetValidation("untitled:Untitled-1");
    expect(store.read("file:///a.csv")).toEqual({ seed: 1 });
    expect(store.read("file:///b.csv")).toEqual({ validation: "untitled:Untitled-10" });
  });
});

it("tells whether other settings would lose any of a file's own", () => {
  const model = { formula: "y ~ x", lambda: [1, 2] };
  expect([{}, { lambda: [1, 2] }, model].map((own) => keepsAll(model, own))).toEqual([true, true, true]);
  expect([{ lambda: 1 }, { seed: 1 }].map((own) => keepsAll(model, own))).toEqual([false, false]);
});

describe("FileSettings", () => {
  const open = (store = storeOf()) => new FileSettings("file:///a.csv", store, () => ({ solver: "batch" }));

  it("undoes changes and a reset in turn, back to the defaults", () => {
    const settings = open();
    for (const next of [{ lambda: 1 }, { lambda: 1 }, { lambda: 2 }, undefined]) settings.replace(next);
    const steps = [settings.current];
    while (settings.canUndo) {
      settings.undo();
      steps.push(settings.current);
    }
    expect(steps).toEqual([{ solver: "batch" }, { lambda: 2 }, { lambda: 1 }, { solver: "batch" }]);
  });

  it("remembers a file's own settings, and never the defaults", () => {
    const store = storeOf();
    open(store).amend({ solver: "batch" });
    expect(store.read("file:///a.csv")).toBeUndefined();
    open(store).replace({ lambda: 1 });
    expect(open(store).current).toEqual({ lambda: 1 });
  });

  it("can be reset only while it differs from the configured defaults", () => {
    const settings = open();
    expect(settings.canReset).toBe(false);
    settings.replace({});
    expect(settings.canReset).toBe(true);
  });

  it("brings back an exclusion where its row is now", () => {
    const settings = open();
    settings.replace({ exclude: [{ line: 5 }] });
    settings.replace({});
    const top = { line: 0, character: 0 };
    settings.follow({ range: { start: top, end: top }, text: "title\n" });
    settings.undo();
    expect(settings.current).toEqual({ exclude: [{ line: 6 }] });
  });
});
