// Builds the kernels, then the bundles. Name some (`scan`, `cli`, …) to build only those.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { build, type BuildOptions } from "esbuild";
import { shareVscode } from "./share-vscode.ts";

const SAMPLE = "media/samples/synthetic-houses.csv";

const node: BuildOptions = {
  platform: "node",
  // The engine also runs inside VS Code, which brings a Node of its own.
  target: "node22",
  format: "cjs",
  // Its source, unlike its default entry, lets the bundler leave out what is not used.
  alias: { "ml-matrix": "./node_modules/ml-matrix/src/index.js" },
};

/** AssemblyScript modules, with the compiler flags particular to each. */
const kernels: Record<string, string[]> = {
  scan: [],
  // Shared memory, because growing it leaves earlier views valid.
  algebra: ["--enable", "threads,relaxed-simd", "--sharedMemory", "--initialMemory", "16", "--maximumMemory", "32768"],
};

const bundles: Record<string, BuildOptions> = {
  cli: { ...node, entryPoints: ["src/cli/launch.ts"] },
  program: {
    ...node,
    entryPoints: ["src/cli/main.ts"],
    // Commander loads this for subcommands that are programs of their own. Theta has none, and it takes 5 ms.
    alias: { ...node.alias, "node:child_process": "node:path" },
    banner: { js: "(function (require, __dirname) {" },
    footer: { js: "})" },
  },
  thread: { ...node, entryPoints: ["src/engine/thread.ts"] },
  worker: { ...node, entryPoints: ["src/engine/worker.ts"] },
  extension: { ...node, entryPoints: ["src/extension/main.ts"], plugins: [shareVscode] },
  panel: { platform: "browser", target: "es2024", entryPoints: ["src/panel/main.tsx"] },
  // One sheet, as each file that a webview loads is a round trip to the extension host.
  styles: { entryPoints: ["media/panel.css"], outfile: "dist/panel.css", sourcemap: false },
};

async function compileKernel(name: string, flags: string[]): Promise<void> {
  const { main } = await import("assemblyscript/asc");
  const common = ["-O3", "--noAssert", "--runtime", "stub", "--enable", "simd", "--use", "abort="];
  // Warning 112 is about exports that take vectors. They are exported to other kernel files, never to JavaScript.
  const quiet = ["--disableWarning", "112"];
  const files = [`src/kernels/assembly/${name}.ts`, "--outFile", `build/${name}.wasm`];
  const { error } = await main([...files, ...common, ...quiet, ...flags], { stderr: process.stderr });
  if (error) throw error;
}

async function bundle(name: string, options: BuildOptions): Promise<void> {
  await build({
    bundle: true,
    minify: true,
    sourcemap: "linked",
    loader: { ".wasm": "binary" },
    outfile: `dist/${name}.js`,
    ...options,
  });
}

/** Runs a fit, and keeps the bytecode of every function that it used. See `src/cli/launch.ts`. */
function cacheProgram(): void {
  const cache = "dist/program.cache";
  const keep = `const { script } = require("./dist/cli.js"); fs.writeFileSync("${cache}", script.createCachedData());`;
  writeFileSync(cache, "");
  // Each run starts from the cache of the last, and adds what a small table or a large one with gaps needs.
  for (const table of [SAMPLE, writeLargeSample()]) {
    execFileSync(process.execPath, ["-e", keep, "fit", table, "--json"], { stdio: ["ignore", "ignore", "inherit"] });
  }
}

/** The sample's rows over and over, until they are read on several threads. */
function writeLargeSample(): string {
  const [header, ...rows] = readFileSync(SAMPLE, "utf8").trimEnd().split("\n");
  const withGap = [...rows, rows[0].replace(/^[^,]*/, "NA")].join("\n");
  const path = "build/large-sample.csv";
  writeFileSync(path, `${header}\n${`${withGap}\n`.repeat(Math.ceil(7e6 / withGap.length))}`);
  return path;
}

async function buildAll(only: string[]): Promise<void> {
  if (only.includes("cli")) only.push("program");
  const wanted = ([name]: [string, unknown]): boolean => only.length === 0 || only.includes(name);
  for (const [name, flags] of Object.entries(kernels).filter(wanted)) await compileKernel(name, flags);
  for (const [name, options] of Object.entries(bundles).filter(wanted)) await bundle(name, options);
  if (wanted(["program", null])) cacheProgram();
}

await buildAll(process.argv.slice(2));
