import { formatCount, formatList, formatNumber, quote } from "../../format";
import { cellsOf, rowsHolding } from "../../table/rows";
import type { Table } from "../../table/table";
import { MOST_PLACES, type FileContext, type Problem, type Rule } from "../rule";
import { MOST_COLUMNS, treatAsMissing } from "./fixes";

/** Fewer other values than this say little about where a column's values belong. */
const LEAST_OTHERS = 5;
/** A round number is a common real value too, so it must come this often. */
const LEAST_ROUND_REPEATS = 3;

export const sentinelValue: Rule<FileContext> = {
  code: "sentinel-value",
  explanation: {
    finds: "A value such as −999, 9999 or a repeated −200 that lies far from the rest of its column.",
    matters: "Loggers and surveys write these for a missing reading. Fitted as numbers, they drag the whole model.",
    remedy: "Treat the value as missing.",
  },
  check(context) {
    const found = context.columnsInUse.flatMap((column) => {
      const { type, min, max } = context.table.columns[column];
      const ends = type === "number" ? [min, max].filter((end) => isNines(end) || isRoundNegative(end)) : [];
      return ends.flatMap((value) => examine(context.table, column, value) ?? []);
    });
    const byValue = Map.groupBy(found, ({ value }) => value);
    return [...byValue].slice(0, MOST_COLUMNS).map(([value, suspects]) => describe(context, value, suspects));
  },
};

/** A column with `count` stand-ins, whose other values lie between `low` and `high`. */
interface Suspect {
  column: number;
  value: number;
  count: number;
  low: number;
  high: number;
}

function examine(table: Table, column: number, value: number): Suspect | undefined {
  const { min, max } = table.columns[column];
  if (value !== min && value !== max) return undefined;
  const { count, others, low, high } = setApart(table, column, value);
  if (others < LEAST_OTHERS || low === high || (!isNines(value) && count < LEAST_ROUND_REPEATS)) return undefined;
  const gap = value < low ? low - value : value - high;
  // In a column that is otherwise never negative, −1 next to 0 may be one more step of a short scale.
  const onlyNegative = value < 0 && low >= 0 && (value <= -9 || high >= 20);
  // A lone 99 or 999 may well be a real value in a long tail.
  const spans = value > 0 && count === 1 ? 3 : 1;
  return onlyNegative || gap > spans * (high - low) ? { column, value, count, low, high } : undefined;
}

function describe(context: FileContext, value: number, suspects: Suspect[]): Problem {
  const { table } = context;
  const [{ count, low, high }] = suspects;
  const names = suspects.map((suspect) => table.columns[suspect.column].name);
  const also = names.length > 1 ? ` It is also in ${formatList(names.slice(1).map(quote), 3)}.` : "";
  const message =
    `${formatNumber(value, 12)} in ${quote(names[0])} (${formatCount(count, "cell")}) looks like a stand-in for a missing value: ` +
    `the other values lie between ${formatNumber(low)} and ${formatNumber(high)}. It was fitted as a number.${also}`;
  const each = Math.ceil(MOST_PLACES / suspects.length);
  const places = suspects
    .slice(0, MOST_PLACES)
    .flatMap((suspect) =>
      rowsHolding(table, suspect.column, value, each).map((row) => ({ row, column: suspect.column })),
    );

  // Where it lies among a column's other values it is a real one, and must stay.
  const isRealSomewhere = table.columns.some(
    ({ type, min, max }, other) => type === "number" && min <= value && value <= max && !examine(table, other, value),
  );
  const fix = treatAsMissing(context, isRealSomewhere ? names.map((name) => `${name}=${value}`) : [String(value)]);
  const title = `Treat ${formatNumber(value, 12)} as missing${isRealSomewhere ? ` in ${formatList(names.map(quote), 3)}` : ""}`;
  return { severity: "warning", message, places, fixes: [{ ...fix, title }] };
}

/** 99, −999, 9999.9, −999.25 from well logs, and the ends of a 16-bit integer. */
function isNines(value: number): boolean {
  return /^-?9{2,}(\.9+|\.25)?$|^-9\.9+$|^(-3276[78]|32767|65535)$/.test(String(value));
}

/** −1, −9, −200, −888. */
function isRoundNegative(value: number): boolean {
  return /^-([19]|[1-9]00+|([78])\2+)$/.test(String(value));
}

function setApart(
  table: Table,
  column: number,
  value: number,
): { count: number; others: number; low: number; high: number } {
  let count = 0;
  let others = 0;
  let low = Infinity;
  let high = -Infinity;
  for (const block of table.blocks) {
    const cells = cellsOf(block, column);
    for (let row = 0; row < cells.length; row++) {
      const cell = cells[row];
      if (cell === value) count++;
      else if (Number.isFinite(cell)) {
        others++;
        low = Math.min(low, cell);
        high = Math.max(high, cell);
      }
    }
  }
  return { count, others, low, high };
}
