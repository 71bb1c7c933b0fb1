import { existsSync, linkSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { withFileErrors } from "./file-errors";

/** Writes beside the target and then moves into place, so that no reader and no crash sees half a file. */
export function writeFileAtomically(path: string, data: string | Uint8Array, { replace }: { replace: boolean }): void {
  const temporary = `${path}.${process.pid}.tmp`;
  const write = (): void => {
    writeFileSync(temporary, data, { flag: "wx", flush: true });
    // Unlike a rename, a link fails if the target exists.
    (replace ? renameSync : linkSync)(temporary, path);
  };
  try {
    withFileErrors(path, write, "write");
  } finally {
    if (existsSync(temporary)) rmSync(temporary);
  }
}
