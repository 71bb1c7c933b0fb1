import { writeFileSync } from "node:fs";
import { importSource } from "./import-source.ts";

const { generatedFiles } = await importSource<typeof import("./generated.ts")>("scripts/generated.ts");
for (const [path, text] of Object.entries(generatedFiles())) writeFileSync(path, text);
