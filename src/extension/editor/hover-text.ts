import { formatCount, formatDate, formatList, formatNumber, formatPValue } from "../../core/format";
import type { Coefficient, Report } from "../../core/report/report";
import type { ColumnProfile, Inspection, RowPoint } from "../../core/report/views";
import { escapeMarkdown } from "../escape";

const MOST_TERMS = 8;

type Model = Pick<Report, "target" | "coefficients">;

/** A hover's Markdown. All that comes from the file is escaped. */
export function hoverText(found: Inspection, model: Model | null): string {
  switch (found.kind) {
    case "column":
      return [...describeColumn(found.profile), describeRole(found.profile.name, found.terms, model)].join("\n\n");
    case "row":
      return describeRow(found.point, model?.target.name ?? "");
    case "unused-row":
      return `**Left out of the fit.** ${escapeMarkdown(found.reason)}`;
  }
}

function describeColumn({ name, type, format, missing, unreadable, spread, levels }: ColumnProfile): string[] {
  const facts: string[] = [];
  if (spread) {
    const [min, max, mean] = [spread.min, spread.max, spread.mean].map((value) =>
      type === "date" ? formatDate(value) : formatNumber(value),
    );
    facts.push(`From ${min} to ${max}, mean ${mean}.`);
  }
  if (levels) {
    const commonest = levels.commonest.slice(0, 3).map(({ level }) => level);
    facts.push(`${formatCount(levels.count, "level")}, most often ${formatList(commonest)}.`);
  }
  if (missing > 0) facts.push(`${formatCount(missing, "cell")} missing.`);
  if (unreadable > 0) facts.push(`${formatCount(unreadable, "cell")} unreadable.`);
  const heading = `**${escapeMarkdown(name.trim())}** · ${escapeMarkdown(format ? `${type}, ${format}` : type)}`;
  return [heading, escapeMarkdown(facts.join(" "))];
}

function describeRole(name: string, terms: string[], model: Model | null): string {
  if (!model) return "";
  const own = new Set(terms);
  const coefficients = model.coefficients.filter(({ term }) => own.has(term));
  if (coefficients.length === 0) return name === model.target.name ? "The target." : "Not a feature of the model.";
  const rows = coefficients.slice(0, MOST_TERMS).map(coefficientRow);
  const table = ["| Term | θ | 95% interval | p |", "|:--|--:|--:|--:|", ...rows].join("\n");
  const rest = coefficients.length - MOST_TERMS;
  return rest > 0 ? `${table}\n\nAnd ${formatCount(rest, "more term")}.` : table;
}

function coefficientRow({ term, estimate, lower, upper, pValue }: Coefficient): string {
  const interval = lower === null ? "–" : `${formatNumber(lower)} to ${formatNumber(upper)}`;
  const cells = [term, formatNumber(estimate), interval, formatPValue(pValue)];
  return `| ${cells.map(escapeMarkdown).join(" | ")} |`;
}

function describeRow({ actual, predicted, residual, standardized, leverage, cook }: RowPoint, target: string): string {
  const figures = { "Standardised residual": standardized, Leverage: leverage, "Cook's distance": cook };
  const details = Object.entries(figures).flatMap(([label, value]) =>
    value === null ? [] : `${label} ${formatNumber(value, 3)}`,
  );
  const fit = `actual ${formatNumber(actual)}, predicted ${formatNumber(predicted)}, residual ${formatNumber(residual)}`;
  return `**${escapeMarkdown(target.trim())}** · ${fit}\n\n${details.join(" · ")}`;
}
