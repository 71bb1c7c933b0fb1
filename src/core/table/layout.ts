// Finds the header and the first data row among a file's first records.
import { InputError } from "../errors";
import type { ReadSettings } from "../settings";
import type { Head } from "./head";
import { describeHeader } from "./header";
import { kindOfCell } from "./parse-cell";
import { fullness, isUnitLike, JUDGED_ROWS, Shapes } from "./shapes";
import { isComment, isEmptyLine, isExportDetail } from "./spellings";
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

/** How far below the first data-like line a real header is still looked for. */
const MOST_DETAIL_LINES = 20;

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
  const reach = Math.min(content.length / 2, first + MOST_DETAIL_LINES);
  for (let index = first + 1; index < reach; index++) {
    const [previous, record, next] = content.slice(index - 1, index + 2);
    const afterGap = previous.end < record.offset || previous.width < width || isExportDetail(previous.cell(0));
    if (!afterGap || next?.offset !== record.end || !shapes.isLabels(record) || shapes.isMixed(record)) continue;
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
  if (run.length <= 1) return run[0];
  // Under a row of words, one of words and values is data with a slip in it.
  const plain = run.filter((record) => content.includes(record));
  while (plain.length > 1 && shapes.isMixed(plain[plain.length - 1])) plain.pop();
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
