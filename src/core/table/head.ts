// The first records of a file, and the separator that cuts them best.
import { decode } from "../../kernels/scan";
import { InputError } from "../errors";
import { formatCount } from "../format";
import { LIMITS } from "../limits";
import { sizeOf, type Source, type SourceReader } from "../runner";
import { requireText } from "./file-kind";
import { kindOfCell } from "./parse-cell";
import { isComment, isEmptyLine } from "./spellings";
import { splitLines, splitRecords, trimCell, type TextRecord } from "./split";
import type { Position } from "./table";

export interface Head {
  delimiter: string;
  /** Whole records, empty ones included. */
  records: TextRecord[];
  /** Those that are neither empty nor comments. */
  content: TextRecord[];
  /** The width of the table's rows. */
  width: number;
}

/** In order of preference. */
const DELIMITERS = ["\t", ";", ",", "|", " "];
const FIRST_BYTES = 16_384;
/** Enough to see past the settings that an instrument writes above its table. */
const FIRST_RECORDS = 200;
/** The head grows until it has this many records with content. */
const LEAST_CONTENT = 12;
/** It grows this many times over in search of numbers. */
const MOST_PREAMBLE_GROWTH = 4;
const MOST_BYTES = 64 * 2 ** 20;
/** How many records, and cells of each, a separator is judged on. */
const JUDGED = 8;
/** The best score that blanks can have as the separator. The others can reach 1. */
const BLANKS_PRIOR = 0.85;

export function readHead(reader: SourceReader, source: Source, given: string | undefined, throughLine: number): Head {
  const size = sizeOf(source);
  const first = new Uint8Array(Math.min(size, FIRST_BYTES));
  let text = decode(first.subarray(0, reader.read(source, 0, first)));
  const start: Position = { offset: text.startsWith("\ufeff") ? 3 : 0, line: 1 };
  text = text.replace(/^\ufeff/, "");
  requireText(text);

  const declared = /^"?sep=(.)"?[,;\t]*(\r\n|\r|\n)/i.exec(text);
  if (declared && declared[1] < "\x7f" && declared[1] !== '"') {
    start.offset += declared[0].length;
    start.line++;
    given ??= declared[1];
  }
  const split = (delimiter: string): Head => splitHead(reader, source, delimiter, start, throughLine);
  const candidates = given === undefined ? candidatesIn(text, size > FIRST_BYTES) : [given];
  const head = candidates.length === 1 ? split(candidates[0]) : bestOf(candidates, split);
  if (head.width > LIMITS.columns) {
    throw new InputError(`The table has more than ${formatCount(LIMITS.columns, "column")}, which is the limit.`);
  }
  return head;
}

/** The comma is always one, since it also stands for a single column. */
function candidatesIn(text: string, isCut: boolean): string[] {
  const onlyPreamble = isCut && isComment(splitLines(text).at(-2) ?? text);
  // Runs of tabs may line columns up, as runs of spaces do.
  const occurs = (delimiter: string): boolean =>
    text.includes(delimiter) || (delimiter === " " && text.includes("\t\t"));
  return DELIMITERS.filter((delimiter) => delimiter === "," || onlyPreamble || occurs(delimiter));
}

function bestOf(candidates: string[], split: (delimiter: string) => Head): Head {
  let best: { head: Head; score: number } | undefined;
  let refusal: unknown;
  for (const delimiter of candidates) {
    if (best && best.score >= (delimiter === " " ? BLANKS_PRIOR : 1)) continue;
    try {
      const head = split(delimiter);
      const score = scoreOf(head);
      if (!best || score > best.score) best = { head, score };
    } catch (error) {
      // Under the wrong separator, a wide row is one cell that is too long.
      if (!(error instanceof InputError)) throw error;
      if (delimiter === ",") refusal = error;
    }
  }
  if (!best || (refusal && best.score < 0)) throw refusal;
  return best.head;
}

function splitHead(
  reader: SourceReader,
  source: Source,
  delimiter: string,
  start: Position,
  throughLine: number,
): Head {
  const rest = sizeOf(source) - start.offset;
  for (let growth = 1; ; growth *= 4) {
    const length = Math.min(rest, FIRST_BYTES * growth);
    const most = FIRST_RECORDS * growth;
    const records = splitRecords(reader, { source, delimiter }, start, length, most);
    const isAll = length === rest && records.length < most;
    if (length < rest) records.pop();
    const content = records.filter((record) => hasContent(record, delimiter));
    // The middle records are taken for the table's body, so they should be past any preamble.
    const inBody = growth > MOST_PREAMBLE_GROWTH || holdsValue(content[content.length >> 2]);
    const enough = inBody && content.filter(({ line }) => line > throughLine).length >= LEAST_CONTENT;
    if (enough || isAll || FIRST_BYTES * growth >= MOST_BYTES) {
      if (content.length === 0 && !isAll) throw new InputError("There is no table in the first 64 MB of the file.");
      const body = content.filter(({ line }) => line >= throughLine);
      return { delimiter, records, content, width: usualWidth(body) };
    }
  }
}

function holdsValue(record: TextRecord | undefined): boolean {
  return !record || record.width > JUDGED || record.cells().some((cell) => kindOfCell(cell) !== "text");
}

function hasContent(record: TextRecord, delimiter: string): boolean {
  if (/^"?-?\w/.test(record.raw(0))) return true;
  const { text } = record;
  // A data row may begin with `#12` or `#FF0000`.
  const tagged =
    record.width > 1 &&
    /^"?#\w+"?$/.test(record.raw(0)) &&
    kindOfCell(trimCell(record.cell(record.width - 1))) === "value";
  return !isEmptyLine(text, delimiter) && (tagged || !isComment(text));
}

/** The width that holds the most cells. Later records count for more, as a preamble comes first. */
function usualWidth(records: TextRecord[]): number {
  const weights = new Map<number, number>();
  records.forEach(({ width }, index) => {
    const weight = (1 + index / records.length) * Math.min(width, 3);
    weights.set(width, (weights.get(width) ?? 0) + weight);
  });
  return [...weights].reduce((best, entry) => (entry[1] > best[1] ? entry : best), [0, 0])[0];
}

/** The right separator cuts rows of one width, whose cells are values and not scraps of several. */
function scoreOf({ delimiter, content, width }: Head): number {
  if (width < 2 && delimiter !== ",") return -1;
  const regular = content.filter((record) => record.width === width);
  // One name over `2 kg` or `2024-03-15 18:30` is one column.
  const isOneCell = ({ text }: TextRecord): boolean => /[^\d\s.,-]/.test(text) && kindOfCell(text.trim()) !== "text";
  if (delimiter === " " && content[0].width === 1 && regular.slice(-JUDGED).every(isOneCell)) return -1;
  const cells = regular.slice(-JUDGED).flatMap((record) => record.cells(JUDGED).filter((cell) => cell !== ""));
  const quality = cells.reduce((sum, cell) => sum + cellQuality(cell), 0) / Math.max(1, cells.length);
  // A single column, or one cut at blanks, is the explanation of last resort.
  const prior = width < 2 ? 0.7 : delimiter === " " ? BLANKS_PRIOR : 1;
  return (prior * quality * (regular.length + 1)) / (content.length + 1);
}

function cellQuality(cell: string): number {
  const kind = kindOfCell(cell);
  if (kind === "value") return 1;
  if (kind === "amount") return 0.75;
  const isScrap = /\t|\d[;|]|[;|]-?\d|\d,\S|\S,-?\d|^[\d.-]+ (.* )?[\d.-]+( |$)|\d {2}| {2}-?\d|[,;]$|"[,;]|[,;]"/.test(
    cell,
  );
  return isScrap ? 0.1 : 0.5;
}
