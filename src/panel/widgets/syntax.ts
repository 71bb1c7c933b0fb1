/** How a setting is written in a text box. */
export interface Syntax<Value> {
  /** Completes "Enter …". */
  expected: string;
  /** Undefined when the text is not of this kind. */
  read(text: string): Value | undefined;
  write(value: Value): string;
}

export const anyNumber = numbers("a number", () => true);
export const positiveNumber = numbers("a number above 0", (value) => value > 0);

export function wholeNumber(least: number): Syntax<number> {
  const plain = numbers(`a whole number from ${least}`, (value) => Number.isSafeInteger(value) && value >= least);
  // In a whole number, a comma before three digits can only mark thousands.
  return { ...plain, read: (text) => plain.read(text.replace(/,(?=\d{3}(,|$))/g, "")) };
}

export const numberList: Syntax<number[]> = {
  expected: "numbers separated by commas",
  read(text) {
    const values = text
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map(anyNumber.read);
    return values.length > 0 && values.every((value) => value !== undefined) ? values : undefined;
  },
  write: (values) => values.join(", "),
};

export const penalties: Syntax<number | number[]> = {
  expected: "a number from 0, a list of them",
  read(text) {
    const values = numberList.read(text);
    if (!values || values.some((value) => value < 0)) return undefined;
    return values.length === 1 ? values[0] : values;
  },
  write: (value) => numberList.write([value].flat()),
};

/** Also takes one word in place of a value. */
export function orWord<Value, const Word extends string>(syntax: Syntax<Value>, word: Word): Syntax<Value | Word> {
  return {
    expected: `${syntax.expected}, or ${word}`,
    read: (text) => (text.toLowerCase() === word ? word : syntax.read(text)),
    write: (value) => (value === word ? word : syntax.write(value as Value)),
  };
}

function numbers(expected: string, allows: (value: number) => boolean): Syntax<number> {
  return {
    expected,
    read(text) {
      // The panel prints a true minus sign, which may be pasted back.
      const value = Number(text.replaceAll("−", "-"));
      return Number.isFinite(value) && allows(value) ? value : undefined;
    },
    write: String,
  };
}
