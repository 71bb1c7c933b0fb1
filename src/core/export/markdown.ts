import type { Report } from "../report/report";
import { coefficientTable } from "../report/tables";

export function exportMarkdown(report: Report): string {
  const [heading, ...rows] = coefficientTable(report, 7);
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  return [
    `**${escapeMarkdown(report.formula)}**`,
    "",
    escapeMarkdown(report.verdict.replaceAll("`", "")),
    "",
    line(heading),
    line(heading.map((_, i) => (i === 0 ? ":--" : "--:"))),
    ...rows.map((cells) => line(cells.map(escapeMarkdown))),
    "",
    ...report.caveats.flatMap((caveat) => [caveat, ""]),
  ].join("\n");
}

function escapeMarkdown(text: string): string {
  return text.replace(/[\p{Cc}\s]+/gu, " ").replace(/[\\`*_[\]<>|~&$!#@]|:(?=\S*[:/])|(?<=www)\./g, "\\$&");
}
