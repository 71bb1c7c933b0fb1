import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageExtension } from "../../scripts/vsix";

/** Packages the current build into a folder of this run's own. */
export default async function packageOnce(project) {
  const folder = mkdtempSync(join(tmpdir(), "theta-vsix-"));
  project.provide("vsix", await packageExtension(join(folder, "theta.vsix")));
  return () => rmSync(folder, { recursive: true });
}
