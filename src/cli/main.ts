import { Command, CommanderError, InvalidArgumentError } from "commander";
import { version } from "../../package.json";
import { InputError } from "../core/errors";
import { check, fit, predict, type Options } from "./commands";
import { addFlags, FITTING_FLAGS, READING_FLAGS } from "./flags";
import { printable, printLines } from "./terminal";

const WRONG_CALL = 2;

const program = new Command("theta")
  .description("Linear regression on a CSV file.")
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: (text, write) => write(text.split("\n").map(printable).join("\n")) });

function subcommand(usage: string, description: string): Command {
  return program
    .command(usage)
    .description(description)
    .option("--threads <count>", "how many to use (default: one a core, up to 8)", parseThreads);
}

function parseThreads(text: string): number {
  if (!/^[1-9]\d?$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 1 to 99.");
  return Number(text);
}

const MODEL_FLAG = ["--model <file>", "take the settings of this saved model; other flags override them"] as const;

const fitCommand = subcommand("fit <file>", "fit a model and print it")
  .option("--json", "print the whole report as JSON")
  .option("--save <file>", "save the model, as NAME.theta.json")
  .option("--force", "let --save replace a model file")
  .option(...MODEL_FLAG);
const fitSettings = addFlags(fitCommand, [...FITTING_FLAGS, ...READING_FLAGS]);
fitCommand.action((file: string, options: Options) => finish(() => fit(file, fitSettings, options)));

const checkCommand = subcommand("check <file>", "print the findings; exit with 1 on a warning or an error").option(
  ...MODEL_FLAG,
);
const checkSettings = addFlags(checkCommand, [...FITTING_FLAGS, ...READING_FLAGS]);
checkCommand.action((file: string, options: Options) => finish(() => check(file, checkSettings, options)));

const predictCommand = subcommand(
  "predict <model> <file>",
  "print the file's rows as CSV, with prediction, lower and upper",
);
const predictSettings = addFlags(predictCommand, READING_FLAGS);
predictCommand.action((model: string, file: string, options: Options) =>
  finish(() => predict(model, file, predictSettings, options)),
);

function finish(command: () => number): void {
  try {
    process.exitCode = command();
  } catch (error) {
    const outOfMemory = error instanceof RangeError && /alloc|memory/i.test(error.message);
    if (!(error instanceof InputError || outOfMemory)) throw error;
    printLines(process.stderr, [
      `theta: ${outOfMemory ? "There is not enough memory for this table and model." : error.message}`,
    ]);
    process.exitCode = 1;
  }
}

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  program.parse();
} catch (error) {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? 0 : WRONG_CALL;
}
// Left to end by itself, Node would first stop each thread and free the table piece by piece.
process.stderr.write("", () => process.stdout.write("", () => process.exit()));
