import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { ColumnChoice } from "../../core/report/report";
import { change } from "../host";
import { useTyping } from "../widgets/drafts";
import { complete, looksUnfinished, type Completion } from "./completion";

interface Props {
  formula: string;
  columns: ColumnChoice[];
  invalid: boolean;
}

export function FormulaBox({ formula, columns, invalid }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [completion, setCompletion] = useState<Completion | null>(null);
  const [active, setActive] = useState(0);
  const typing = useTyping(formula, (text) => {
    change({ formula: text.trim() === "" ? null : text });
    return true;
  });

  const suggest = (box: HTMLInputElement, asked: boolean): Completion | null => {
    const found = complete(box.value, box.selectionStart ?? 0, columns, asked);
    setCompletion(found);
    setActive(0);
    return found;
  };

  const onInput = ({ currentTarget: box }: JSX.TargetedEvent<HTMLInputElement>): void => {
    const suggesting = suggest(box, false) !== null;
    typing.type(box.value, suggesting || looksUnfinished(box.value));
  };

  const accept = ({ start, end }: Completion, column: ColumnChoice): void => {
    const box = input.current;
    if (!box) return;
    box.setRangeText(column.written, start, end, "end");
    typing.type(box.value, looksUnfinished(box.value));
    setCompletion(null);
  };

  const keysWhileSuggesting = (open: Completion): Record<string, () => void> => {
    const count = open.columns.length;
    return {
      ArrowDown: () => setActive((active + 1) % count),
      ArrowUp: () => setActive((active + count - 1) % count),
      Enter: () => accept(open, open.columns[active]),
      Tab: () => accept(open, open.columns[active]),
      Escape: () => setCompletion(null),
    };
  };

  const onKeyDown = (event: JSX.TargetedKeyboardEvent<HTMLInputElement>): void => {
    if (event.isComposing) return;
    const box = event.currentTarget;
    const key = event.ctrlKey && event.key === " " ? "ArrowDown" : event.key;
    const actions: Record<string, (() => void) | undefined> = completion
      ? keysWhileSuggesting(completion)
      : { ArrowDown: () => suggest(box, true), Enter: typing.finish, Escape: typing.abandon };
    const action = actions[key];
    if (action) {
      event.preventDefault();
      action();
    } else if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(key)) {
      setCompletion(null);
    }
  };

  const onBlur = (): void => {
    setCompletion(null);
    typing.finish();
  };

  return (
    <div class="formula">
      <input
        ref={input}
        type="text"
        role="combobox"
        aria-label="Formula"
        aria-autocomplete="list"
        aria-expanded={completion !== null}
        aria-controls="suggestions"
        aria-activedescendant={completion ? `suggestion-${active}` : undefined}
        aria-invalid={invalid}
        aria-describedby={invalid ? "failure" : undefined}
        title="target ~ features, such as y ~ a + poly(b, 2) + log(c) + a:b. The down arrow suggests columns."
        placeholder="target ~ feature + feature"
        spellcheck={false}
        autocomplete="off"
        value={typing.text}
        onInput={onInput}
        onKeyDown={onKeyDown}
        onClick={() => setCompletion(null)}
        onBlur={onBlur}
      />
      <ul id="suggestions" role="listbox" aria-label="Suggested columns" hidden={completion === null}>
        {completion?.columns.map((column, index) => (
          <li
            key={column.name}
            id={`suggestion-${index}`}
            role="option"
            aria-selected={index === active}
            // The box must keep the focus, or it would submit the half-typed name.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => accept(completion, column)}
          >
            <span class="name">{column.name}</span>
            <span>{column.type}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
