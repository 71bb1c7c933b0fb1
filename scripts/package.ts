// Builds, and writes the .vsix to the root.
import manifest from "../package.json";
import { build } from "./programs";
import { packageExtension } from "./vsix";

build();
void packageExtension(`${manifest.name}-${manifest.version}.vsix`);
