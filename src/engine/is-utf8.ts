import { closeSync, openSync, readSync, statSync } from "node:fs";
import { TextDecoder } from "node:util";
import { withFileErrors } from "./file-errors";
import { stampOf } from "./open-table";

const CHUNK_BYTES = 2 ** 20;

/** Every question about a fit asks again about the same validation file. */
let last: { stamp: string; isUtf8: boolean } | undefined;

/** Whether a whole file is UTF-8 text. False for a pipe, which looking would empty. */
export function isUtf8File(path: string): boolean {
  const stamp = stampOf({ path });
  if (last?.stamp !== stamp) {
    last = { stamp, isUtf8: withFileErrors(path, () => statSync(path).isFile() && decodesAsUtf8(path)) };
  }
  return last.isUtf8;
}

function decodesAsUtf8(path: string): boolean {
  const decoder = new TextDecoder();
  const chunk = new Uint8Array(CHUNK_BYTES);
  const descriptor = openSync(path, "r");
  try {
    for (;;) {
      const size = readSync(descriptor, chunk);
      const text = decoder.decode(chunk.subarray(0, size), { stream: size > 0 });
      // UTF-16 can be valid UTF-8, but is then full of NULs.
      if (text.includes("\ufffd") || text.includes("\0")) return false;
      if (size === 0) return true;
    }
  } finally {
    closeSync(descriptor);
  }
}
