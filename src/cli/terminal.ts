import type { Finding } from "../core/findings/finding";
import { formatSum } from "../core/format";
import { hasModel } from "../core/report/outcome";
import type { Report } from "../core/report/report";
import { coefficientTable, statisticsTable } from "../core/report/tables";

/** A user's text can hold escape sequences, which a terminal would obey. */
// eslint-disable-next-line no-control-regex
const CONTROLS = /[\u0000-\u001f\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

export function printable(line: string): string {
  return line.replace(CONTROLS, "\ufffd");
}

export function printLines(stream: NodeJS.WriteStream, lines: string[]): void {
  if (lines.length > 0) stream.write(`${lines.map(printable).join("\n")}\n`);
}

/** JSON escapes only the lowest control characters by itself. */
export function toJson(value: unknown): string {
  const escape = (character: string): string =>
    character === "\n" ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value, null, 2).replace(CONTROLS, escape)}\n`;
}

export function reportLines(report: Report): string[] {
  const formula = report.formula + (report.target.guessed ? "    (the target is a guess; --formula sets it)" : "");
  if (!hasModel(report)) return [formula, report.verdict];
  const excluded = report.rows.excluded.map(({ line, found }) =>
    found ? `The row on line ${line} is excluded.` : `Line ${line} was to be excluded, but there is no such row.`,
  );
  return [
    formula,
    report.verdict,
    ...excluded,
    "",
    `${report.target.name} = ${formatSum(report.coefficients)}`,
    "",
    ...align(coefficientTable(report, 9), true),
    "",
    ...align(statisticsTable(report), false),
    ...(report.caveats.length > 0 ? ["", ...report.caveats] : []),
  ];
}

/** As compilers print theirs, which editors and CI know how to link. */
export function findingLines(file: string, findings: Finding[]): string[] {
  return findings.map(
    ({ line, column, severity, code, message }) => `${file}:${line}:${column}: ${severity}: ${message} [${code}]`,
  );
}

/** The formula, with a mark under the characters at fault. */
export function pointerLines(formula: string, { start, end }: { start: number; end: number }): string[] {
  const from = Math.max(0, start - 60);
  const marked = Math.max(1, widthOf(formula.slice(start, Math.min(end, start + 40))));
  return [
    `  ${formula.slice(from, start + 40)}`,
    `  ${" ".repeat(widthOf(formula.slice(from, start)))}${"^".repeat(marked)}`,
  ];
}

function align(rows: string[][], figuresRight: boolean): string[] {
  const widths = rows[0].map((_, j) => rows.reduce((most, row) => Math.max(most, widthOf(row[j])), 0));
  const pad = (cell: string, j: number): string => {
    const space = " ".repeat(widths[j] - widthOf(cell));
    return figuresRight && j > 0 ? space + cell : cell + space;
  };
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

/** In terminal cells: East Asian characters take two, and combining marks none. */
function widthOf(text: string): number {
  return text.replace(/[\u0300-\u036f]/g, "").replace(/[\u2e80-\ua4cf\uac00-\ud7a3\uff01-\uff60]/g, "..").length;
}
