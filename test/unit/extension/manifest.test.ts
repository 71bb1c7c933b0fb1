// The manifest cannot import the code's lists, so these tests hold its copies to them.
import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import manifest from "../../../package.json";
import { FINDING_CODES } from "../../../src/core/findings/finding";
import { parseSettings, SCALES, SOLVERS } from "../../../src/core/settings";

const { configuration, walkthroughs, jsonValidation } = manifest.contributes;

it("offers every rule, solver and scaling", () => {
  expect(configuration.properties["theta.rules"].propertyNames.enum).toEqual(FINDING_CODES);
  expect(configuration.properties["theta.defaults.solver"].enum).toEqual(SOLVERS);
  expect(configuration.properties["theta.defaults.scale"].enum).toEqual(SCALES);
});

it("offers only defaults that are valid settings", () => {
  for (const [key, property] of Object.entries(configuration.properties)) {
    const [, group, name] = key.split(".");
    if (group !== "defaults") continue;
    for (const value of property.enum ?? [property.default]) parseSettings({ [name]: value });
  }
});

it("names only files that exist", () => {
  const paths = [manifest.icon, jsonValidation[0].url, ...walkthroughs[0].steps.map(({ media }) => media.markdown)];
  expect(paths.filter((path) => !existsSync(path))).toEqual([]);
});
