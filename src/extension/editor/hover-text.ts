import { formatCount, formatList, formatNumber, formatQuantity } from "../../core/format";
import type { ColumnProfile, Inspection, RowPoint } from "../../core/report/views";
import { escapeMarkdown, sentenceToMarkdown } from "../escape";

/** A hover's Markdown. All that comes from the file is escaped. `target` is null when there is no model. */
export function hoverText(found: Inspection, target: string | null): string {
  switch (found.kind) {
    case "column":
      return [...describeColumn(found.profile), ...describeRole(found.profile.name, found.terms, target)].join("\n\n");
    case "row":
      return describeRow(found.point, target ?? "");
    case "unused-row":
      return sentenceToMarkdown(found.reason);
  }
}

function describeColumn({ name, type, format, missing, unreadable, spread, levels }: ColumnProfile): string[] {
  const facts: string[] = [];
  if (spread) {
    const [min, max, mean] = [spread.min, spread.max, spread.mean].map((value) =>
      formatQuantity(value, type === "date"),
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

function describeRole(name: string, terms: string[], target: string | null): string[] {
  if (terms.length > 0 || target === null) return terms.map(sentenceToMarkdown);
  return [name === target ? "The target." : "Not a feature of the model."];
}

function describeRow({ actual, predicted, residual, standardized, leverage, cook }: RowPoint, target: string): string {
  const figures = { "Standardised residual": standardized, Leverage: leverage, "Cook's distance": cook };
  const details = Object.entries(figures).flatMap(([label, value]) =>
    value === null ? [] : `${label} ${formatNumber(value, 3)}`,
  );
  const fit = `actual ${formatNumber(actual)}, predicted ${formatNumber(predicted)}, residual ${formatNumber(residual)}`;
  return `**${escapeMarkdown(target.trim())}** · ${fit}\n\n${details.join(" · ")}`;
}
