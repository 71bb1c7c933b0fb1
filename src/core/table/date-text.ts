// Dates and times as people write them. This rewrites them in digits, and the kernel does the calendar.
import { parseClock, parseDate, type DateOrder } from "../../kernels/scan";
import { asciiForms } from "./number-text";

/** Days since 1970-01-01 of trimmed text; NaN if it is no date. `order` matters only to a date all in digits. */
export function readDate(text: string, order: DateOrder): number {
  if (text.length > LONGEST_DATE || !THREE_DIGITS.test(text)) return NaN;
  const days = parseDate(text, order);
  if (!Number.isNaN(days)) return days;
  const written = plainTime(asciiForms(text)).replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i, "");
  const [, day, time = ""] = /^(.*?)(?:(?:,? at |,? |T)(\d\d?:\d\d.*))?$/s.exec(written) ?? [];
  const yearFirst = yearFirstDay(day);
  const digits = yearFirst ?? day.replace(/([./-]) /g, "$1").replace(/\.$/, "");
  return parseDate(`${digits} ${time}`.trim(), yearFirst === undefined ? order : "ymd");
}

/** The hours in a time of day or a duration; NaN for other text. */
export function readClock(text: string): number {
  if (text.length > LONGEST_DATE || !THREE_DIGITS.test(text)) return NaN;
  return parseClock(plainTime(asciiForms(text)).replace(/^(\d\d?)\.(\d\d)\.(\d\d)$/, "$1:$2:$3"));
}

/** More than a weekday, a month's name, a time and its zone together. */
const LONGEST_DATE = 64;
/** Every date and time has these. Most names do not, and are spared the patterns below. */
const THREE_DIGITS = /([\d０-９].*){3}/;

/** Each month in English, German, French and Spanish. Any three or more of a name's first letters stand for it. */
const MONTHS = [
  "january januar janvier enero",
  "february februar février febrero",
  "march märz mrz mars marzo",
  "april avril abril",
  "may mai mayo",
  "june juni juin junio",
  "july juli juillet julio",
  "august août agosto",
  "september septembre septiembre",
  "october oktober octobre octubre",
  "november novembre noviembre",
  "december dezember décembre diciembre",
];

function plainTime(text: string): string {
  return text
    .replace(/(\d) ?([ap])\.m\./i, "$1 $2m")
    .replace(/(^| )(\d\d?) ?([ap]m)$/i, "$1$2:00 $3")
    .replace(/ ?(UTC|GMT)$/, "Z")
    .replace(/ ?(UTC|GMT)(?=[-+])/, "");
}

/** y-m-d for the spellings that leave no doubt about their order. A month or a quarter is its first day. */
function yearFirstDay(text: string): string | undefined {
  const inDigits =
    /^(\d{4}) ?[年년] ?(\d\d?) ?[月월](?: ?(\d\d?) ?[日일])?$/.exec(text) ??
    /^([12]\d{3})(\d\d)(\d\d)$/.exec(text) ??
    /^([12]\d{3})[-/M](\d\d)$/.exec(text);
  if (inDigits) return `${inDigits[1]}-${inDigits[2]}-${inDigits[3] ?? 1}`;
  const monthFirst = /^(\d\d?)[-/]([12]\d{3})$/.exec(text);
  if (monthFirst) return `${monthFirst[2]}-${monthFirst[1]}-1`;
  const quarter = /^(\d{4})[- ]?Q([1-4])$/.exec(text.replace(/^(Q\d)[- ](\d{4})$/, "$2$1"));
  if (quarter) return `${quarter[1]}-${3 * Number(quarter[2]) - 2}-1`;
  return namedMonthDay(text);
}

function namedMonthDay(text: string): string | undefined {
  const plain = text.toLowerCase().replace(/(?<=\d)(st|nd|rd|th)\b|\b(of|de)\b/g, "");
  const parts: string[] = plain.match(/\d+|[^\d\s.,/-]+/g) ?? [];
  const numbers = parts.filter((part) => /^\d/.test(part));
  const name = parts.find((part) => !/^\d/.test(part)) ?? "";
  if (name.length < 3 || parts.length !== numbers.length + 1) return undefined;
  const month = 1 + MONTHS.findIndex((names) => ` ${names}`.includes(` ${name}`));
  if (month === 0) return undefined;
  if (numbers.length === 1) return numbers[0].length === 4 ? `${numbers[0]}-${month}-1` : undefined;
  if (numbers.length !== 2) return undefined;
  const [year, day] = numbers[0].length === 4 ? numbers : numbers.reverse();
  return `${year}-${month}-${day}`;
}
