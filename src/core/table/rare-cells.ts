import type { CellFormat, RowScanner } from "../../kernels/scan-rows";
import { LIMITS } from "../limits";
import { readValue } from "./parse-cell";
import { byCodePoint, isFiller } from "./spellings";
import { asLevel, trimCell, unquote } from "./split";
import { MISSING } from "./table";

export interface CellRules {
  formats: CellFormat[];
  /** The user's further spellings of a missing value. */
  missing: string[];
  /** Spellings that mean "missing" in one column alone. */
  standIns: { column: number; text: string }[];
}

/** The user's spellings of a missing value that hold in one column. */
export function missingIn({ missing, standIns }: Omit<CellRules, "formats">, column: number): string[] {
  if (standIns.length === 0) return missing;
  return [...missing, ...standIns.flatMap((standIn) => (standIn.column === column ? asLevel(standIn.text) : []))];
}

/** What one block holds, by column. */
export interface Spellings {
  /** The text that each number in a category stands for, and how many cells hold it. */
  levels: Map<number, { texts: string[]; counts: Int32Array }>;
  missingSpellings: Map<number, string[]>;
}

/** A message quotes only a few spellings of a missing value. */
const MOST_SPELLINGS = 8;

/** Reads the cells of one block that the kernel hands back, each spelling once. */
export class RareCells {
  private readonly levels: Map<number, Map<string, number>> = new Map();
  private readonly missingSpellings: Map<number, string[]> = new Map();

  constructor(
    private readonly rules: CellRules,
    private readonly rows: RowScanner,
  ) {}

  read(column: number, raw: string): number {
    const text = trimCell(unquote(raw));
    if (isFiller(text)) return MISSING;
    const format = this.rules.formats[column];
    if (format.kind === "category") return this.levelNumber(column, asLevel(text));
    const value = missingIn(this.rules, column).includes(text) ? MISSING : readValue(text, format);
    if (Number.isNaN(value)) this.noteMissing(column, text);
    return value;
  }

  /** Blanks the values that the user calls missing, however they are written: −200 is also −200.0. */
  blankStandIns(): void {
    const { missing, formats, standIns } = this.rules;
    for (const text of missing) formats.forEach((_, column) => this.blank(column, text));
    for (const { column, text } of standIns) this.blank(column, text);
  }

  /** Also renumbers each category in the order of its spellings, which is final where a block has all the levels. */
  spellings(): Spellings {
    const levels: Spellings["levels"] = new Map();
    for (const [column, numbers] of this.levels) {
      const texts = [...numbers.keys()].sort(byCodePoint);
      const places = new Float64Array(texts.length);
      texts.forEach((text, place) => (places[numbers.get(text) ?? 0] = place));
      this.rows.renumber(column, places);
      levels.set(column, { texts, counts: this.rows.countLevels(column, texts.length) });
    }
    return { levels, missingSpellings: this.missingSpellings };
  }

  private blank(column: number, text: string): void {
    const format = this.rules.formats[column];
    const plain = format.kind === "number" && text !== "" ? Number(text) : NaN;
    const standIn = Number.isNaN(plain) ? readValue(text, format) : plain;
    if (!Number.isFinite(standIn)) return;
    const values = this.rows.column(column);
    const first = values.indexOf(standIn);
    if (first >= 0) this.noteMissing(column, text);
    for (let row = first; row >= 0; row = values.indexOf(standIn, row)) values[row] = MISSING;
  }

  /** Numbers a category's spellings as they come. Which of them mean "missing" is settled when blocks are joined. */
  private levelNumber(column: number, text: string): number {
    const numbers = this.levels.get(column) ?? new Map<string, number>();
    this.levels.set(column, numbers);
    const number = numbers.get(text) ?? numbers.size;
    numbers.set(text, number);
    if (numbers.size > MOST_LEVEL_SPELLINGS) this.rows.readAsText(column);
    return number;
  }

  private noteMissing(column: number, text: string): void {
    const spellings = this.missingSpellings.get(column) ?? [];
    if (spellings.length < MOST_SPELLINGS && !spellings.includes(text)) spellings.push(text);
    this.missingSpellings.set(column, spellings);
  }
}

/** With this many, a column is free text even if some of them turn out to mean "missing". */
export const MOST_LEVEL_SPELLINGS = LIMITS.levels + 100;
