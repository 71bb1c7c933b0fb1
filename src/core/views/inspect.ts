import { columnsOfTerm } from "../design/basis";
import { formatNumber, quote, statePValue } from "../format";
import type { Analysis } from "../pipeline/analysis";
import type { Model } from "../pipeline/model";
import { describeCause } from "../report/rows";
import type { Inspection } from "../report/views";
import { cellAt } from "../table/locate";
import { profileColumn } from "../table/profile";
import { rowPoint } from "./residuals";

const MOST_TERMS = 8;

export function inspect(model: Model, analysis: Analysis, line: number, column: number): Inspection | null {
  const { runner, table } = model;
  const cell = cellAt(runner, table, line, column);
  if (!cell) return null;
  const { row } = cell;
  if (row === "header") {
    return { kind: "column", profile: profileColumn(table, cell.column), terms: termsOf(model, analysis, cell.column) };
  }
  if (!analysis.assessment) return null;
  const { causes, leftOut } = model.selection;
  const cause = causes?.[row] ?? 0;
  if (cause > 0)
    return { kind: "unused-row", row, reason: `This row is not used, as ${describeCause(table, leftOut[cause - 1])}.` };
  return { kind: "row", row, point: rowPoint(analysis.assessment, row) };
}

/** A line of text for each of a column's coefficients. */
function termsOf(model: Model, { outcome, assessment }: Analysis, column: number): string[] {
  if (!assessment || !("report" in outcome)) return [];
  const { basis } = model.design;
  const { name } = model.table.columns[column];
  return outcome.report.coefficients
    .filter((_, index) => columnsOfTerm(basis, basis.terms[basis.parameters[index]]).includes(name))
    .slice(0, MOST_TERMS)
    .map(({ term, estimate, lower, upper, pValue }) => {
      if (estimate === null) return `${quote(term)} was left out, as it depends on other terms.`;
      const p = pValue === null ? "" : `, ${statePValue(pValue)}`;
      const interval = lower === null ? "" : ` (95%: ${formatNumber(lower, 4)} to ${formatNumber(upper, 4)}${p})`;
      return `θ for ${quote(term)} = ${formatNumber(estimate)}${interval}`;
    });
}
