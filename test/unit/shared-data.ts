import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { describe, it } from "vitest";

/** A path under the folder of outside reference data, which lies beside the checkout. */
export const sharedData = (path = "") => resolve(import.meta.dirname, "../../../shared/data", path);

/** A suite that needs the reference data: skipped with its reason where there is none, which in CI is a failure. */
export function describeWithSharedData(name, body) {
  if (existsSync(sharedData())) return describe(name, body);
  return it(name, ({ skip }) => {
    const reason = "there is no reference data in ../shared/data";
    if (process.env.CI === "true") throw new Error(reason);
    skip(reason);
  });
}
