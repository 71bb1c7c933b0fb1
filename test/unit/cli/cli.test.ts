import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { ThreadedRunner } from "../../../src/engine/threaded-runner";
import { csv, randomProblem, times } from "../core/support";

const folder = mkdtempSync(join(tmpdir(), "theta-cli-"));
afterAll(() => rmSync(folder, { recursive: true }));
const write = (name, content) => writeFileSync(join(folder, name), content);
const node = (...args) => spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 28 });
const theta = (...args) => node(resolve("dist/cli.js"), ...args);

write("line.csv", "x,y\n1,3.1\n2,4.9\n3,7.2\n4,8.8\n5,11.1\n");
write("typo.csv", "x,y\n1,3.1\n2,4.9\n3,7.2\n4,8.o\n5,11.1\n6,12.9\n");

it.each([
  [["fit", "line.csv"], 0, /y = 1\.05 \+ 1\.99·x/],
  [["fit", "nowhere.csv"], 1, /Cannot read `nowhere.csv`: no such file/],
  [["fit", "."], 1, /Cannot read/],
  [["fit", "line.csv", "--formula", "y ~ x + xx"], 1, /y ~ x \+ xx\n {10}\^\^\n/],
  [["fit", "line.csv", "--solver", "batch", "--alpha", "9", "--json"], 1, /"status": "diverged"/],
  [["fit", "line.csv", "--solver", "newton"], 2, /one of auto, normal/],
  [["fit", "line.csv", "--alpha", "-1"], 2, /above 0/],
  [["fit", "line.csv", "--iterations", "1e9"], 2, /10000000/],
  [["fit", "line.csv", "--lambda", "1,000"], 2, /'1,000' is invalid/],
  [["fit", "line.csv", "--colour"], 2, /unknown option/],
  [["fit", "line.csv", "--encoding", "klingon"], 1, /not a known encoding/],
  [["fit", "line.csv", "--save", "line.csv/m.theta.json"], 1, /Cannot write/],
  [["fit"], 2, /missing/],
  [["--help"], 0, /predict/],
  [["check", "line.csv"], 0, /^$/],
  [["check", "typo.csv"], 1, /^typo.csv:5:3: warning: .* \[not-a-number\]\n$/],
  [["check", "typo.csv", "--silence", "not-a-number"], 0, /^$/],
])("theta %j exits with %d", (args, status, pattern) => {
  const run = theta(...args);
  expect(run.status).toBe(status);
  expect(run.stdout + run.stderr).toMatch(pattern);
});

it("honours a byte order mark and --encoding", () => {
  const text = "größe €,y\n1,3\n2,5\n4,9\n";
  write("utf16.csv", Buffer.from(`\ufeff${text}`, "utf16le"));
  write("ansi.csv", Buffer.from(text.replace("€", "\x80"), "latin1"));
  for (const args of [["utf16.csv"], ["ansi.csv", "--encoding", "windows-1252"]]) {
    expect(JSON.parse(theta("fit", ...args, "--json").stdout).coefficients[1]).toMatchObject({
      term: "größe €",
      estimate: 2,
    });
  }
});

it("keeps control characters out of the terminal", () => {
  write("escape.csv", "a\u009b\u202e,g,y\n1,\x1b]0;x\x07,3\n2,b,5\n4,b,9.5\n5,\x1b]0;x\x07,11\n7,b,15\n");
  for (const args of [[], ["--json"], ["--formula", "y ~ \x1b[2J"]]) {
    const run = theta("fit", "escape.csv", ...args);
    expect((run.stdout + run.stderr).replaceAll("\n", "")).toMatch(/^[^\p{Cc}\u202e]+$/u);
  }
});

describe("a saved model", () => {
  mkdirSync(join(folder, "models"));
  const flags = ["--formula", "y ~ x", "--lambda", "0.1,1", "--validation", "typo.csv", "--exclude", "3"];

  it("repeats the fit and predicts", () => {
    const first = theta("fit", "line.csv", ...flags, "--json", "--save", "models/m.theta.json");
    expect(theta("fit", "--model", "models/m.theta.json", "line.csv", "--json").stdout).toBe(first.stdout);
    expect(JSON.parse(readFileSync(join(folder, "models/m.theta.json"), "utf8"))).toMatchObject({
      data: "../line.csv",
      settings: { validation: "../typo.csv" },
    });
    expect(theta("predict", "models/m.theta.json", "line.csv").stdout).toMatch(
      /^x,y,prediction,lower,upper\n1,3.1,3\.\d+,,\n/,
    );
  });

  it("never replaces a file unasked, and leaves nothing behind", () => {
    write("models/taken.theta.json", "mine");
    expect(theta("fit", "line.csv", "--save", "models/taken.theta.json").stderr).toMatch(/--force/);
    expect(theta("fit", "line.csv", "--save", "line.csv", "--force").status).toBe(1);
    expect(theta("predict", "models/taken.theta.json", "line.csv").stderr).toMatch(/damaged/);
    expect(readFileSync(join(folder, "models/taken.theta.json"), "utf8")).toBe("mine");
    expect(theta("fit", "line.csv", "--save", "models/taken.theta.json", "--force").status).toBe(0);
    expect(readdirSync(join(folder, "models")).filter((name) => !name.endsWith(".theta.json"))).toEqual([]);
  });
});

describe("fused multiply-adds", () => {
  const { columns, y } = randomProblem(2, 3000, 30);
  write("wide.csv", csv({ ...columns, y }));
  const fitUnder = (flag) => JSON.parse(node(flag, resolve("dist/cli.js"), "fit", "wide.csv", "--json").stdout);

  // Each thread changes from one compiler's code to the other's at a moment of its own.
  it("round alike under both of V8's compilers", () => {
    expect(fitUnder("--liftoff-only")).toEqual(fitUnder("--no-liftoff"));
  });

  it("change no more than the last digits on a processor that lacks them", () => {
    const [fused, plain] = ["--enable-fma3", "--no-enable-fma3"].map((flag) => fitUnder(flag).coefficients);
    expect(plain).toHaveLength(31);
    plain.forEach(({ estimate }, j) => expect(estimate / fused[j].estimate).toBeCloseTo(1, 11));
  });
});

describe("threads", () => {
  const { columns, y } = randomProblem(1, 90_000, 5);
  const text = csv({ ...columns, g: times(y.length, (i) => ["one,\ntwo", "three", ""][i % 97 ? i % 2 : 2]), y });

  it("change no bit of a result", () => {
    write("large.csv", text);
    for (const flags of [
      ["--errors", "robust"],
      ["--lambda", "auto", "--scale", "range"],
    ]) {
      const [one, ...more] = ["1", "2", "5"].map(
        (threads) => theta("fit", "large.csv", "--json", "--threads", threads, ...flags).stdout,
      );
      expect(JSON.parse(one).rows.read).toBe(90_000);
      expect(more).toEqual([one, one]);
    }
  });

  it("that die in the middle of a step lose nothing", () => {
    const died = join(folder, "died");
    write(
      "dying.cjs",
      `require("node:worker_threads").workerData.port.on("message", ({ control }) => {
        Atomics.add(control, 0, 1);
        require("node:fs").writeFileSync(${JSON.stringify(died)}, "");
        process.exit(1);
      });`,
    );
    const runner = new ThreadedRunner({ script: join(folder, "dying.cjs"), threads: 2 });
    runner.expectLongWork();
    // The first step lasts until the helper has claimed the second.
    const run = (_, index) => {
      while (!existsSync(died));
      return 10 * index;
    };
    expect(runner.map({ name: "Counting", run }, null, 3)).toEqual([0, 10, 20]);
    runner.close();
  });
});
