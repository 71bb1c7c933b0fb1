export const TAB: u32 = 0x09;
export const LF: u32 = 0x0a;
export const CR: u32 = 0x0d;
export const SPACE: u32 = 0x20;
export const QUOTE: u32 = 0x22;
export const PLUS: u32 = 0x2b;
export const COMMA: u32 = 0x2c;
export const MINUS: u32 = 0x2d;
export const POINT: u32 = 0x2e;
export const SLASH: u32 = 0x2f;
export const ZERO: u32 = 0x30;
export const COLON: u32 = 0x3a;
/** Setting this bit makes an ASCII letter lower case. */
export const LOWER_CASE: u32 = 0x20;

export function byteAt(at: usize): u32 {
  return load<u8>(at);
}

/** Above 9 for any byte that is no digit. */
export function digitAt(at: usize): u32 {
  return <u32>load<u8>(at) - ZERO;
}

/** One bit for each of the 16 bytes that equals `byte`. */
export function positionsOf(chunk: v128, byte: u32): u32 {
  return i8x16.bitmask(i8x16.eq(chunk, i8x16.splat(<i8>byte)));
}

/** The first `length` bytes at an address, from 1 to 8 of them. */
export function wordAt(at: usize, length: usize): u64 {
  return load<u64>(at) & (u64.MAX_VALUE >> (64 - 8 * <u64>length));
}
