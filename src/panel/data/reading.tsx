import type { JSX, TargetedEvent } from "preact";
import type { DataView } from "../../core/report/views";
import { useOutOfDate, usePanel } from "../context";
import { change, revealLine, run } from "../host";
import { Button } from "../widgets/button";
import { Chip, without } from "../widgets/chip";
import { Field, SelectField, TextField, type Options } from "../widgets/fields";
import { Message } from "../widgets/message";
import { orWord, wholeNumber } from "../widgets/syntax";

const SEPARATORS: Options<string> = [
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Pipe"],
  [" ", "Spaces"],
  [":", "Colon"],
  ["~", "Tilde"],
  ["^", "Caret"],
];

const DECIMALS: Options<"." | ","> = [
  [".", "Point"],
  [",", "Comma"],
];

/** How the file was read, with each decision open to change. */
export function Reading({ view, revision }: { view: DataView | null; revision: number }): JSX.Element {
  const { delimiter, decimal, header, encoding } = usePanel().settings;
  return (
    <section>
      <div class="fields">
        <SelectField
          label="Separator"
          value={delimiter ?? null}
          options={withDetected(SEPARATORS, delimiter ? undefined : view?.delimiter)}
          onChange={(value) => change({ delimiter: value })}
        />
        <SelectField
          label="Decimal mark"
          value={decimal ?? null}
          options={withDetected(DECIMALS, decimal ? undefined : view?.decimal)}
          onChange={(value) => change({ decimal: value })}
        />
        <TextField
          label="Header line"
          value={header}
          syntax={orWord(wholeNumber(1), "none")}
          placeholder={view ? `auto (${view.headerLine ?? "none"})` : "auto"}
          onChange={(value) => change({ header: value })}
        />
        <MissingValueField />
      </div>
      <Overrides />
      {view && view.skipped.length > 0 && <SkippedLines skipped={view.skipped} revision={revision} />}
      <p class="hint">
        Decoded as {encoding?.toUpperCase() ?? "UTF-8"}.{" "}
        <button class="link" onClick={() => run("reopen-with-encoding")}>
          Reopen with Encoding…
        </button>
      </p>
    </section>
  );
}

/** The options after one that leaves the decision to Theta, and says what it decided. */
function withDetected<Value>(options: Options<Value>, detected: Value | undefined): Options<Value | null> {
  const name = options.find(([value]) => value === detected)?.[1].toLowerCase() ?? detected;
  return [[null, name === undefined ? "Auto" : `Auto (${String(name)})`], ...options];
}

function MissingValueField(): JSX.Element {
  const { missing = [] } = usePanel().settings;
  const add = ({ currentTarget: box }: TargetedEvent<HTMLInputElement>): void => {
    const value = box.value.trim();
    if (value !== "" && !missing.includes(value)) change({ missing: [...missing, value] });
    box.value = "";
  };
  return (
    <Field label="Also means missing">
      {(id) => <input id={id} type="text" placeholder="such as -999" onChange={add} />}
    </Field>
  );
}

function Overrides(): JSX.Element | null {
  const { missing = [], keepLines = [], types = [] } = usePanel().settings;
  if (missing.length + keepLines.length + types.length === 0) return null;
  return (
    <ul class="chips" aria-label="Overrides">
      {missing.map((value, index) => (
        <Chip
          key={`missing ${value}`}
          text={`${value} means missing`}
          undo={`Read ${value} as a value again`}
          onRemove={() => change({ missing: without(missing, index) })}
        />
      ))}
      {keepLines.map((line, index) => (
        <Chip
          key={line}
          text={`Line ${line} read as data`}
          undo={`Skip line ${line} again`}
          onRemove={() => change({ keepLines: without(keepLines, index) })}
        />
      ))}
      {types.map(({ column, type }, index) => (
        <Chip
          key={`type ${column}`}
          text={`${column} read as ${type}`}
          undo={`Let Theta decide how to read ${column}`}
          onRemove={() => change({ types: without(types, index) })}
        />
      ))}
    </ul>
  );
}

function SkippedLines({ skipped, revision }: { skipped: DataView["skipped"]; revision: number }): JSX.Element {
  const outOfDate = useOutOfDate(revision);
  const { keepLines = [] } = usePanel().settings;
  const keep = (line: number, endLine: number): void => {
    const lines = Array.from({ length: endLine - line + 1 }, (_, index) => line + index);
    change({ keepLines: [...new Set([...keepLines, ...lines])] });
  };
  return (
    <ul aria-label="Skipped lines">
      {skipped.map(({ line, endLine, reason }) => (
        <li key={line} class="bar">
          <span>
            <Button class="link" unavailable={outOfDate} onClick={() => revealLine(line)}>
              {line === endLine ? `Line ${line}` : `Lines ${line} to ${endLine}`}
            </Button>{" "}
            skipped: <Message text={reason} />
          </span>
          <Button class="fix" unavailable={outOfDate} onClick={() => keep(line, endLine)}>
            Read as Data
          </Button>
        </li>
      ))}
    </ul>
  );
}
