import { formatDate, quote } from "../../format";
import { readDate } from "../../table/date-text";
import { splitNumber } from "../../table/number-text";
import { ORDER_NAMES } from "../../table/profile";
import type { Ambiguity, Column } from "../../table/table";
import type { FileContext, Problem, Rule } from "../rule";
import { MOST_COLUMNS, readColumnAs } from "./fixes";

export const ambiguousFormat: Rule<FileContext> = {
  code: "ambiguous-format",
  explanation: {
    finds: "Text that the file allows to be read in two ways: `01/02/2024`, `1.234`, or a header of numbers.",
    matters: "The wrong reading moves dates by months, or changes a column a thousandfold, and the fit still runs.",
    remedy: "Pick the other reading, or confirm this one.",
  },
  check(context) {
    const columns = context.columnsInUse.flatMap((column) => {
      const { ambiguity } = context.table.columns[column];
      return ambiguity ? [{ column, ambiguity }] : [];
    });
    const problems = columns
      .slice(0, MOST_COLUMNS)
      .map(({ column, ambiguity }) => describe(context, column, ambiguity));
    return [...doubtfulHeader(context), ...problems];
  },
};

function doubtfulHeader({ table: { header } }: FileContext): Problem[] {
  if (header?.doubt !== "numbers") return [];
  return [
    {
      severity: "warning",
      message: `Line ${header.line} was read as a header, but its numbers could be a row of data.`,
      places: [{ line: header.line }],
      fixes: [
        { title: "Read it as data", safe: false, change: { header: "none" } },
        { title: "Keep it as the header", safe: false, change: { header: header.line } },
      ],
    },
  ];
}

function describe(context: FileContext, column: number, { other, example, supported }: Ambiguity): Problem {
  const { name, readAs } = context.table.columns[column];
  const [chosen, alternative] = [readAs, other].map((type) => interpret(example, type));
  const basis = supported ? "as the other columns suggest" : "but nothing in the file settles it";
  return {
    severity: supported ? "info" : "warning",
    message: `${quote(example)} in ${quote(name)} could be ${chosen.value} or ${alternative.value}. The column was read ${chosen.way}, ${basis}.`,
    places: [{ column }],
    fixes: [
      readColumnAs(context, column, other, `Read ${quote(name)} ${alternative.way}`),
      readColumnAs(context, column, readAs, `Keep reading ${quote(name)} ${chosen.way}`),
    ],
  };
}

function interpret(text: string, type: Column["readAs"]): { value: string; way: string } {
  if (type === "dmy" || type === "mdy" || type === "ymd") {
    return { value: formatDate(readDate(text, type)), way: ORDER_NAMES[type] };
  }
  const number = splitNumber(text);
  if (type === "decimal-comma") return { value: String(number?.withComma), way: "with a decimal comma" };
  return { value: String(number?.withPoint), way: "with a decimal point" };
}
