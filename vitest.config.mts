import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vitest/config";

/** Imports a kernel as its bytes, as the bundler does. */
const wasmBytes: Plugin = {
  name: "wasm-bytes",
  enforce: "pre",
  load: (id: string): string | undefined =>
    id.endsWith(".wasm") ? `export default Buffer.from("${readFileSync(id, "base64")}", "base64");` : undefined,
};

export default defineConfig({
  plugins: [wasmBytes],
  test: { include: ["test/unit/**/*.test.ts"], testTimeout: 120_000 },
});
