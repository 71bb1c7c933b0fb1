import { formatCount } from "../../format";
import type { SkippedLines, SkipReason } from "../../table/table";
import type { Fix } from "../finding";
import { MOST_PLACES, type FileContext, type Problem, type Rule } from "../rule";
import { MOST_EDITS } from "./fixes";

const READ_AS: Record<SkipReason, string> = {
  title: "a title or details above the table",
  comment: "comments",
  units: "units or labels under the header",
  "repeated header": "the header again",
  totals: "totals of the other rows",
  note: "notes below the table",
  "second table": "a second table, with a header of its own",
};

export const skippedLines: Rule<FileContext> = {
  code: "skipped-lines",
  explanation: {
    finds: "Lines that are not data: titles, comments, units, a repeated header, totals and footnotes.",
    matters: "A totals row read as data is a huge outlier. A data row taken for one of these is lost from the fit.",
    remedy: "Nothing, if they are not data. Otherwise read them as data, or name the header's line.",
  },
  check(context) {
    const { skipped } = context.table;
    const reasons = new Set(skipped.map(({ reason }) => reason));
    return [...reasons].map((reason) =>
      describe(
        context,
        skipped.filter((lines) => lines.reason === reason),
      ),
    );
  },
};

function describe(context: FileContext, spans: SkippedLines[]): Problem {
  const count = spans.reduce((sum, { line, endLine }) => sum + endLine - line + 1, 0);
  const subject = count === 1 ? `Line ${spans[0].line} was` : `${formatCount(count, "line")} were`;
  // More "title" than table suggests a second table, or a header in the wrong place.
  const outweighsData = spans[0].reason === "title" && count > context.table.rowCount;
  return {
    severity: outweighsData || spans[0].reason === "second table" ? "warning" : "info",
    message: `${subject} skipped as ${READ_AS[spans[0].reason]}.`,
    places: spans.slice(0, MOST_PLACES).map(({ line, endLine }) => ({ line, endLine })),
    fixes: count <= MOST_EDITS ? fixesFor(context, spans) : [],
  };
}

function fixesFor({ table, settings }: FileContext, spans: SkippedLines[]): Fix[] {
  const lines = spans.flatMap(({ line, endLine }) =>
    Array.from({ length: endLine - line + 1 }, (_, step) => line + step),
  );
  if (spans[0].reason === "comment") return [];
  if (lines[0] < (table.header?.line ?? 0)) {
    return lines.length === 1
      ? [{ title: `Use line ${lines[0]} as the header`, safe: false, change: { header: lines[0] } }]
      : [];
  }
  const title = `Read ${lines.length === 1 ? "it" : "them"} as data`;
  return [{ title, safe: false, change: { keepLines: [...(settings.keepLines ?? []), ...lines] } }];
}
