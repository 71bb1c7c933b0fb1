/** A fault in the user's file, formula or settings. Its message is shown as it is, with no stack trace. */
export class InputError extends Error {
  constructor(
    message: string,
    /** The characters of the formula at fault, where it is the formula's. */
    readonly span?: Span,
  ) {
    super(message);
  }
}

/** Offsets into a text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Unwinds work whose result nobody wants any more. */
export class Cancelled extends Error {}

/** Bad input as a value. */
export function attempt<Value>(work: () => Value): Value | InputError {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
