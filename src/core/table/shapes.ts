import type { Head } from "./head";
import { kindOfCell } from "./parse-cell";
import { isExportDetail, isUnit } from "./spellings";
import type { TextRecord } from "./split";

/** The header is judged by this many columns, and their types by this many rows. */
const JUDGED_COLUMNS = 64;
export const JUDGED_ROWS = 6;

/** Compares a record with the body of the table, in the columns where the body holds numbers or dates. */
export class Shapes {
  readonly typed: number[];
  private readonly body: string[][];
  private readonly width: number;
  private readonly delimiter: string;

  constructor({ content, width, delimiter }: Head) {
    const regular = content.filter((record) => record.width === width);
    // Clear of the header, and in a longer table of any footer.
    const from = Math.floor(regular.length / 2);
    this.body = regular.slice(from, from + JUDGED_ROWS).map((record) => record.cells(JUDGED_COLUMNS));
    this.width = width;
    this.delimiter = delimiter;
    this.typed = (this.body[0] ?? []).flatMap((_, column) => {
      const { values, texts } = tally(this.body.map((cells) => cells[column]));
      return values > 0 && values >= texts ? [column] : [];
    });
  }

  isData(record: TextRecord): boolean {
    if (record.width !== this.width && 2 * fullness(record) <= this.width + 1) return false;
    const { values, texts } = tally(this.typedCells(record));
    return record.width >= this.width && values > 0 && texts === 0 && !this.isNumbered(record);
  }

  /** Data with a slip in it, or a cell too few. */
  isDirtyData(record: TextRecord): boolean {
    const cells = this.typedCells(record);
    const { values, texts } = tally(cells);
    return cells.some((cell) => cell !== "") && values >= texts && !isExportDetail(record.cell(0));
  }

  /** Labels, perhaps, but with values among them that form no series. */
  isMixed(record: TextRecord): boolean {
    return tally(this.typedCells(record)).values > 0 && !this.isNumbered(record);
  }

  isLabels(record: TextRecord): boolean {
    const filled = record.cells(JUDGED_COLUMNS).filter((cell) => cell !== "").length;
    const isTitle = filled === 1 && record.cell(0) !== "" && this.width > 1;
    const fits = 2 * record.width >= this.width && (record.width <= 2 * this.width + 1 || this.delimiter === " ");
    if (isTitle || !fits) return false;
    // A header over row names is one cell short.
    const cells = this.typedCells(record, record.width === this.width - 1 ? -1 : 0);
    const { values, texts } = tally(cells);
    const words = cells.filter((cell) => kindOfCell(cell) === "text" && !/^[-+.]?\d/.test(cell)).length;
    return (texts > 0 && (values === 0 || words >= values)) || this.isNumbered(record);
  }

  isUnitsRow(record: TextRecord): boolean {
    const { values, texts } = tally(this.typedCells(record));
    return values === 0 && (texts > 1 || isUnitLike(record));
  }

  /** A header of numbers with too little about it to be sure. */
  isDoubtful(record: TextRecord): boolean {
    const { values, texts } = tally(this.typedCells(record));
    return texts === 0 && values > 0 && values < 3 && record.cells(2).join() !== ",0";
  }

  /** Years, wavelengths or 0, 1, 2 as names: a steady series, unlike the rows below it. */
  private isNumbered(record: TextRecord): boolean {
    const cells = this.typedCells(record);
    const columns = this.typed.filter((_, index) => kindOfCell(cells[index]) === "value");
    const row = record.cells(JUDGED_COLUMNS);
    const numbers = columns.map((column) => Number(row[column]));
    const others = this.body.filter((cells) => cells.some((cell, column) => cell !== row[column]));
    const below = others.map((cells) => columns.map((column) => Number(cells[column].replace(",", "."))));
    if (numbers.length === 0 || below.length === 0) return false;
    if (numbers.length > 1 && columns.every((column) => /^\d{4}-\d\d/.test(row[column]))) {
      return below.every((values) => values.some(Number.isFinite));
    }
    if (!isMonotonic(numbers)) return false;

    const hasLabel = numbers.length < row.filter((cell) => cell !== "").length;
    if (numbers.every(isYear)) {
      if (numbers.length > 2) return !below.some((values) => values.every(isYear));
      const isFar = (value: number): boolean => !(value > 1000 && value < 3000 && Number.isInteger(value));
      return (hasLabel || numbers.length > 1) && below.length > 1 && below.flat().every(isFar);
    }
    // pandas numbers the columns of an unnamed frame, beside an index with no name.
    const overIndex = row[0] === "" && this.body.every((cells) => /^\d+$/.test(cells[0]));
    if (overIndex && numbers.length > 1 && numbers.every((value, index) => value === index)) return true;
    if (row.join() === "0,1") return this.isUnlikeZeroAndOne();
    if (numbers.length < 3 || below.some(isEvenlySpaced)) return false;
    const hasWord = cells.some((cell) => kindOfCell(cell) === "text" && !/\d/.test(cell));
    const overFractions = below.every((values) => !values.every(Number.isInteger));
    const counts = numbers[0] === 0 && numbers[1] === 1 && columns.every((column) => /^\d+$/.test(row[column]));
    return isEvenlySpaced(numbers) && (hasWord || (counts && overFractions) || numbers.length > 9);
  }

  /** `0,1` may be pandas' names for two columns, or the first point of a curve, from which x climbs. */
  private isUnlikeZeroAndOne(): boolean {
    const climbs = isMonotonic([0, ...this.body.map(([x]) => Number(x))]);
    return this.body.length > 2 && !climbs && this.body.flat().every((cell) => cell.includes("."));
  }

  private typedCells(record: TextRecord, shift: number = 0): string[] {
    const cells = record.cells(JUDGED_COLUMNS);
    return this.typed.map((column) => cells[column + shift] ?? "");
  }
}

/** How many different cells a record has, blanks aside. */
export function fullness(record: TextRecord): number {
  return new Set(record.cells().filter((cell) => cell !== "")).size;
}

export function isUnitLike(record: TextRecord): boolean {
  const cells = record.cells(JUDGED_COLUMNS).filter((cell) => cell !== "");
  return 2 * cells.filter(isUnit).length > cells.length;
}

function tally(cells: string[]): { values: number; texts: number } {
  const kinds = cells.map(kindOfCell);
  const texts = kinds.filter((kind) => kind === "text").length;
  return { values: kinds.filter((kind) => kind !== "missing").length - texts, texts };
}

function isYear(value: number): boolean {
  return Number.isInteger(value) && value >= 1800 && value <= 2100;
}

function isMonotonic(values: number[]): boolean {
  const steps = values.slice(1).map((value, index) => value - values[index]);
  return steps.every((step) => step > 0) || steps.every((step) => step < 0);
}

/** To within the rounding of a printed wavelength. */
function isEvenlySpaced(values: number[]): boolean {
  const step = values[1] - values[0];
  return values.slice(1).every((value, index) => Math.abs(value - values[index] - step) < 0.1 * Math.abs(step));
}
