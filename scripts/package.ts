// Builds, and writes the .vsix to the root.
import manifest from "../package.json" with { type: "json" };
import { build } from "./programs.ts";
import { packageExtension } from "./vsix.ts";

build();
await packageExtension(`${manifest.name}-${manifest.version}.vsix`);
