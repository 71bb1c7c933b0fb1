import { linkSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { InputError } from "../../../src/core/errors";
import { writeFileAtomically, writeFileInBackground } from "../../../src/engine/write-file";

vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, linkSync: vi.fn(fs.linkSync) };
});

let folder;
let path;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "theta-write-"));
  path = join(folder, "out.txt");
});
afterEach(() => {
  vi.mocked(linkSync).mockReset();
  rmSync(folder, { recursive: true });
});

describe.each([writeFileAtomically, writeFileInBackground].map((write) => [write.name, write]))(
  "%s",
  (_, writeFile) => {
    const write = async (text, replace) => writeFile(path, Buffer.from(text), { replace });

    it.each([true, false])("replaces a file only when asked to (the disk has links: %s)", async (hasLinks) => {
      if (!hasLinks) {
        vi.mocked(linkSync).mockImplementation(() => {
          throw Object.assign(new Error("operation not permitted"), { code: "EPERM" });
        });
      }
      await write("first", false);
      await expect(write("second", false)).rejects.toThrow(InputError);
      expect(readFileSync(path, "utf8")).toBe("first");
      await write("third", true);
      expect(readFileSync(path, "utf8")).toBe("third");
      expect(readdirSync(folder)).toEqual(["out.txt"]);
    });
  },
);

it("leaves the thread free, and the old file whole, while a large one is written", async () => {
  writeFileAtomically(path, "old", { replace: false });
  const large = new Uint8Array(17 * 2 ** 20);
  const sizes = new Set();
  const watch = setInterval(() => sizes.add(readFileSync(path).length));
  await writeFileInBackground(path, large, { replace: true });
  clearInterval(watch);
  expect([...sizes.add(readFileSync(path).length)]).toEqual([3, large.length]);
});
