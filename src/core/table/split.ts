import { decode, LoadedText } from "../../kernels/scan";
import { InputError } from "../errors";
import { formatCount } from "../format";
import { LIMITS } from "../limits";
import type { Source, SourceReader } from "../runner";
import type { Position } from "./table";

/** Cuts `length` bytes of the source into at most `most` records. The last may be cut short. */
export function splitRecords(
  reader: SourceReader,
  { source, delimiter }: { source: Source; delimiter: string },
  start: Position,
  length: number,
  most: number,
): TextRecord[] {
  const text = loadText(reader, source, start.offset, length);
  text.begin(delimiter, LIMITS.cellBytes);
  const list = text.split(most);
  if (text.kernel.tooLong.value) throw new InputError(CELL_TOO_LONG);

  let last = 0;
  for (let at = 0; at < list.length; at += HEAD + 2 * list[at]) last = Math.min(list[at + 2], text.length);
  const stretch = new Stretch(start, list, text.bytes(0, last).slice());
  const records: TextRecord[] = [];
  for (let at = 0, from = 0; at < list.length; at += HEAD + 2 * list[at]) {
    const to = Math.min(list[at + 2], last);
    records.push(new TextRecord(stretch, at, from, to));
    from = to;
  }
  return records;
}

export function loadText(reader: SourceReader, source: Source, offset: number, length: number): LoadedText {
  return new LoadedText(length, (target) => reader.read(source, offset, target));
}

export const CELL_TOO_LONG = `A cell is longer than ${formatCount(LIMITS.cellBytes, "byte")}, which is the limit.`;

/** A record's width, line and end come before its cells in the kernel's list. */
const HEAD = 3;

/** The text of some records, decoded once, and the kernel's list of them. */
class Stretch {
  private readonly text: string;
  private lines: string[] | undefined;

  constructor(
    readonly start: Position,
    readonly list: Int32Array,
    private readonly bytes: Uint8Array,
  ) {
    this.text = decode(bytes);
  }

  slice(from: number, to: number): string {
    const isOneToOne = this.text.length === this.bytes.length;
    return isOneToOne ? this.text.slice(from, to) : decode(this.bytes.subarray(from, to));
  }

  line(index: number): string {
    return (this.lines ??= splitLines(this.text))[index];
  }
}

/** One record of the file. Its cells are decoded only when they are asked for. */
export class TextRecord implements Position {
  readonly width: number;
  readonly line: number;
  readonly offset: number;
  /** The offset of the next record. */
  readonly end: number;

  constructor(
    private readonly stretch: Stretch,
    private readonly at: number,
    from: number,
    to: number,
  ) {
    this.width = stretch.list[at];
    this.line = stretch.start.line + stretch.list[at + 1];
    this.offset = stretch.start.offset + from;
    this.end = stretch.start.offset + to;
  }

  /** As written, without its line break. */
  get text(): string {
    const { list, start } = this.stretch;
    const line = list[this.at + 1];
    const nextLine = list[this.at + HEAD + 2 * this.width + 1];
    if (nextLine === line + 1) return this.stretch.line(line);
    const base = start.offset;
    return withoutLineBreak(this.stretch.slice(this.offset - base, this.end - base));
  }

  get endLine(): number {
    return this.line + splitLines(this.text).length - 1;
  }

  /** A cell as written, quotes included. Empty past the last. */
  raw(index: number): string {
    if (index < 0 || index >= this.width) return "";
    const at = this.at + HEAD + 2 * index;
    return this.stretch.slice(this.stretch.list[at], this.stretch.list[at + 1]);
  }

  cell(index: number): string {
    return unquote(this.raw(index));
  }

  /** The first `count` cells, trimmed. */
  cells(count: number = this.width): string[] {
    const cells: string[] = [];
    for (let index = 0; index < count && index < this.width; index++) cells.push(trimCell(this.cell(index)));
    return cells;
  }

  /** The record's text ahead of a cell. */
  before(index: number): string {
    return this.stretch.slice(this.offset - this.stretch.start.offset, this.stretch.list[this.at + HEAD + 2 * index]);
  }
}

export function unquote(raw: string): string {
  const quoted = raw.length > 1 && raw.startsWith('"') && raw.endsWith('"');
  return quoted ? raw.slice(1, -1).replaceAll('""', '"') : raw;
}

/** Without the blanks, control characters and zero-width marks at its ends. */
export function trimCell(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && isInvisible(text, start)) start++;
  while (end > start && isInvisible(text, end - 1)) end--;
  return text.slice(start, end);
}

/** Trimmed text as a category's level: one Unicode form, and one kind of space. */
export function asLevel(text: string): string {
  return text.normalize().replace(/[\u00a0\u2007\u202f]/g, " ");
}

function isInvisible(text: string, index: number): boolean {
  const code = text.charCodeAt(index);
  return code <= 0x20 || (code > 0x7f && /[\s\u200b\u200e\u200f\u202a-\u202e\u2060]/.test(text[index]));
}

export function splitLines(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}

export function withoutLineBreak(text: string): string {
  return text.slice(
    0,
    text.length - Number(text.endsWith("\n")) - Number(text.endsWith("\r") || text.endsWith("\r\n")),
  );
}
