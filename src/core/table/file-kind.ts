import { InputError } from "../errors";

/** Files that are no table, by their first characters. A byte that is not UTF-8 reads as U+FFFD. */
const SIGNATURES: [start: string, what: string][] = [
  ["PK\x03\x04", "a workbook (.xlsx, .ods) or a zip archive. Save the sheet as CSV"],
  ["\ufffd\ufffd\x11", "an Excel workbook (.xls). Save the sheet as CSV"],
  ["\x1f\ufffd", "a gzip archive. Unpack it first"],
  ["%PDF-", "a PDF document. Export its table as CSV"],
  ["PAR1\x15", "a Parquet file. Export it as CSV"],
  ["SQLite format 3", "an SQLite database. Export a table as CSV"],
];
/** About a tenth of random bytes are control characters; text has next to none. */
const BINARY_SHARE = 0.03;
/** A stray end-of-file mark or bell does not make a short file binary. */
const STRAY_CONTROLS = 3;
const SAMPLE_LENGTH = 2048;

/** Refuses, by name, a file whose first characters show that it holds no table as text. */
export function requireText(head: string): void {
  const known = SIGNATURES.find(([start]) => head.startsWith(start));
  if (known) throw new InputError(`This is not a text table: the file is ${known[1]}.`);
  const sample = head.slice(0, SAMPLE_LENGTH);
  if (/^\s*(<(\?xml|!doctype|html|table)|(\[\s*)?\{\s*"[^"]*"\s*:)/i.test(sample)) {
    throw new InputError("This is not a text table: the file is JSON, XML or HTML. Export it as CSV.");
  }
  // NULs are counted apart, because exports pad text with them.
  const pieces = sample.split("\0");
  if (pieces.filter((piece) => piece.length === 1).length > Math.max(STRAY_CONTROLS, sample.length / 3)) {
    throw new InputError("The file is binary, or UTF-16 with no byte order mark. If it is text, set its encoding.");
  }
  const controls = pieces
    .join("")
    .replace(/[\t-\r -\uffff]+/g, "")
    .replaceAll("\x1b", "").length;
  if (controls > Math.max(STRAY_CONTROLS, BINARY_SHARE * sample.length) || pieces.length > 0.9 * SAMPLE_LENGTH) {
    throw new InputError("This is not a text table: the file is binary.");
  }
}
