import { createVSIX } from "@vscode/vsce";
import { writeNotices } from "./notices.ts";

/** Packages what has been built. */
export async function packageExtension(packagePath: string): Promise<string> {
  writeNotices();
  await createVSIX({ packagePath, dependencies: false, allowMissingRepository: true, rewriteRelativeLinks: false });
  return packagePath;
}
