import { writeFileSync } from "node:fs";
import { importSource } from "./import-source";

void importSource<typeof import("./generated")>("scripts/generated.ts").then(({ generatedFiles }) => {
  for (const [path, text] of Object.entries(generatedFiles())) writeFileSync(path, text);
});
