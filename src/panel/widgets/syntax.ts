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

/** Commas that may not separate at all: those of 0,5 and of 1,000.5 and of 1.000,5, and any before a leading zero. */
const NUMBER_WITH_COMMAS = [/^\d+,\d+(e.*)?$/i, /^\d{1,3}(,\d{3})+(\.\d*)?$/, /^[1-9]\d{0,2}(\.\d{3})+,\d+$/, /,0\d/];

function isAmbiguous(word: string): boolean {
  const bare = word.replace(/^[,+−-]+|,+$/g, "");
  return NUMBER_WITH_COMMAS.some((pattern) => pattern.test(bare));
}

export const numberList: Syntax<number[]> = {
  expected: "numbers such as 0.5 or 1000, with a space after each comma",
  read(text) {
    if (text.split(/[\s;]+/).some(isAmbiguous)) return undefined;
    const values = text
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map(anyNumber.read);
    return values.length > 0 && values.every((value) => value !== undefined) ? values : undefined;
  },
  write: (values) => values.join(", "),
};

export const penalties: Syntax<number | number[]> = {
  expected: "a number from 0 such as 0.5 or 1000, a list with a space after each comma",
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
