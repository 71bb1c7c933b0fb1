/** A spreadsheet takes a cell that begins with one of these for a formula. */
const FORMULA_START = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
/** A signed number, perhaps with separators, currency or a percent sign, in which nothing can run. */
const HARMLESS = /^\s*[+-][\d\s.,'$€£¥%]*(?:[eE][+-]?\d+)?\s*$/;

/** A cell as CSV, with an apostrophe before any text that a spreadsheet would otherwise run. */
export function csvCell(text: string, isNumber: boolean = false): string {
  const safe = FORMULA_START.test(text) && !(isNumber && HARMLESS.test(text)) ? `'${text}` : text;
  // Other separators are quoted too, since a spreadsheet in another locale would split the cell there.
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
