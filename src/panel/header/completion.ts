import type { Span } from "../../core/errors";
import type { ColumnChoice } from "../../core/report/report";
import { searchByName } from "../widgets/search";

/** The columns that could stand in place of the name at the caret. */
export interface Completion extends Span {
  columns: ColumnChoice[];
}

const MOST_SUGGESTIONS = 8;
const NAME_END = /[\p{L}\p{M}\p{N}_.]*$/u;
const NAME_START = /^[\p{L}\p{M}\p{N}_.]*/u;

/** Unless the user has `asked` for suggestions, there are none before a name is begun or once it is whole. */
export function complete(text: string, caret: number, columns: ColumnChoice[], asked: boolean): Completion | null {
  const { start, end, quoted } = nameAround(text, caret);
  const begun = text.slice(quoted ? start + 1 : start, caret);
  const whole = text.slice(start, end);
  const isNumberOrDot = /^[\d.]*$/.test(whole);
  if (!asked && (isNumberOrDot || columns.some(({ written }) => written === whole))) return null;
  const matches = searchByName(columns, ({ name }) => name, begun).slice(0, MOST_SUGGESTIONS);
  return matches.length > 0 ? { start, end, columns: matches } : null;
}

/** Whether more is plainly to come, so that fitting now would only flash an error at the typist. */
export function looksUnfinished(text: string): boolean {
  const bare = text.replace(/`[^`]*`/g, "name");
  const unclosed = bare.includes("`") || bare.split("(").length > bare.split(")").length;
  return unclosed || !bare.includes("~") || /[~+\-*/:^,]\s*$/.test(bare);
}

function nameAround(text: string, caret: number): Span & { quoted: boolean } {
  const before = text.slice(0, caret);
  const after = text.slice(caret);
  const oddBackticks = (part: string): boolean => part.split("`").length % 2 === 0;
  if (oddBackticks(before)) {
    const rest = oddBackticks(after) ? after.indexOf("`") + 1 : 0;
    return { start: before.lastIndexOf("`"), end: caret + rest, quoted: true };
  }
  const rest = NAME_START.exec(after)?.[0].length ?? 0;
  return { start: before.search(NAME_END), end: caret + rest, quoted: false };
}
