import { InvalidArgumentError, Option, type Command } from "commander";
import { InputError } from "../core/errors";
import { parseSettings, SCALES, SOLVERS, TYPE_OVERRIDES, type Settings } from "../core/settings";

interface Flag {
  /** The flag's name gives the setting's, unless `setting` does. */
  flags: string;
  help: string;
  setting?: keyof Settings;
  parse?(text: string): unknown;
  /** The values that `parse` returns, as lists, are joined. */
  repeats?: boolean;
}

/** A number where the text is one, and else the text, for the schema to accept or refuse. */
const numberOrWord = (text: string): unknown =>
  text.trim() !== "" && !Number.isNaN(Number(text)) ? Number(text) : text;
/** A leading zero shows that a comma stood between thousands, as in 1,000, so that item stays text. */
const numbers = (text: string): unknown[] =>
  text.split(",").map((item, i) => (i > 0 && /^0\d/.test(item) ? item : numberOrWord(item)));
const NAMED_DELIMITERS: Record<string, string> = {
  tab: "\t",
  "\\t": "\t",
  space: " ",
  comma: ",",
  semicolon: ";",
  pipe: "|",
};

export const READING_FLAGS: Flag[] = [
  {
    flags: "--delimiter <mark>",
    help: "the separator: a character, tab or space",
    parse: (text) => NAMED_DELIMITERS[text] ?? text,
  },
  { flags: "--decimal <mark>", help: "the decimal mark: . or ," },
  { flags: "--header <line>", help: "the header's line number, or none", parse: numberOrWord },
  { flags: "--encoding <name>", help: "the file's encoding (default: utf-8)" },
  {
    flags: "--missing <value>",
    help: "a further value that means missing; repeatable",
    parse: (text) => [text],
    repeats: true,
  },
  {
    flags: "--keep-lines <lines>",
    help: "lines to read as data though they look like totals or notes",
    parse: numbers,
    repeats: true,
  },
  {
    flags: "--type <column=type>",
    help: `read a column as ${TYPE_OVERRIDES.join(", ")}; repeatable`,
    setting: "types",
    parse: (text) => [
      { column: text.slice(0, Math.max(0, text.lastIndexOf("="))), type: text.slice(text.lastIndexOf("=") + 1) },
    ],
    repeats: true,
  },
];

export const FITTING_FLAGS: Flag[] = [
  { flags: "--formula <formula>", help: 'such as "price ~ size + bedrooms" (default: a guessed target ~ .)' },
  { flags: "--solver <solver>", help: SOLVERS.join(", ") },
  { flags: "--scale <scale>", help: SCALES.join(", ") },
  { flags: "--scale-target", help: "scale the target too" },
  { flags: "--alpha <rate>", help: "the learning rate α, or auto", parse: numberOrWord },
  { flags: "--iterations <count>", help: "passes over the data (default: until converged)", parse: numberOrWord },
  {
    flags: "--tolerance <size>",
    help: "stop when ‖∇J‖ is below this",
    parse: (text) => (text === "relative" ? undefined : numberOrWord(text)),
  },
  {
    flags: "--start <list>",
    help: "θ to start from, in scaled units",
    parse: (text) => (text === "zeros" ? undefined : numbers(text)),
  },
  { flags: "--batch-size <rows>", help: "for minibatch (default: 32)", parse: numberOrWord },
  { flags: "--seed <number>", help: "for shuffles and folds (default: 1)", parse: numberOrWord },
  {
    flags: "--lambda <value>",
    help: "ridge: a number, or a list or auto to choose by validation",
    parse: (text) => (text.includes(",") ? numbers(text) : numberOrWord(text)),
  },
  {
    flags: "--validation <file>",
    help: "validate on this file (default: cross-validation)",
    parse: (text) => (text === "cross-validation" ? undefined : text),
  },
  { flags: "--folds <count>", help: "for cross-validation (default: 10, or 5 for a large model)", parse: numberOrWord },
  { flags: "--singular <way>", help: "drop, pinv" },
  { flags: "--weights <column>", help: "weight each row by this column" },
  { flags: "--errors <kind>", help: "classical, robust" },
  {
    flags: "--exclude <lines>",
    help: "leave out the rows on these lines",
    parse: (text) => numbers(text).map((line) => ({ line })),
    repeats: true,
  },
  { flags: "--silence <codes>", help: "findings not to report", parse: (text) => text.split(","), repeats: true },
];

/** Adds flags to a command. The object that it returns fills with their settings as the command line is parsed. */
export function addFlags(command: Command, flags: Flag[]): Settings {
  const settings: Record<string, unknown> = {};
  for (const { flags: names, help, setting, parse = String, repeats } of flags) {
    const option = new Option(names, help);
    const key = setting ?? option.attributeName();
    const accept = (text: string): true => {
      const value = option.isBoolean() || parse(text);
      settings[key] = repeats ? [...((settings[key] ?? []) as unknown[]), ...(value as unknown[])] : value;
      try {
        parseSettings({ [key]: settings[key] });
      } catch (error) {
        throw error instanceof InputError ? new InvalidArgumentError(error.message.replace(/^\w+/, "It")) : error;
      }
      return true;
    };
    command.addOption(option.argParser(accept));
  }
  return settings;
}
