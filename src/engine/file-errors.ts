import { basename } from "node:path";
import { getSystemErrorMap } from "node:util";
import { InputError } from "../core/errors";
import { quote } from "../core/format";

/** Turns the system's refusal into a message that names the file. */
export function withFileErrors<Result>(path: string, work: () => Result, verb: string = "read"): Result {
  try {
    return work();
  } catch (error) {
    const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw reason ? new InputError(`Cannot ${verb} ${quote(basename(path))}: ${reason}.`) : error;
  }
}
