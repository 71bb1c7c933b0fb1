import { formatCount, formatList, quote } from "../../format";
import { countLevels } from "../../table/profile";
import { rowsHolding } from "../../table/rows";
import { MOST_PLACES, type FileContext, type Problem, type Rule } from "../rule";
import { asCell, MOST_COLUMNS, MOST_EDITS, rewriteCells } from "./fixes";

export const similarCategories: Rule<FileContext> = {
  code: "similar-categories",
  explanation: {
    finds: "Categories that differ only in case, spacing, accents, width or a final stop: `north` and `North`.",
    matters: "Each spelling gets a coefficient of its own, so one group is split and the rare half is fitted poorly.",
    remedy: "Spell them alike.",
  },
  check: (context) =>
    context.columnsInUse
      .filter((column) => context.table.columns[column].type === "category")
      .flatMap((column) => twinsAmong(context.table.columns[column].levels).map((twins) => ({ column, twins })))
      .slice(0, MOST_COLUMNS)
      .map(({ column, twins }) => describe(context, column, twins)),
};

function twinsAmong(levels: string[]): number[][] {
  // Signs stay, since A+ and A- differ. So do the marks between digits, as in 1-2 and 12.
  const groups = Map.groupBy(levels.keys(), (level) =>
    levels[level]
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\u0300-\u036f\u200b]|[.,;!。]+$|(?<=[a-z])[\s_.-]+(?=[a-z\d])/g, "")
      .replace(/\s+/g, " "),
  );
  return [...groups.values()].filter((group) => group.length > 1);
}

function describe(context: FileContext, column: number, twins: number[]): Problem {
  const { table } = context;
  const { name, levels } = table.columns[column];
  const counts = countLevels(table, column);
  const [usual, ...rare] = twins.toSorted((a, b) => counts[b] - counts[a]);
  const rows = rare.flatMap((level) => rowsHolding(table, column, level, MOST_EDITS + 1)).sort((a, b) => a - b);
  const spell = (level: number): string => `${quote(levels[level])} (${formatCount(counts[level], "row")})`;
  const cells = rows.map((row) => ({ row, column, written: asCell(context, levels[usual]) }));
  return {
    severity: "warning",
    message: `${formatList([...rare, usual].map(spell))} in ${quote(name)} look like one category, but were fitted as different ones.`,
    places: rows.slice(0, MOST_PLACES).map((row) => ({ row, column })),
    fixes: rewriteCells(context, `Change to ${quote(levels[usual])}`, cells),
  };
}
