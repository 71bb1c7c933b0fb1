import { DATE_ORDERS, encode, type DateOrder, LoadedText, type Kernel } from "./scan";

/** How the kernel reads a column's cells. */
export type CellFormat =
  NumberFormat | { kind: "date"; order: DateOrder } | { kind: "clock" } | { kind: "category" } | { kind: "text" };

export interface NumberFormat {
  kind: "number";
  decimal: "." | ",";
  /** Whether the other of the two marks may stand between thousands. */
  grouped: boolean;
  /** A currency, a percent sign or a unit of measure; empty for none. */
  unit: string;
  unitFirst: boolean;
}

/** The bits of a row's faults. */
export const FAULTS = { ragged: 1, unreadable: 2, noValues: 4, unclosed: 8, multiline: 16 } as const;
/** The figures in a column's summary, in order. */
export const SUMMARY = { min: 0, max: 1, sum: 2, missing: 3, unreadable: 4, length: 5 } as const;

const KINDS = { number: 0, percentage: 1, date: 2, clock: 3, category: 4, text: 5 } as const;
const PLAN_BYTES = 16;
const LONGEST_UNIT = 8;

/** Reads loaded text into columns, a run of rows at a time. */
export class RowScanner {
  private readonly kernel: Kernel;
  private readonly width: number;
  private readonly plans: number;
  private readonly values: number;
  private readonly marks: number;

  constructor(
    private readonly text: LoadedText,
    plans: Uint8Array,
    leastWidth: number,
    readonly capacity: number,
  ) {
    this.kernel = text.kernel;
    this.width = plans.length / PLAN_BYTES;
    this.plans = text.allocate(plans.length);
    this.values = text.allocate(8 * this.width * capacity);
    this.marks = text.allocate(12 * capacity);
    // A slot for every 16 bytes of text holds all of a block's spellings, unless nearly every cell is different.
    const slotCount = 2 ** Math.max(8, Math.ceil(Math.log2(text.length / 16)));
    this.kernel.setMemo(text.allocate(16 * slotCount), slotCount);
    new Uint8Array(this.kernel.memory.buffer).set(plans, this.plans);
    this.kernel.setRows(this.plans, this.width, leastWidth, this.values, capacity, this.marks);
  }

  /** Reads the records that start before `limit`, up to the first with faults. Returns where the next starts. */
  scan(start: number, limit: number): number {
    const { address, length } = this.text;
    return Math.min(length, this.kernel.scanRows(address + start, address + limit) - address);
  }

  get rowCount(): number {
    return this.kernel.rowCount.value;
  }

  get lineCount(): number {
    return this.kernel.lineCount.value;
  }

  /** Those of the row last read. */
  get faults(): number {
    return this.kernel.faults.value;
  }

  get lastRow(): { start: number; line: number; openColumn: number } {
    const { rowStart, rowLine, openColumn } = this.kernel;
    return { start: rowStart.value - this.text.address, line: rowLine.value, openColumn: openColumn.value };
  }

  dropLastRow(): void {
    this.kernel.dropRow();
  }

  /** From here on, notes only whether the column's cells are blank. */
  readAsText(column: number): void {
    new Uint8Array(this.kernel.memory.buffer)[this.plans + column * PLAN_BYTES] = KINDS.text;
  }

  /** A view of a column's values so far. */
  column(column: number): Float64Array {
    return new Float64Array(this.kernel.memory.buffer, this.addressOf(column), this.rowCount);
  }

  /** Triples of row, position and line, about every 8 KB. The positions count from `origin`. */
  listMarks(origin: number): Int32Array {
    const marks = new Int32Array(this.kernel.memory.buffer, this.marks, 3 * this.kernel.markCount.value).slice();
    for (let at = 1; at < marks.length; at += 3) marks[at] -= this.text.address + origin;
    return marks;
  }

  /** The `SUMMARY` of each column in turn. */
  summarize(): Float64Array {
    const { kernel, rowCount, width } = this;
    const summaries = this.text.allocate(8 * width * SUMMARY.length);
    for (let column = 0; column < width; column++) {
      kernel.summarize(this.addressOf(column), rowCount, summaries + 8 * column * SUMMARY.length);
    }
    return new Float64Array(kernel.memory.buffer, summaries, width * SUMMARY.length).slice();
  }

  /** The cells of some columns that are not finite, each as column × `rowCount` + row. */
  listGaps(columns: number[]): Int32Array {
    const { kernel, rowCount } = this;
    const start = this.text.allocate(4 * rowCount * columns.length);
    let end = start;
    for (const column of columns) end = kernel.listGaps(this.addressOf(column), rowCount, column * rowCount, end);
    return new Int32Array(kernel.memory.buffer.slice(start, end));
  }

  /** Replaces each level's number among a category's cells by its entry in `numbers`. */
  renumber(column: number, numbers: Float64Array): void {
    const table = this.text.allocate(numbers.byteLength);
    new Float64Array(this.kernel.memory.buffer, table, numbers.length).set(numbers);
    this.kernel.renumber(this.addressOf(column), this.rowCount, table);
  }

  /** How many of a category's cells hold each number below `levelCount`. */
  countLevels(column: number, levelCount: number): Int32Array {
    const address = this.text.allocate(4 * levelCount);
    const counts = new Int32Array(this.kernel.memory.buffer, address, levelCount).fill(0);
    this.kernel.countLevels(this.addressOf(column), this.rowCount, address);
    return counts.slice();
  }

  private addressOf(column: number): number {
    return this.values + 8 * column * this.capacity;
  }
}

/**
 * Replaces each level's number among a category's cells by its entry in `numbers`, and lists the cells that are then
 * not finite, numbered from `first`. It unloads any loaded text.
 */
export function renumber(cells: Float64Array, numbers: ArrayLike<number>, first: number): Int32Array {
  const scratch = new LoadedText(0, () => 0);
  const { kernel } = scratch;
  const [column, table, list] = [8 * cells.length, 8 * numbers.length, 4 * cells.length].map((bytes) =>
    scratch.allocate(bytes),
  );
  const copy = new Float64Array(kernel.memory.buffer, column, cells.length);
  copy.set(cells);
  new Float64Array(kernel.memory.buffer, table, numbers.length).set(numbers);
  kernel.renumber(column, cells.length, table);
  cells.set(copy);
  return new Int32Array(kernel.memory.buffer.slice(list, kernel.listGaps(column, cells.length, first, list)));
}

/** The columns' formats as the kernel takes them. */
export function encodePlans(formats: CellFormat[]): Uint8Array {
  const plans = new Uint8Array(formats.length * PLAN_BYTES);
  const runs = runsOfNumbers(formats);
  formats.forEach((format, column) => {
    const at = column * PLAN_BYTES;
    plans[at] = format.kind === "number" && format.unit === "%" ? KINDS.percentage : KINDS[format.kind];
    if (format.kind === "date") plans[at + 3] = DATE_ORDERS.indexOf(format.order);
    if (format.kind !== "number") return;
    plans[at + 1] = format.decimal.charCodeAt(0);
    if (format.grouped) plans[at + 2] = (format.decimal === "." ? "," : ".").charCodeAt(0);
    new DataView(plans.buffer).setUint16(at + 6, runs[column], true);
    if (format.unit === "") return;
    const unit = encode(format.unit);
    if (unit.length > LONGEST_UNIT) return;
    plans.set([unit.length, Number(format.unitFirst)], at + 4);
    plans.set(unit, at + 8);
  });
  return plans;
}

/** For each column, how many from it on are plain numbers with the same decimal mark. */
function runsOfNumbers(formats: CellFormat[]): number[] {
  const marks = formats.map((format) => (format.kind === "number" && format.unit !== "%" ? format.decimal : null));
  const runs = marks.map(() => 1);
  for (let column = marks.length - 2; column >= 0; column--) {
    if (marks[column] === marks[column + 1]) runs[column] += runs[column + 1];
  }
  return runs;
}
