import { createRequire } from "node:module";
import { basename, resolve } from "node:path";
import { build } from "esbuild";

/** Loads a module that imports the core, by way of a bundle: only the bundler knows how to import a kernel. */
export async function importSource<Module>(path: string): Promise<Module> {
  const outfile = resolve("build", `${basename(path, ".ts")}.cjs`);
  await build({
    entryPoints: [path],
    outfile,
    bundle: true,
    platform: "node",
    loader: { ".wasm": "binary" },
  });
  return createRequire(outfile)(outfile) as Module;
}
