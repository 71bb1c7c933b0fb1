// Prints the tables of docs/performance.md. Name some sections (`npm run bench -- peers`) to run only those.
import { availableParallelism, cpus } from "node:os";
import { benchEditor } from "./bench/editor-actions.ts";
import { benchViews } from "./bench/editor-views.ts";
import { benchDescent, benchDialects, benchFeatures, benchLarge, benchPeers } from "./bench/processes.ts";
import { importSource } from "./import-source.ts";
import { build } from "./programs.ts";

async function runSections(names: string[]): Promise<void> {
  build();
  const engine = await importSource<typeof import("./bench/in-process.ts")>("scripts/bench/in-process.ts");
  const sections: Record<string, () => void | Promise<void>> = {
    accuracy: engine.benchAccuracy,
    peers: benchPeers,
    descent: benchDescent,
    dialects: benchDialects,
    features: benchFeatures,
    views: benchViews,
    large: benchLarge,
    editor: benchEditor,
    linter: engine.benchLinter,
  };
  const unknown = names.find((name) => !(name in sections));
  if (unknown) throw new Error(`There is no section ${unknown}. They are ${Object.keys(sections).join(", ")}.`);
  console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}`);
  for (const name of names.length > 0 ? names : Object.keys(sections)) await sections[name]();
}

await runSections(process.argv.slice(2));
