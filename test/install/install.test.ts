import { listFiles, PackageManager } from "@vscode/vsce";
import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, describe, expect, it } from "vitest";
import { packageExtension } from "../../scripts/vsix";
import { longLine } from "../tables";

const home = mkdtempSync(join(tmpdir(), "theta-install-"));
afterAll(() => rmSync(home, { recursive: true }));

const shell = (command, cwd) => execSync(command, { cwd, encoding: "utf8", stdio: "pipe" });

describe("the .vsix", () => {
  it("is under 1 MB, and holds only what runs", async () => {
    const vsix = await packageExtension(join(home, "theta.vsix"));
    expect(statSync(vsix).size).toBeLessThan(1_000_000);
    const files = await listFiles({ packageManager: PackageManager.None });
    expect(files.filter((file) => !file.startsWith("media/")).sort()).toEqual([
      "LICENSE",
      "README.md",
      "dist/THIRD-PARTY-NOTICES.txt",
      "dist/extension.js",
      "dist/panel.css",
      "dist/panel.js",
      "dist/thread.js",
      "dist/worker.js",
      "docs/findings.md",
      "package.json",
    ]);
  });

  it("gives the notices of the bundled libraries", () => {
    const notices = readFileSync("dist/THIRD-PARTY-NOTICES.txt", "utf8");
    for (const name of ["chart.js", "ml-matrix", "preact", "valibot"]) expect(notices).toContain(`\n${name} `);
  });
});

describe("the CLI fits a file outside the checkout", () => {
  /** A repository of the working tree's files, with nothing built or installed. */
  function freshRepository() {
    const repository = join(home, "repository");
    const files = shell("git ls-files -z --cached --others --exclude-standard").split("\0");
    for (const file of files.filter(existsSync)) cpSync(file, join(repository, file));
    const git = (...args) => execFileSync("git", args, { cwd: repository, stdio: "pipe" });
    git("init");
    git("add", ".");
    git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "-m", "Snapshot");
    return repository;
  }

  function installAndFit(name, source) {
    const project = join(home, name);
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), "{}");
    // Large enough for the helper threads, whose script must have been installed too.
    writeFileSync(join(project, "table.csv"), longLine(2, 40 * 2 ** 20));
    shell(`npm install --prefer-offline --no-audit --no-fund "${source}"`, project);
    const { coefficients } = JSON.parse(shell("npx --no theta fit table.csv --json", project));
    expect(coefficients[1].estimate).toBeCloseTo(2, 9);
  }

  it("when installed from npm pack", () => {
    const tarball = shell(`npm pack --silent --pack-destination "${home}"`).trim().split("\n").at(-1);
    installAndFit("from-tarball", join(home, tarball));
  });

  it("when installed from a git URL", () => {
    installAndFit("from-git", `git+${pathToFileURL(freshRepository())}`);
  });
});
