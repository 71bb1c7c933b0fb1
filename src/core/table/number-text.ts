// Numbers as people write them. This rewrites the digits plainly, and `Number` does the rounding.
import type { NumberFormat } from "../../kernels/scan-rows";

export interface WrittenNumber {
  /** Its value if the decimal mark is a point, and if it is a comma; NaN where that cannot be. */
  withPoint: number;
  withComma: number;
  /** The digits, with their marks. */
  digits: string;
  unit: string;
  unitFirst: boolean;
}

const CURRENCY = "(?:[A-Z]{0,2}\\$|[¢-¥\\u20a0-\\u20bf฿元円]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|Rs\\.?|kr\\.?|zł)";
const UNIT =
  "[%$A-Za-z\\u00a2-\\u00b1\\u00b5\\u00c0-\\u1fff\\u2030\\u20a0-\\u214f\\u3040-\\ud7ff][^\\s,;|()+\\-]{0,11}(?: ?[a-z]{1,2})??";
/** More than the 767 digits that can matter to a double. */
const LONGEST_NUMBER = 1000;
/** A digit comes early, and not straight after a word as in `x1`. This spares names the long pattern. */
const MAY_BE_NUMBER = /^(?![a-jl-y]\w)[^\d]{0,8}[\d０-９٠-٩۰-۹]/;
const PLAIN = /^-?\d+(\.\d+)?$/;
/** 1.5×10^-3, or with a raised exponent. */
const TIMES_TEN = /(?<=\d) ?[×x*·] ?10(\^[-+]?\d+|[⁻⁺]?[⁰¹²³⁴-⁹]+)/;
const DECORATED = new RegExp(
  `^([-+]?) ?(?:(${CURRENCY}) ?)?([-+]?)(\\d(?:[\\d.,']| (?=\\d))*|[.,]\\d+)(?:[eEdD]([-+]?\\d+))?(-?)(?: ?(${UNIT}))?$`,
);

/** Takes trimmed text apart as a number, if it has the shape of one. */
export function splitNumber(text: string): WrittenNumber | undefined {
  if (PLAIN.test(text)) {
    const withPoint = Number(text);
    const point = text.indexOf(".");
    const withComma = point < 0 ? withPoint : point === text.length - 4 ? Number(plainDigits(text, ",")) : NaN;
    return { withPoint, withComma, digits: text, unit: "", unitFirst: false };
  }
  if (text.length > LONGEST_NUMBER || !MAY_BE_NUMBER.test(text)) return undefined;
  const written = asciiForms(text)
    .replace(/^'(.*?)'?$|^="(.*)"$/, "$1$2")
    .replace(TIMES_TEN, (_, power: string) => `e${asciiForms(power.normalize("NFKC")).replace("^", "")}`);
  const bracketed = /^([^\d()]*)\((.+)\)([^\d()]*)$/.exec(written);
  const match = DECORATED.exec(bracketed ? `-${bracketed.slice(1).join("")}` : written);
  if (!match) return undefined;

  const [, outerSign, currency, innerSign, digits, exponent = "0", lastSign, suffix] = match;
  const sign = outerSign + innerSign + lastSign;
  if (sign.length > 1 || (currency && suffix) || /^(st|nd|rd|th|[eE])$/.test(suffix ?? "")) return undefined;
  const [withPoint, withComma] = [".", ","].map((mark) => Number(`${sign}${plainDigits(digits, mark)}e${exponent}`));
  if (Number.isNaN(withPoint) && Number.isNaN(withComma)) return undefined;
  return { withPoint, withComma, digits, unit: currency ?? suffix ?? "", unitFirst: currency !== undefined };
}

/** The value of trimmed text in a column's format; NaN if it has none there. */
export function readNumber(text: string, format: NumberFormat): number {
  const number = splitNumber(text);
  if (!number) return NaN;
  if (!format.grouped && number.digits.includes(format.decimal === "." ? "," : ".")) return NaN;
  const value = format.decimal === "." ? number.withPoint : number.withComma;
  // A bare 0.42 among percentages could be 42% or 0.42%.
  const fits = number.unit === "" ? format.unit !== "%" || value === 0 : sameUnit(number.unit, format.unit);
  return fits && Number.isFinite(value) ? value : NaN;
}

export function isCurrency(unit: string): boolean {
  return new RegExp(`^${CURRENCY}$`).test(unit);
}

/** Case is ignored, except between milli and mega. */
export function sameUnit(a: string, b: string): boolean {
  return a === b || (a.toLowerCase() === b.toLowerCase() && (a[0] === b[0] || !/^m/i.test(a)));
}

/** Full-width and Arabic forms, other dashes and other spaces as ASCII. NFKC would also turn 10² into 102. */
export function asciiForms(text: string): string {
  return text
    .replace(/[\uff01-\uff5e\uffe0-\uffe6]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[\u2010-\u2014\u2212\ufe63]/g, "-")
    .replace(/[^\S\t\r\n]+/g, " ")
    .replaceAll("’", "'");
}

/** Digits with a decimal point and no thousands marks; "NaN" if the marks are misplaced. */
function plainDigits(digits: string, mark: string): string {
  const [whole, fraction = "", extra] = digits.split(mark);
  // In threes, or in the Indian way: 12,34,567.
  const wellGrouped = /^-?(\d*|[1-9]\d{0,2}([.,' ])\d{3}(\2\d{3})*|[1-9]\d?(,\d\d)+,\d{3})$/.test(whole);
  if (!wellGrouped || extra !== undefined || /\D/.test(fraction)) return "NaN";
  return `${whole.replace(/[.,' ]/g, "")}.${fraction}`;
}
