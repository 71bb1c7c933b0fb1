import { expect, it } from "vitest";
import { followPath, pathBetween } from "../../../src/extension/files/paths";

it.each([
  ["/home/models", "/home/data/a.csv", "../data/a.csv"],
  ["/c:/models", "/C:/models/a.csv", "a.csv"],
  ["/c:", "/c:/data/a.csv", "data/a.csv"],
  ["/c:/models", "/d:/data/a.csv", "d:/data/a.csv"],
])("leads from %s to %s by %s", (folder, file, path) => {
  expect(pathBetween(folder, file)).toBe(path);
  expect(followPath(folder, path).toLowerCase()).toBe(file.toLowerCase());
});
