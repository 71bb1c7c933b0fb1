import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { FITTING_FLAGS, READING_FLAGS } from "../../src/cli/flags";
import { csv, fit, randomSource, times } from "./core/support";

const read = (path) => readFileSync(path, "utf8").replaceAll("\r\n", "\n");
const pages = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];

const folder = mkdtempSync(join(tmpdir(), "theta-docs-"));
cpSync("media/samples", join(folder, "media/samples"), { recursive: true });
afterAll(() => rmSync(folder, { recursive: true }));

describe.each(pages)("%s", (page) => {
  const text = read(page);
  const examples = [...text.matchAll(/```console\n([^]*?)```/g)].flatMap(([, block]) => block.split(/^\$ /m).slice(1));

  // The lines under a command are how some lines of its output begin.
  it.each(examples.map((example) => example.trimEnd().split("\n")))("%s", (command, ...shown) => {
    const [, ...args] = command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
    const { stdout } = spawnSync(process.execPath, [resolve("dist/cli.js"), ...args], {
      cwd: folder,
      encoding: "utf8",
    });
    expect(shown.length).toBeGreaterThan(0);
    for (const line of shown) expect(`\n${stdout}`).toContain(`\n${line}`);
  });

  it("links only to what exists", () => {
    const links = [...text.matchAll(/\]\(([^)#]*)(?:#([^)]*))?\)/g)];
    const isBroken = ([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return (
        !existsSync(target) ||
        (anchor && !new RegExp(`^#+ ${anchor.replaceAll("-", "[ -]")}$`, "im").test(read(target)))
      );
    };
    expect(links.filter(isBroken).map(([link]) => link)).toEqual([]);
  });
});

it("lists every flag", () => {
  const page = read("docs/cli.md");
  const names = [...FITTING_FLAGS, ...READING_FLAGS].map(({ flags }) => flags.split(" ")[0]);
  expect(names.filter((name) => !page.includes(`| \`${name}\``))).toEqual([]);
});

it("fits every formula in the table of formulas", () => {
  const { uniform } = randomSource(1);
  const columns = Object.fromEntries(
    ["a", "b", "c", "Temperature (°C)", "y"].map((name) => [name, times(40, () => 1 + uniform())]),
  );
  const table = csv({ x: times(40, (i) => 1 + (i % 5)), ...columns });
  const cells = read("docs/formulas.md")
    .split("\n## ")[0]
    .match(/^\| `.*?(?= +\| )/gm);
  const written = cells.flatMap((cell) =>
    [...cell.matchAll(/`` (.*) ``|`([^`]+)`/g)].map(([, long, short]) => long ?? short),
  );
  expect(written.length).toBeGreaterThan(10);
  for (const text of written)
    expect(fit(table, { formula: text.includes("~") ? text : `y ~ ${text}` }).rows.used).toBe(40);
});
