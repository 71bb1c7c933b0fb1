import { existsSync, linkSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { rename, rm, writeFile } from "node:fs/promises";
import { explainFileError, withFileErrors } from "./file-errors";

interface Options {
  replace: boolean;
}

const NEW_AND_FLUSHED = { flag: "wx", flush: true };

/** Writes beside the target and then moves into place, so that no reader and no crash sees half a file. */
export function writeFileAtomically(path: string, data: string | Uint8Array, { replace }: Options): void {
  const temporary = temporaryFor(path);
  const write = (): void => {
    writeFileSync(temporary, data, NEW_AND_FLUSHED);
    if (replace) renameSync(temporary, path);
    else placeNewFile(temporary, path);
  };
  try {
    withFileErrors(path, write, "write");
  } finally {
    if (existsSync(temporary)) rmSync(temporary);
  }
}

/** As `writeFileAtomically`, but the thread is free while the bytes are written. */
export async function writeFileInBackground(path: string, data: Uint8Array, { replace }: Options): Promise<void> {
  const temporary = temporaryFor(path);
  try {
    await writeFile(temporary, data, NEW_AND_FLUSHED);
    if (replace) await rename(temporary, path);
    else placeNewFile(temporary, path);
  } catch (error) {
    throw explainFileError(path, error, "write");
  } finally {
    if (existsSync(temporary)) await rm(temporary);
  }
}

function temporaryFor(path: string): string {
  return `${path}.${crypto.randomUUID().slice(0, 8)}.tmp`;
}

/** Fails if the target exists, which a rename alone would not. */
function placeNewFile(temporary: string, path: string): void {
  try {
    linkSync(temporary, path);
  } catch {
    // FAT, exFAT and some shares have no links. An empty file claims the name, and fails too if that is taken.
    writeFileSync(path, "", { flag: "wx" });
    try {
      renameSync(temporary, path);
    } catch (error) {
      rmSync(path);
      throw error;
    }
  }
}
