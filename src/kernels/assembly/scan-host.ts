// What the scanner asks of its host.

/** The value of a cell that the kernel cannot read itself: a category, a missing value or a rare form. */
export declare function readRareCell(column: i32, start: usize, end: usize): f64;

/** The leading 64 bits of 10^exponent, rounded down. */
export declare function leadingBitsOfPower(exponent: i32): u64;
