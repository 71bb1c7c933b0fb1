import { parse } from "csv-parse/sync";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { InputError } from "../../../src/core/errors";
import { locate } from "../../../src/core/table/locate";
import { dataView } from "../../../src/core/table/profile";
import { times } from "../core/support";
import { blockRecords } from "./records";
import { inlineRunner } from "../../../src/engine/inline-runner";
import { columnsOf, findingsOf, read } from "./read-text";

const check = (numRuns, ...parts) => fc.assert(fc.property(...parts), { seed: 7, numRuns });
const textOf = (units, maxLength) => fc.string({ unit: fc.constantFrom(...units), maxLength, size: "max" });
const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
const lineEnd = fc.constantFrom("\n", "\r\n", "\r");
const blockBytes = fc.integer({ min: 1, max: 200 });
const recordsOf = (table) => table.blocks.flatMap((_, block) => blockRecords(inlineRunner, table, block));

it("reads back a random table in a random dialect", async () => {
  const row = fc.record({
    size: fc.integer({ min: -1e8, max: 1e8 }).map((cents) => cents / 100),
    kind: fc.constantFrom("red", "dark blue", "a,b", "x;y", 'say "hi"', "two\nlines", "São"),
    day: fc.integer({ min: -20_000, max: 40_000 }),
    count: fc.nat(5000),
  });
  const dialect = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t", "|", "  ", ", "),
    decimal: fc.constantFrom(".", ","),
    quoteAll: fc.boolean(),
    header: fc.boolean(),
    preamble: fc.constantFrom("", "\ufeff", "# remark\n", "Results\n\n"),
    lineEnd,
  });
  await check(1000, fc.array(row, { minLength: 3, maxLength: 30 }), dialect, blockBytes, (rows, style, size) => {
    const needsQuotes = (cell) => style.quoteAll || /["\n]/.test(cell) || cell.includes(style.delimiter[0]);
    const line = (cells) => cells.map((cell) => (needsQuotes(cell) ? quoted(cell) : cell)).join(style.delimiter);
    const iso = (day) => new Date(day * 86_400_000).toISOString().slice(0, 10);
    const cells = rows.map((r) => [String(r.size).replace(".", style.decimal), r.kind, iso(r.day), String(r.count)]);
    const names = ["size", "kind", "day", "count"];
    const text = style.preamble + [...(style.header ? [names] : []), ...cells].map(line).join(style.lineEnd);
    expect(Object.values(columnsOf(read(text, {}, size)))).toEqual(names.map((name) => rows.map((r) => r[name])));
  });
});

it("cuts cells as csv-parse does, in blocks of any size", async () => {
  const cell = textOf(["a", "7", ",", '"', "\n", "\r\n", "é", "😀", "b c"], 12);
  const written = fc
    .tuple(cell, fc.boolean())
    .map(([text, force]) => (force || /[",\n]/.test(text) ? quoted(text) : text));
  const types = ["a", "b", "c"].map((column) => ({ column, type: "category" }));
  await check(1000, fc.array(fc.tuple(written, written), { maxLength: 20 }), lineEnd, blockBytes, (rows, end, size) => {
    const text = ["a,b,c", ...rows.map((cells, row) => [row, ...cells].join(","))].join(end);
    const table = read(text, { delimiter: ",", header: 1, types }, size);
    expect(recordsOf(table)).toEqual(parse(text, { record_delimiter: end, from: 2 }));
  });
});

it("agrees with Number() bit for bit", async () => {
  const double = fc.double({ noNaN: true, min: -1e308, max: 1e308 });
  const ordinary = fc.tuple(fc.integer(), fc.integer({ min: 1 })).map(([a, b]) => a / b);
  const digits = (most) => textOf([..."0123456789"], most);
  const number = fc.oneof(
    double.map(String),
    fc.tuple(fc.oneof(double, ordinary), fc.integer({ min: 1, max: 25 })).map(([x, count]) => x.toPrecision(count)),
    fc.tuple(digits(24), digits(24)).map(([whole, fraction]) => `${whole || 0}.${fraction}`),
    fc.tuple(digits(19), fc.integer({ min: -345, max: 280 })).map(([whole, power]) => `-1${whole}e${power}`),
    // Ties between two doubles, and their neighbours.
    fc
      .tuple(fc.bigInt(2n ** 52n, 2n ** 53n), fc.bigInt(0n, 30n), fc.bigInt(-1n, 1n))
      .map(([m, shift, off]) => String(((2n * m + 1n) << shift) + off)),
  );
  await check(300, fc.array(number, { minLength: 300, maxLength: 300 }), (texts) => {
    const rows = texts.map((text) => `${text};"${text}"; ${text.replace(".", ",")}\n`);
    const types = Object.entries({ a: "decimal-point", b: "decimal-point", c: "decimal-comma" }).map(
      ([column, type]) => ({ column, type }),
    );
    const values = texts.map(Number);
    expect(columnsOf(read(`a;b;c\n${rows.join("")}`, { types }))).toEqual({ a: values, b: values, c: values });
  });
});

it("takes nothing for a number that Number() refuses", async () => {
  const types = ["a", "b", "c"].map((column) => ({ column, type: "decimal-point" }));
  const cell = textOf([..."0123456789012345678901234567890123456789..--+e:/z"], 36).filter((text) => /\d/.test(text));
  await check(200, fc.array(fc.tuple(cell, cell, cell), { minLength: 100, maxLength: 100 }), (rows) => {
    const lines = rows.map((cells, row) => `1,${(row % 2 ? cells.map(quoted) : cells).join()}`);
    const { a, b, c } = columnsOf(read(`id,a,b,c\n${lines.join("\n")}`, { header: 1, delimiter: ",", types }));
    // A trailing minus is an accountant's.
    const expected = (text) => (/^[\d.][^-]*-$/.test(text) ? -Number(text.slice(0, -1)) : Number(text));
    const finite = (value) => (Number.isFinite(value) ? value : null);
    expect(rows.map((_, i) => [a[i], b[i], c[i]].map(finite))).toEqual(
      rows.map((row) => row.map(expected).map(finite)),
    );
  });
});

it("lists exactly the cells that have no value", async () => {
  const row = fc.oneof(
    { weight: 9, arbitrary: fc.tuple(...times(2, () => fc.constantFrom("1", "2.5", "3", "4", "", "NA", "oops"))) },
    fc.constant(["1", "2", "3", "4"]),
  );
  const level = fc.constantFrom("red", "blue", "", "NA");
  await check(300, fc.array(fc.tuple(row, level), { maxLength: 40 }), blockBytes, (rows, size) => {
    const lines = rows.map(([[a, ...rest], kind], id) => [id, a, kind, ...rest].join());
    for (const { values, gaps } of read(["id,a,kind,b", "0,1,red,2", ...lines].join("\n"), {}, size).blocks) {
      expect([...gaps]).toEqual([...values.keys()].filter((place) => !Number.isFinite(values[place])));
    }
  });
});

it("reads or refuses arbitrary bytes, the same in blocks of any size", async () => {
  const pieces = [...',,;\t "\n\n\r#-.e%012a\0é', "12", "NA", "Total", "1/2/24", "1:30", "sep=", "\ufeff"];
  const bytes = fc.oneof(fc.uint8Array({ maxLength: 60 }), { weight: 5, arbitrary: textOf(pieces, 150) });
  await check(3000, bytes, blockBytes, (input, size) => {
    let table;
    try {
      table = read(input);
    } catch (error) {
      if (error instanceof InputError) return;
      throw error;
    }
    const inBlocks = read(input, {}, size);
    expect(columnsOf(inBlocks)).toEqual(columnsOf(table));
    expect([recordsOf(inBlocks), inBlocks.skipped]).toEqual([recordsOf(table), table.skipped]);
    expect(locate(inlineRunner, inBlocks, { column: 0 })).toEqual(locate(inlineRunner, table, { column: 0 }));
    dataView(inlineRunner, table, 0);
    findingsOf(input);
  });
});
