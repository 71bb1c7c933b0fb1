// Finds the header and the first data row among a file's first records.
import { InputError } from "../errors";
import type { ReadSettings } from "../settings";
import type { Head } from "./head";
import { describeHeader } from "./header";
import { kindOfCell } from "./parse-cell";
import { isComment, isEmptyLine, isExportDetail, isUnit } from "./spellings";
import type { TextRecord } from "./split";
import type { Header, Position, SkippedLines, SkipReason } from "./table";

export interface Layout {
  header: Header | null;
  /** Where the data begins. */
  start: Position;
  /** A row of `leastWidth` to `width` cells is whole. */
  width: number;
  leastWidth: number;
  skipped: SkippedLines[];
  /** The first data rows. */
  rows: TextRecord[];
}

/** The header is judged by this many columns, and their types by this many rows. */
const JUDGED_COLUMNS = 64;
const JUDGED_ROWS = 6;

export function findLayout(head: Head, settings: ReadSettings): Layout {
  const { records, content, delimiter } = head;
  const shapes = new Shapes(head);
  const first = firstDataRow(head, shapes);
  const names = chooseHeader(head, shapes, first, settings.header);

  const below = content.filter((record) => record.offset > (names?.offset ?? -1));
  const isAbove = (record: TextRecord): boolean => record.offset < (first?.offset ?? 0);
  const isSkipped = (record: TextRecord): boolean => {
    if (!isAbove(record) || settings.keepLines?.includes(record.line)) return false;
    if (names) return shapes.isUnitsRow(record);
    return settings.header === "none" ? record.width < head.width : !shapes.isDirtyData(record);
  };
  const firstKept = below.findIndex((record) => !isSkipped(record));
  const rows = firstKept < 0 ? [] : below.slice(firstKept);
  const last = records[records.length - 1];
  const start = rows[0] ?? { offset: last.end, line: last.endLine + 1 };

  const skipped = records
    .filter((record) => record.offset < start.offset && record !== names && !isEmptyLine(record.text, delimiter))
    .map((record) => ({ line: record.line, endLine: record.endLine, reason: reasonFor(record, names) }));
  const { header, width, leastWidth } = describeHeader(names, rows, head);
  if (header && settings.header !== undefined) header.doubt = header.doubt === "numbers" ? null : header.doubt;
  else if (header && names && shapes.isDoubtful(names)) header.doubt ??= "numbers";
  return { header, start: { offset: start.offset, line: start.line }, width, leastWidth, skipped, rows };
}

function reasonFor(record: TextRecord, names: TextRecord | undefined): SkipReason {
  if (isComment(record.text)) return "comment";
  return names && record.offset > names.offset ? "units" : "title";
}

/** The first record that is plainly data, past any export details that only look like it. */
function firstDataRow({ content, records, width }: Head, shapes: Shapes): TextRecord | undefined {
  const first = content.findIndex((record) => shapes.isData(record));
  if (first < 0) return undefined;
  // Details such as `Samples,100` are few, and the real header follows them.
  const reach = Math.min(content.length / 2, first + 20);
  for (let index = first + 1; index < reach; index++) {
    const [previous, record, next] = content.slice(index - 1, index + 2);
    const afterGap = previous.end < record.offset || previous.width < width || isExportDetail(previous.cell(0));
    if (!afterGap || next?.offset !== record.end || !shapes.isLabels(record)) continue;
    const isRepeat = records.some((other) => other.offset < record.offset && other.text === record.text);
    const hasHeader = first > 0 && shapes.isLabels(content[first - 1]) && !isExportDetail(content[first - 1].cell(0));
    if (isRepeat || (hasHeader && shapes.typed.length < 2)) continue;
    return content.slice(index).find((later) => shapes.isData(later)) ?? content[first];
  }
  return content[first];
}

function chooseHeader(
  { records, content, delimiter, width }: Head,
  shapes: Shapes,
  first: TextRecord | undefined,
  setting: ReadSettings["header"],
): TextRecord | undefined {
  if (setting === "none") return undefined;
  if (setting !== undefined) {
    const chosen = records.find(({ line }) => line === setting);
    if (!chosen || isEmptyLine(chosen.text, delimiter)) throw new InputError(`There is no header on line ${setting}.`);
    return chosen;
  }
  if (!first) {
    const regular = content.filter((record) => record.width >= width - 1);
    return regular.slice(0, JUDGED_ROWS).find((record) => 2 * fullness(record) > width) ?? regular[0];
  }

  // The run of label rows nearest above the data: group names, column names, units.
  const run: TextRecord[] = [];
  const above = records.filter((record) => record.offset < first.offset).reverse();
  for (const record of above) {
    const commented = !content.includes(record);
    const isEmpty = commented && isEmptyLine(record.text, delimiter);
    if (isEmpty && run.length > 0 && !run.every(isUnitLike)) break;
    if (!isEmpty && (commented ? namesEveryColumn(record, width) : shapes.isLabels(record))) run.unshift(record);
  }
  const plain = run.filter((record) => content.includes(record));
  const labels = plain.some((record) => 2 * fullness(record) > width) ? plain : run;
  const named = labels.filter((record, index) => index === 0 || !isUnitLike(record));
  const most = Math.max(...named.map(fullness));
  const fullest = named.filter((record) => fullness(record) === most);
  // Over two columns, an export detail is as full as the header.
  if (labels !== plain || (width === 2 && shapes.typed.length === 2)) return fullest.at(-1);
  return fullest.find((record) => !isExportDetail(record.cell(0))) ?? fullest.at(-1);
}

/** Whether a comment could be a header, as `# x y` is. */
function namesEveryColumn(record: TextRecord, width: number): boolean {
  const cells = record.cells();
  const fits = cells.length === width || (cells.length === width + 1 && cells[0].length === 1);
  return fits && !/^(```|~~~)/.test(cells[0]) && cells.every((cell) => kindOfCell(cell.replace(/^#/, "")) !== "value");
}

function fullness(record: TextRecord): number {
  return new Set(record.cells().filter((cell) => cell !== "")).size;
}

function isUnitLike(record: TextRecord): boolean {
  const cells = record.cells(JUDGED_COLUMNS).filter((cell) => cell !== "");
  return 2 * cells.filter(isUnit).length > cells.length;
}

/** Compares a record with the body of the table, in the columns where the body holds numbers or dates. */
class Shapes {
  readonly typed: number[];
  private readonly body: string[][];
  private readonly width: number;
  private readonly delimiter: string;

  constructor({ content, width, delimiter }: Head) {
    const regular = content.filter((record) => record.width === width);
    // Clear of the header, and in a longer table of any footer.
    const from = Math.floor(regular.length / 2);
    this.body = regular.slice(from, from + JUDGED_ROWS).map((record) => record.cells(JUDGED_COLUMNS));
    this.width = width;
    this.delimiter = delimiter;
    this.typed = (this.body[0] ?? []).flatMap((_, column) => {
      const { values, texts } = tally(this.body.map((cells) => cells[column]));
      return values > 0 && values >= texts ? [column] : [];
    });
  }

  isData(record: TextRecord): boolean {
    if (record.width !== this.width && 2 * fullness(record) <= this.width + 1) return false;
    const { values, texts } = tally(this.typedCells(record));
    return record.width >= this.width && values > 0 && texts === 0 && !this.isNumbered(record);
  }

  /** Data with a slip in it, or a cell too few. */
  isDirtyData(record: TextRecord): boolean {
    const { values, texts } = tally(this.typedCells(record));
    return values > 0 && values >= texts && !isExportDetail(record.cell(0));
  }

  isLabels(record: TextRecord): boolean {
    const filled = record.cells(JUDGED_COLUMNS).filter((cell) => cell !== "").length;
    const isTitle = filled === 1 && record.cell(0) !== "" && this.width > 1;
    const fits = 2 * record.width > this.width && (record.width <= 2 * this.width + 1 || this.delimiter === " ");
    if (isTitle || !fits) return false;
    // A header over row names is one cell short.
    const cells = this.typedCells(record, record.width === this.width - 1 ? -1 : 0);
    const { values, texts } = tally(cells);
    const words = cells.filter((cell) => kindOfCell(cell) === "text" && !/^[-+.]?\d/.test(cell)).length;
    return (texts > 0 && (values === 0 || words >= values)) || this.isNumbered(record);
  }

  isUnitsRow(record: TextRecord): boolean {
    const { values, texts } = tally(this.typedCells(record));
    return values === 0 && texts > 0 && (texts > 1 || isUnitLike(record));
  }

  /** A header of numbers with too little about it to be sure. */
  isDoubtful(record: TextRecord): boolean {
    const { values, texts } = tally(this.typedCells(record));
    return texts === 0 && values > 0 && values < 3;
  }

  /** Years, wavelengths or 0, 1, 2 as names: a steady series, unlike the rows below it. */
  private isNumbered(record: TextRecord): boolean {
    const cells = this.typedCells(record);
    const columns = this.typed.filter((_, index) => kindOfCell(cells[index]) === "value");
    const row = record.cells(JUDGED_COLUMNS);
    const numbers = columns.map((column) => Number(row[column]));
    const others = this.body.filter((cells) => cells.some((cell, column) => cell !== row[column]));
    const below = others.map((cells) => columns.map((column) => Number(cells[column].replace(",", "."))));
    if (numbers.length === 0 || below.length === 0) return false;
    if (numbers.length > 1 && columns.every((column) => /^\d{4}-\d\d/.test(row[column]))) {
      return below.every((values) => values.some(Number.isFinite));
    }
    if (!isMonotonic(numbers)) return false;

    const hasLabel = numbers.length < row.filter((cell) => cell !== "").length;
    if (numbers.every(isYear)) {
      if (numbers.length > 2) return !below.some((values) => values.every(isYear));
      const isFar = (value: number): boolean => !(value > 1000 && value < 3000 && Number.isInteger(value));
      return (hasLabel || numbers.length > 1) && below.length > 1 && below.flat().every(isFar);
    }
    if (numbers.length < 3 || below.some(isEvenlySpaced)) return false;
    const hasWord = cells.some((cell) => kindOfCell(cell) === "text" && !/\d/.test(cell));
    const overFractions = below.every((values) => !values.every(Number.isInteger));
    const counts = numbers[0] === 0 && numbers[1] === 1 && columns.every((column) => /^\d+$/.test(row[column]));
    return isEvenlySpaced(numbers) && (hasWord || (counts && overFractions) || numbers.length > 9);
  }

  private typedCells(record: TextRecord, shift: number = 0): string[] {
    const cells = record.cells(JUDGED_COLUMNS);
    return this.typed.map((column) => cells[column + shift] ?? "");
  }
}

function tally(cells: string[]): { values: number; texts: number } {
  const kinds = cells.map(kindOfCell);
  const texts = kinds.filter((kind) => kind === "text").length;
  return { values: kinds.filter((kind) => kind !== "missing").length - texts, texts };
}

function isYear(value: number): boolean {
  return Number.isInteger(value) && value >= 1800 && value <= 2100;
}

function isMonotonic(values: number[]): boolean {
  const steps = values.slice(1).map((value, index) => value - values[index]);
  return steps.every((step) => step > 0) || steps.every((step) => step < 0);
}

/** To within the rounding of a printed wavelength. */
function isEvenlySpaced(values: number[]): boolean {
  const step = values[1] - values[0];
  return values.slice(1).every((value, index) => Math.abs(value - values[index] - step) < 0.1 * Math.abs(step));
}
