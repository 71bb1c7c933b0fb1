// The words and marks that people put in tables.
import { trimCell } from "./split";

const words = (list: string): Set<string> => new Set(list.split("|"));

/** Missing in any column. Case matters here, since `Na` is sodium and `Nan` a name. */
const MISSING_ANYWHERE = words("NA|N/A|n/a|N/a|na|NaN|nan|NAN|NaT|NULL|null|Null|(null)|<NA>|\\N|?|N.A.|n.a.");
/** Missing among numbers or dates, but fair names for a category. */
const MISSING_AMONG_VALUES = words(
  "na|n/a|n.a.|n.a|nan|-nan|null|none|nil|missing|unknown|undefined|blank|(blank)|empty|no data|not available|" +
    "nd|n.d.|n/d|k.a.|tbd|.|..|...|…|-|--|---|–|—|−|_|*|??|0000-00-00",
);
const LONGEST_LABEL = 40;
const FALSE_WORDS = words("false|f|no|n|off|falsch|nein|faux|non|falso|não|nee|нет|ложь|否");
const TRUE_WORDS = words("true|t|yes|y|on|wahr|ja|vrai|oui|verdadero|verdadeiro|vero|sí|si|sim|да|истина|是");

/** Whether trimmed text stands for no value in a category. */
export function isMissingLevel(text: string): boolean {
  if (text.startsWith("#")) return /^#(N\/A|NA|NV|DIV\/0!|[A-ZÁÉÍÓÚ¡¿_]{3,12}[!?]|#+)$/.test(text);
  return MISSING_ANYWHERE.has(text) || isFiller(text) || (text.startsWith("Err:") && /^Err:\d+$/.test(text));
}

/** Whether trimmed text stands for no value among numbers or dates. */
export function isMissingValue(text: string): boolean {
  return isMissingLevel(text) || MISSING_AMONG_VALUES.has(text.toLowerCase());
}

/** Nothing, or the bare separators that a second export leaves behind. */
export function isFiller(text: string): boolean {
  return /^[,;]*$/.test(text);
}

/** 0 or 1 for a word that means false or true. */
export function truthOf(text: string): number | undefined {
  const word = text.toLowerCase();
  if (FALSE_WORDS.has(word)) return 0;
  return TRUE_WORDS.has(word) ? 1 : undefined;
}

/** A line with no cells to speak of: blanks, bare separators, or a rule drawn under a header. */
export function isEmptyLine(text: string, delimiter: string): boolean {
  if (/\w/.test(text)) return false;
  const rest = trimCell(text.replaceAll(delimiter, "").replace(/[\s,;"]/g, ""));
  return rest === "" || (/^[-=:+|]+$/.test(rest) && /---|===/.test(text));
}

/** A comment or a code fence. `#N/A` and `#12` are cells. */
export function isComment(text: string): boolean {
  return /^\s*"?(#(?!N\/A|[A-Z/0]+[!?])|\/\/|%[ %]|```|~~~)/.test(text);
}

/** The start of a line that says where a table came from. */
export function isExportDetail(cell: string): boolean {
  return /:$|^(source|notes?|exported|generated|created|printed|downloaded|report|author|operator|title)\b/i.test(cell);
}

export function isUnit(text: string): boolean {
  const si = "[pnuµμmcdhkKMG]?(m|g|s|l|L|N|Pa|J|W|Wh|V|A|Ah|Hz|Ω|ohm|mol|bar|B|b|cal|t)";
  const others =
    "%|‰|°[CF]?|[$€£¥]|K|k|M|bn|deg ?[CF]?|rad|in|ft|yd|mi|lbs?|oz|gal|h|hrs?|min|sec|(second|minute|hour|day|week|month|year)s?|" +
    "yrs?|mph|kph|mpg|rpm|psi|ppm|ppb|dB|hp|cc|sq ?ft|USD|EUR|GBP|units?|counts?|pcs|-";
  const one = `(${si}|${others})(\\^?-?[123]|[²³])?`;
  return new RegExp(`^(${one}([/·*]${one})*|\\(.*\\)|\\[.*\\])$`).test(text);
}

/** `total` for a label that can hardly be data; `statistic` for one that may be, such as Average or Max. */
export function summaryLabel(text: string): "total" | "statistic" | undefined {
  if (text.length > LONGEST_LABEL || /^-?[\d.,]*$/.test(text)) return undefined;
  if (/^((grand|sub|overall)[ -]?)?(totals?|totale|totaal|sum|summe|gesamt|suma|somme)\b|\btotals?:?$/i.test(text)) {
    return "total";
  }
  if (/^(合计|总计|合計|小计|小計|합계|итого|всего)/i.test(text)) return "total";
  const statistic =
    /^(all|overall|average|avg|mean|median|min(imum)?|max(imum)?|count|sd|st(d|dev|d\.? ?dev)|平均)[.:]?$/i;
  return statistic.test(text) ? "statistic" : undefined;
}

/** `<` compares UTF-16 units, which puts emoji before some letters. */
export function byCodePoint(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}
