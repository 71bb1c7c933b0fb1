// Builds the kernels, then the bundles. Name some (`scan`, `cli`, …) to build only those.
import { build, type BuildOptions } from "esbuild";

const node: BuildOptions = { platform: "node", target: "node20", format: "cjs", mainFields: ["module", "main"] };

/** AssemblyScript modules, with the compiler flags particular to each. */
const kernels: Record<string, string[]> = {
  scan: [],
  // Shared memory, because growing it leaves earlier views valid.
  algebra: ["--enable", "threads", "--sharedMemory", "--initialMemory", "16", "--maximumMemory", "32768"],
};

const bundles: Record<string, BuildOptions> = {
  cli: { ...node, entryPoints: ["src/cli/main.ts"] },
  thread: { ...node, entryPoints: ["src/engine/thread.ts"] },
  worker: { ...node, entryPoints: ["src/engine/worker.ts"] },
  extension: { ...node, entryPoints: ["src/extension/main.ts"], external: ["vscode"] },
  panel: { platform: "browser", target: "es2022", entryPoints: ["src/panel/main.tsx"] },
};

async function compileKernel(name: string, flags: string[]): Promise<void> {
  const { main } = await import("assemblyscript/asc");
  const common = [
    "-O3",
    "--noAssert",
    "--runtime",
    "stub",
    "--enable",
    "simd",
    "--use",
    "abort=",
    "--disableWarning",
    "112",
  ];
  const files = [`src/kernels/assembly/${name}.ts`, "--outFile", `build/${name}.wasm`];
  const { error } = await main([...files, ...common, ...flags], { stderr: process.stderr });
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

async function buildAll(only: string[]): Promise<void> {
  const wanted = ([name]: [string, unknown]): boolean => only.length === 0 || only.includes(name);
  for (const [name, flags] of Object.entries(kernels).filter(wanted)) await compileKernel(name, flags);
  for (const [name, options] of Object.entries(bundles).filter(wanted)) await bundle(name, options);
}

void buildAll(process.argv.slice(2));
