// The scanner's instance on this thread, and the text in its memory.
import wasm from "../../build/scan.wasm";

interface Exports {
  memory: WebAssembly.Memory;
  freeMemory(): number;
  setText(end: number, delimiter: number, longestCell: number): void;
  nextLine(at: number): number;
  splitRecords(start: number, most: number, list: number): number;
  findUndecodable(start: number, end: number): number;
  parseDate(start: number, end: number, order: number): number;
  parseClock(start: number, end: number): number;
  setMemo(address: number, slotCount: number): void;
  setRows(plans: number, width: number, leastWidth: number, values: number, capacity: number, marks: number): void;
  scanRows(start: number, limit: number): number;
  dropRow(): void;
  summarize(column: number, count: number, output: number): void;
  listGaps(column: number, count: number, first: number, list: number): number;
  countLevels(column: number, count: number, counts: number): void;
  renumber(column: number, count: number, numbers: number): void;
}

type Variable =
  "lineCount" | "ranOut" | "tooLong" | "rowCount" | "markCount" | "faults" | "rowStart" | "rowLine" | "openColumn";
export type Kernel = Exports & Record<Variable, { value: number }>;
export type RareCellReader = (column: number, start: number, end: number) => number;

export const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const PAGE_BYTES = 65_536;
const LINE_FEED = 0x0a;
/** The kernel looks at most this far past the text. */
const PADDING = 64;
/** Room for one date or time, ahead of the text, so that parsing one leaves a scan in progress alone. */
const SCRATCH_BYTES = 128;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
let instance: Kernel | undefined;
let readRareCell: RareCellReader;

/** A stretch of a file in the kernel's memory, until the next is loaded. Positions count bytes from its start. */
export class LoadedText {
  readonly kernel: Kernel = scanner();
  readonly address: number = align(this.kernel.freeMemory() + SCRATCH_BYTES + PADDING);
  readonly length: number;
  private free: number = this.address;

  /** `fill` writes up to `most` bytes and returns their number. */
  constructor(most: number, fill: (target: Uint8Array) => number) {
    this.allocate(most + PADDING);
    this.length = fill(this.bytes(0, most));
    const padding = this.bytes(this.length, this.length + PADDING).fill(0);
    padding[0] = LINE_FEED;
  }

  /** Starts a pass over the text, from line 0. */
  begin(delimiter: string, longestCell: number): void {
    this.kernel.setText(this.address + this.length, delimiter.charCodeAt(0), longestCell);
  }

  /** Lists the first records as the kernel's `splitRecords` describes. */
  split(most: number): Int32Array {
    const list = this.allocate(8 * (this.length + 1) + 12 * Math.min(most, this.length));
    const end = this.kernel.splitRecords(this.address, most, list);
    return new Int32Array(this.kernel.memory.buffer.slice(list, end));
  }

  nextLine(position: number): number {
    return this.kernel.nextLine(this.address + position) - this.address;
  }

  /** The position of the first byte that is not text, if there is one. */
  findUndecodable(start: number, end: number): number | undefined {
    const found = this.kernel.findUndecodable(this.address + start, this.address + end) - this.address;
    return found < end ? found : undefined;
  }

  /** A view that lasts until the next allocation. */
  bytes(start: number, end: number): Uint8Array {
    return new Uint8Array(this.kernel.memory.buffer, this.address + start, end - start);
  }

  allocate(byteCount: number): number {
    const address = this.free;
    this.free = align(address + byteCount);
    const lacking = this.free - this.kernel.memory.buffer.byteLength;
    if (lacking > 0) this.kernel.memory.grow(Math.ceil(lacking / PAGE_BYTES));
    return address;
  }

  onRareCell(reader: RareCellReader): void {
    readRareCell = (column, start, end) => reader(column, start - this.address, end - this.address);
  }
}

export function decode(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

export function encode(text: string): Uint8Array {
  return encoder.encode(text);
}

/** Days since 1970-01-01 of a date in digits, with or without a time; NaN for any other text. */
export function parseDate(text: string, order: DateOrder): number {
  return parseShort(text, (start, end) => scanner().parseDate(start, end, DATE_ORDERS.indexOf(order)));
}

/** The hours in h:mm or h:mm:ss; NaN for any other text. */
export function parseClock(text: string): number {
  return parseShort(text, scanner().parseClock);
}

function parseShort(text: string, parse: (start: number, end: number) => number): number {
  const start = scanner().freeMemory();
  const scratch = new Uint8Array(scanner().memory.buffer, start, SCRATCH_BYTES + 1);
  const { read, written } = encoder.encodeInto(text, scratch.subarray(0, SCRATCH_BYTES));
  scratch[written] = 0;
  return read === text.length ? parse(start, start + written) : NaN;
}

function scanner(): Kernel {
  if (instance) return instance;
  const host = {
    readRareCell: (column: number, start: number, end: number): number => readRareCell(column, start, end),
    leadingBitsOfPower,
  };
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(wasm), { "scan-host": host });
  return (instance = exports as unknown as Kernel);
}

function leadingBitsOfPower(exponent: number): bigint {
  const power = 10n ** BigInt(Math.abs(exponent));
  const bitCount = BigInt(power.toString(2).length);
  return exponent >= 0 ? (power << 64n) >> bitCount : (1n << (bitCount + 63n)) / power;
}

/** To the start of a cache line. */
function align(address: number): number {
  return Math.ceil(address / 64) * 64;
}
