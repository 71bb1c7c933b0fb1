// Settings that name a line go on naming the same row while the text changes around it.
import type { RowAccount } from "../../core/report/report";
import type { Exclusion, Settings } from "../../core/settings";

/** A replacement in a document, as the editor gives it: lines and characters count from 0. */
export interface LineEdit {
  range: Record<"start" | "end", { line: number; character: number }>;
  text: string;
}

export function followEdit(settings: Settings, edit: LineEdit): Settings {
  const { exclude, header, keepLines } = settings;
  const followed = { ...settings };
  if (exclude) followed.exclude = exclude.flatMap((exclusion) => followExclusion(exclusion, edit));
  if (keepLines) followed.keepLines = keepLines.map((line) => followLine(line, edit));
  if (typeof header === "number") followed.header = followLine(header, edit);
  return followed;
}

/** Takes down where the engine found each excluded row, and its text. A row that has gone may yet come back. */
export function withFoundExclusions(settings: Settings, found: RowAccount["excluded"]): Settings {
  if (!settings.exclude) return settings;
  const exclude = settings.exclude.map((exclusion, index) =>
    found[index]?.found ? { line: found[index].line, text: found[index].text } : exclusion,
  );
  return { ...settings, exclude };
}

function followExclusion(exclusion: Exclusion, edit: LineEdit): Exclusion[] {
  const { line, text } = exclusion;
  const { start, end } = edit.range;
  if (isAbove(edit, line) || start.line + 1 > line) return [{ ...exclusion, line: followLine(line, edit) }];

  // The row's text is changing, so until the next fit only its line says which row it is.
  if (start.line === end.line && !edit.text.includes("\n")) return [{ line }];

  // With no text to know it by, a deleted row would pass its exclusion on to the next one.
  const startSurvives = start.line + 1 === line && (start.character > 0 || start.line === end.line);
  return text !== undefined || startSurvives ? [exclusion] : [];
}

function followLine(line: number, edit: LineEdit): number {
  if (!isAbove(edit, line)) return line;
  const { start, end } = edit.range;
  return line + (edit.text.split("\n").length - 1) - (end.line - start.line);
}

/** Whether an edit lies before a line, which counts from 1, and leaves it whole. */
function isAbove({ range: { start, end }, text }: LineEdit, line: number): boolean {
  if (end.line + 1 !== line) return end.line + 1 < line;
  return end.character === 0 && (text.endsWith("\n") || (text === "" && start.character === 0));
}
