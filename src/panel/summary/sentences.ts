import { formatCount, formatList, formatNumber, formatSum, quote } from "../../core/format";
import type { Coefficient, LeftOutCause, RowAccount } from "../../core/report/report";

const CAUSES: Record<LeftOutCause, (column: string) => string> = {
  missing: (column) => `missing ${column}`,
  "not-a-number": (column) => `with an unreadable ${column}`,
  ragged: () => "with the wrong number of cells",
  "out-of-domain": (column) => `with ${column} outside its function's domain`,
  "zero-weight": () => "with no weight",
  excluded: () => "excluded",
};

const MOST_CAUSES = 6;

/** "11 rows left out: 9 missing `sex` and 2 excluded." The largest causes come first, and the counts add up. */
export function describeUnusedRows({ read, used, leftOut }: RowAccount): string | null {
  if (leftOut.length === 0) return null;
  const causes = leftOut.toSorted((a, b) => b.count - a.count);
  const parts = causes
    .slice(0, MOST_CAUSES)
    .map(
      ({ cause, column, count }) =>
        `${formatNumber(count, 12)} ${CAUSES[cause](column === null ? "a value" : quote(column))}`,
    );
  const rest = causes.slice(MOST_CAUSES).reduce((sum, { count }) => sum + count, 0);
  if (rest > 0) parts.push(`${formatNumber(rest, 12)} for other causes`);
  return `${formatCount(read - used, "row")} left out: ${formatList(parts, parts.length)}.`;
}

/** About two lines. The table holds the rest. */
const EQUATION_LENGTH = 90;
const MOST_TERMS = 8;
const FEWEST_TERMS = 2;

/** The right-hand side of the equation, term by term, with as many as can be taken in at a glance. */
export function equationParts(coefficients: Coefficient[]): string[] {
  const terms = coefficients.filter(({ estimate }) => estimate !== null && estimate !== 0);
  let shown = MOST_TERMS;
  while (shown > FEWEST_TERMS && formatSum(terms.slice(0, shown)).length > EQUATION_LENGTH) shown--;
  return formatSum(terms, shown).split(/ (?=[+−] )/);
}
