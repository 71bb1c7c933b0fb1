// Paths as a URI holds them: with slashes, and on Windows with a drive in front, as in `/c:/data`.
import { posix } from "node:path";

const DRIVE = /^\/[a-z]:(?=\/|$)/i;

/** The way from a folder to a file. There is none between drives, so the path is then absolute, as the CLI writes it. */
export function pathBetween(folder: string, file: string): string {
  if (driveOf(folder) !== driveOf(file)) return file.slice(1);
  return posix.relative(folder.replace(DRIVE, "") || "/", file.replace(DRIVE, ""));
}

/** The reverse of `pathBetween`. */
export function followPath(folder: string, path: string): string {
  return DRIVE.test(`/${path}`) ? `/${path}` : posix.join(folder, path);
}

/** VS Code gives a drive's letter in either case. */
function driveOf(path: string): string | undefined {
  return DRIVE.exec(path)?.[0].toLowerCase();
}
