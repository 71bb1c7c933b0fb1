import { basename } from "node:path";
import { getSystemErrorMap } from "node:util";
import { InputError } from "../core/errors";
import { quote } from "../core/format";

/** Turns the system's refusal into a message that names the file. */
export function withFileErrors<Result>(path: string, work: () => Result, verb: string = "read"): Result {
  try {
    return work();
  } catch (error) {
    throw explainFileError(path, error, verb);
  }
}

/** The error itself, unless it is the system's. */
export function explainFileError(path: string, error: unknown, verb: string): unknown {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason ? new InputError(`Cannot ${verb} ${quote(basename(path))}: ${reason}.`) : error;
}
