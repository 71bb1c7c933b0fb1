import type { Location } from "../findings/finding";
import type { Place } from "../findings/rule";
import type { SourceReader } from "../runner";
import type { Exclusion } from "../settings";
import { headerRecord, lastAtMost, recordOf, rowAt, runsOf } from "./rows";
import { splitLines, trimCell, type TextRecord } from "./split";
import type { Table } from "./table";

/** A row's text is cut to this length, which is ample to tell rows apart. */
const LONGEST_ROW_TEXT = 400;

export function locate(reader: SourceReader, table: Table, place: Place): Location {
  if ("line" in place) return locateLines(reader, table, place.line, place.endLine ?? place.line);
  if ("row" in place) return locateCell(recordOf(reader, table, place.row), place.column);
  const { header } = table;
  if (header) return locateCell(headerRecord(reader, table, header), Math.max(0, place.column + header.shift));
  return table.rowCount > 0 ? locateCell(recordOf(reader, table, 0), place.column) : locateLines(reader, table, 1, 1);
}

/** A column's name with the header's own line breaks and spacing, which is how other programs know it. */
export function writtenName(reader: SourceReader, table: Table, column: number): string {
  const { name } = table.columns[column];
  if (!table.header || !name.includes(" ")) return name;
  const written = trimCell(headerRecord(reader, table, table.header).cell(column + table.header.shift));
  return written.replace(/\s+/g, " ").normalize() === name ? written : name;
}

/** Unquoted and trimmed. */
export function cellText(reader: SourceReader, table: Table, row: number, column: number): string {
  return trimCell(recordOf(reader, table, row).cell(column));
}

export function rowText(reader: SourceReader, table: Table, row: number): string {
  return identify(recordOf(reader, table, row));
}

/** The row with the exclusion's text that is nearest to its line, or with no text the row on that line. */
export function findRow(reader: SourceReader, table: Table, { line, text }: Exclusion): number | undefined {
  const there = rowAt(reader, table, "line", line);
  if (there && there.record.endLine >= line && (text === undefined || identify(there.record) === text))
    return there.row;
  if (text === undefined) return undefined;

  let best: { row: number; distance: number } | undefined;
  const gap = (index: number): number => {
    const next = table.blocks[index + 1]?.start.line ?? Infinity;
    return Math.max(0, table.blocks[index].start.line - line, line - next);
  };
  for (const index of [...table.blocks.keys()].sort((a, b) => gap(a) - gap(b))) {
    if (best && gap(index) > best.distance) break;
    for (const { firstRow, records } of runsOf(reader, table, table.blocks[index])) {
      for (const [offset, record] of records.entries()) {
        const distance = Math.abs(record.line - line);
        if (distance < (best?.distance ?? Infinity) && identify(record) === text)
          best = { row: firstRow + offset, distance };
      }
    }
  }
  return best?.row;
}

/** The cell at a line and a column of the text, both from 1. */
export function cellAt(
  reader: SourceReader,
  table: Table,
  line: number,
  column: number,
): { row: number | "header"; column: number } | undefined {
  const { header } = table;
  const found =
    rowAt(reader, table, "line", line) ??
    (header && { row: "header" as const, record: headerRecord(reader, table, header) });
  if (!found || line < found.record.line || line > found.record.endLine) return undefined;

  const lines = found.record.text.split(/(?<=\n|\r(?!\n))/);
  const position = lines.slice(0, line - found.record.line).join("").length + column - 1;
  const index = lastAtMost(found.record.width, (cell) => found.record.before(cell).length, position);
  const tableColumn = index - (found.row === "header" ? (header?.shift ?? 0) : 0);
  return tableColumn >= 0 && tableColumn < table.columns.length ? { row: found.row, column: tableColumn } : undefined;
}

/** The same whatever the file's line ends, which an editor may change. */
function identify(record: TextRecord): string {
  return splitLines(record.text.slice(0, 2 * LONGEST_ROW_TEXT))
    .join("\n")
    .slice(0, LONGEST_ROW_TEXT);
}

/** A cell past the record's last is at its end. */
function locateCell(record: TextRecord, index: number): Location {
  const before = index < record.width ? record.before(index) : record.text;
  const start = splitLines(before);
  const end = splitLines(before + record.raw(index));
  return {
    line: record.line + start.length - 1,
    column: start[start.length - 1].length + 1,
    endLine: record.line + end.length - 1,
    endColumn: end[end.length - 1].length + 1,
    field: index + 1,
  };
}

function locateLines(reader: SourceReader, table: Table, line: number, endLine: number): Location {
  return { line, column: 1, endLine, endColumn: lineText(reader, table, endLine).length + 1, field: 1 };
}

/** Any line of the file, read on from the nearest row above it. */
function lineText(reader: SourceReader, table: Table, line: number): string {
  const from = rowAt(reader, table, "line", line)?.record ?? { offset: 0, line: 1 };
  for (let length = 4096; ; length *= 4) {
    const bytes = new Uint8Array(length);
    const count = reader.read(table.source, from.offset, bytes);
    const lines = splitLines(new TextDecoder().decode(bytes.subarray(0, count)));
    if (count < length || lines.length > line - from.line + 1) return lines[line - from.line] ?? "";
  }
}
