/** A spreadsheet takes a cell that begins with one of these for a formula. */
const STARTS = "=+\\-@＝＋－＠";
const FORMULA = new RegExp(`^\\s*[${STARTS}]|^[\\t\\r]`);
/** A signed number, perhaps with thousands marks, currency or a percent sign, in which nothing can run. */
const SIGNED_NUMBER = /^\s*[+-][$€£¥]?[\d.,][\d.,'\u00a0\u202f]*(?:[eE][+-]?\d+)? ?[$€£¥%]?\s*$/;

/** A cell as CSV, with an apostrophe before any text that a spreadsheet would otherwise run. */
export function csvCell(text: string): string {
  const safe = FORMULA.test(text) && !SIGNED_NUMBER.test(text) ? `'${text}` : text;
  // Other separators are quoted too, since a spreadsheet in another locale would split the cell there.
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** Matches most comma-separated rows of `width` cells that are safe as they stand, which spares splitting them. */
export function safeRowPattern(width: number): RegExp {
  const negative = "-[\\d.]+(?:[eE][+-]?\\d+)?";
  const plain = `[^${STARTS}\\s",;][^",;\\t\\r\\n]*`;
  const quoted = `"(?:[^${STARTS}\\s"][^"]*|${negative})?"`;
  const cell = `(?:${plain}|${negative}|${quoted})?`;
  return new RegExp(`^${cell}(?:,${cell}){${width - 1}}$`);
}
