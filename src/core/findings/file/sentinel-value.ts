import { formatCount, formatNumber, quote } from "../../format";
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
    const problems: Problem[] = [];
    for (const column of context.columnsInUse) {
      const { type, min, max } = context.table.columns[column];
      if (type !== "number" || problems.length >= MOST_COLUMNS) continue;
      for (const value of [min, max])
        if (isNines(value) || isRoundNegative(value)) problems.push(...examine(context, column, value));
    }
    return problems;
  },
};

function examine(context: FileContext, column: number, value: number): Problem[] {
  const { table } = context;
  const { count, others, low, high } = setApart(table, column, value);
  if (others < LEAST_OTHERS || low === high || (!isNines(value) && count < LEAST_ROUND_REPEATS)) return [];
  const gap = value < low ? low - value : value - high;
  // In a column that is otherwise never negative, −1 next to 0 may be one more step of a short scale.
  const onlyNegative = value < 0 && low >= 0 && (value <= -9 || high >= 20);
  // A lone 99 or 999 may well be a real value in a long tail.
  const spans = value > 0 && count === 1 ? 3 : 1;
  if (!onlyNegative && gap <= spans * (high - low)) return [];

  const message =
    `${formatNumber(value, 12)} in ${quote(table.columns[column].name)} (${formatCount(count, "cell")}) looks like a stand-in for a missing value: ` +
    `the other values lie between ${formatNumber(low)} and ${formatNumber(high)}. It was fitted as a number.`;
  const places = rowsHolding(table, column, value, Math.min(count, MOST_PLACES)).map((row) => ({ row, column }));
  return [{ severity: "warning", message, places, fixes: [treatAsMissing(context, [String(value)])] }];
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
