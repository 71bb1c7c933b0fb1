import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Writes the licence of every library that is in a bundle. The source maps say which those are. */
export function writeNotices(): void {
  const holders = new Map<string, string[]>();
  for (const folder of bundledPackages()) {
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const text = licenceOf(folder);
    holders.set(text, [...(holders.get(text) ?? []), `${name} ${version}`]);
  }
  const sections = [...holders].map(([text, names]) => `${names.join("\n")}\n\n${text}\n`);
  const heading = "Theta's bundles hold the libraries below, each under the licence that follows its name.\n";
  writeFileSync("dist/THIRD-PARTY-NOTICES.txt", [heading, ...sections].join(`\n${"-".repeat(80)}\n\n`));
}

function bundledPackages(): string[] {
  const maps = readdirSync("dist").filter((name) => name.endsWith(".js.map"));
  const sources: string[] = maps.flatMap((name) => JSON.parse(readFileSync(join("dist", name), "utf8")).sources);
  const folders = sources.flatMap((source) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(source) ?? []);
  return [...new Set(folders.map(installedCopy))].sort();
}

/** A library that comes ready bundled names its own libraries by paths on its author's machine. */
function installedCopy(folder: string): string {
  const path = join("dist", folder);
  return existsSync(path) ? path : folder.slice(folder.lastIndexOf("node_modules/"));
}

function licenceOf(folder: string): string {
  const files = readdirSync(folder).filter((name) => /^(licen[cs]e|notice)/i.test(name));
  if (files.length === 0) throw new Error(`${folder} has no licence file.`);
  return files.map((name) => readFileSync(join(folder, name), "utf8").trim()).join("\n\n");
}
