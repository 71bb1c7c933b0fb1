// Numbers and names as people read them. Nothing here depends on the machine's locale or time zone.

const PRECISE_DIGITS = 5;
const MS_PER_DAY = 86_400_000;

/** A number to `digits` significant digits: 89,598 or −0.031773 or 2.0433e9. A dash where there is none. */
export function formatNumber(value: number | null, digits: number = PRECISE_DIGITS): string {
  if (value === null || !Number.isFinite(value)) return "–";
  // A precise figure keeps all of its whole digits: 340,410 would pass for exact.
  const whole = digits >= PRECISE_DIGITS && Math.abs(value) >= 10 ** digits && Math.abs(value) < 1e9;
  const size = whole ? Math.round(Math.abs(value)) : Math.abs(Number(value.toPrecision(digits)));
  const plain = size === 0 || (size >= 1e-4 && size < 1e9);
  const text = plain ? groupThousands(String(size)) : size.toExponential(digits - 1).replace(/\.?0*e\+?/, "e");
  return value < 0 ? `−${text}` : text;
}

/** A count with its noun: "1 row", "1,208 rows". */
export function formatCount(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${groupThousands(String(count))} ${count === 1 ? noun : plural}`;
}

/** A share as a percentage that never rounds up to a false 100%. */
export function formatPercent(share: number): string {
  if (share < 1 && share > 1 - 1e-8) return "nearly 100%";
  let decimals = 0;
  while (share < 1 && Number((share * 100).toFixed(decimals)) >= 100) decimals++;
  return `${(share * 100).toFixed(decimals).replace("-", "−")}%`;
}

/** To four digits, or as many more as keep a close fit from reading as a perfect one. */
export function formatRSquared(value: number | null): string {
  if (value === null || value >= 1) return formatNumber(value);
  const texts = [4, 5, 6, 7, 8, 9].map((digits) => formatNumber(value, digits));
  return texts.find((text) => text !== "1") ?? "> 0.999999999";
}

export function formatPValue(p: number | null): string {
  return p !== null && p < 0.001 ? "< 0.001" : formatNumber(p, 2);
}

/** "p = 0.037" or "p < 0.001". */
export function statePValue(p: number | null): string {
  return `p ${formatPValue(p).replace(/^(?!<)/, "= ")}`;
}

/** Days since 1970-01-01 as an ISO date, with the time where there is one. */
export function formatDate(days: number): string {
  const date = new Date(Math.round(days * MS_PER_DAY));
  if (Number.isNaN(date.getTime())) return formatNumber(days);
  return date
    .toISOString()
    .replace(/(T00:00:00)?\.\d+Z$/, "")
    .replace("T", " ");
}

/** A number, or a date where it counts days. */
export function formatQuantity(value: number, isDate: boolean, digits?: number): string {
  return isDate ? formatDate(value) : formatNumber(value, digits);
}

/** A cell's value, with no marks between thousands, as a year has none and a typed value needs none. */
export function formatValue(value: number, isDate: boolean): string {
  return formatQuantity(value, isDate, 7).replaceAll(",", "");
}

/** A user's name or cell inside a message: in backticks, on one line, and not too long. */
export function quote(text: string): string {
  const line = text.replace(/[\p{Cc}\s]+/gu, " ").replaceAll("`", "'");
  return `\`${line.length > 60 ? `${[...line].slice(0, 59).join("")}…` : line}\``;
}

/** "a, b and c", or "a, b, c and 9 more". */
export function formatList(items: string[], most: number = 4): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown[shown.length - 1]}`;
}

export const INTERCEPT = "(Intercept)";

/** The right-hand side of an equation: "89,598 + 139.21·size − 8,738·bedrooms". Dropped terms and zeros are left out. */
export function formatSum(terms: { term: string; estimate: number | null }[], most: number = 8): string {
  const kept = terms.flatMap(({ term, estimate }) => (estimate ? { term, estimate } : []));
  const parts = kept.slice(0, most).map(({ term, estimate }) => {
    const size = formatNumber(Math.abs(estimate));
    const product = term === INTERCEPT ? size : size === "1" ? term : `${size}·${term}`;
    return `${estimate < 0 ? "−" : "+"} ${product}`;
  });
  const rest = kept.length > most ? ` + … (${formatCount(kept.length - most, "more term")})` : "";
  return (parts.join(" ").replace(/^\+ /, "").replace(/^− /, "−") || "0") + rest;
}

function groupThousands(digits: string): string {
  return digits.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}
