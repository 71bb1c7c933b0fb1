// Remembers the host's answer for each spelling in each column, so that categories and `NA` cost one look-up.
import { wordAt } from "./scan-bytes";
import { readRareCell } from "./scan-host";

/** An entry is a value, then its column, and the address and length of its text. */
const ENTRY_BYTES: usize = 24;
/** 2⁶⁴ over the golden ratio, the usual multiplier for hashing. */
const MIXER: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

let slots: usize = 0;
let slotMask: u32 = 0;
let nextEntry: usize = 0;
let entriesEnd: usize = 0;

/** Takes 16 bytes for each slot, of which there is a power of two. At most half of them are ever filled. */
export function setMemo(address: usize, slotCount: u32): void {
  slots = address;
  slotMask = slotCount - 1;
  nextEntry = address + 4 * slotCount;
  entriesEnd = nextEntry + (ENTRY_BYTES * slotCount) / 2;
  memory.fill(slots, 0, 4 * slotCount);
}

/** The remembered value of a cell, or NaN. */
export function lookUp(column: i32, start: usize, length: usize): f64 {
  const entry = load<u32>(inline.always(slotOf(column, start, length)));
  return entry === 0 ? NaN : load<f64>(entry);
}

export function recall(column: i32, start: usize, end: usize): f64 {
  const length = end - start;
  const slot = slotOf(column, start, length);
  if (load<u32>(slot) !== 0) return load<f64>(load<u32>(slot));

  const value = readRareCell(column, start, end);
  if (nextEntry < entriesEnd) {
    store<f64>(nextEntry, value);
    store<i32>(nextEntry, column, 8);
    store<u32>(nextEntry, start, 12);
    store<u32>(nextEntry, length, 16);
    store<u32>(slot, nextEntry);
    nextEntry += ENTRY_BYTES;
  }
  return value;
}

/** The address of the slot that holds a spelling's entry, or of the empty one that would. */
function slotOf(column: i32, start: usize, length: usize): usize {
  let index = inline.always(hash(column, start, length)) & slotMask;
  for (let entry = load<u32>(slots + 4 * index); entry !== 0; entry = load<u32>(slots + 4 * index)) {
    const alike = load<i32>(entry, 8) === column && load<u32>(entry, 16) === <u32>length;
    if (alike && inline.always(sameBytes(load<u32>(entry, 12), start, length))) break;
    index = (index + 1) & slotMask;
  }
  return slots + 4 * index;
}

/** Text of up to 16 bytes is taken as two words that may overlap, so that no branch depends on its length. */
function hash(column: i32, at: usize, length: usize): u32 {
  const wordLength = min<usize>(length, 8);
  let state = rotl(((<u64>column * MIXER) ^ wordAt(at + length - wordLength, wordLength)) * MIXER, 32);
  for (; length > 16; at += 8, length -= 8) state = rotl((state ^ load<u64>(at)) * MIXER, 32);
  state = (state ^ wordAt(at, wordLength)) * MIXER;
  return <u32>(((state ^ (state >> 32)) * MIXER) >> 32);
}

function sameBytes(a: usize, b: usize, length: usize): bool {
  for (; length > 16; a += 16, b += 16, length -= 16) {
    if (v128.any_true(v128.xor(v128.load(a), v128.load(b)))) return false;
  }
  return <usize>ctz(~i8x16.bitmask(i8x16.eq(v128.load(a), v128.load(b)))) >= length;
}
