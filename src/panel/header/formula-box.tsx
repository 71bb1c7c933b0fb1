import type { JSX, TargetedEvent, TargetedKeyboardEvent } from "preact";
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
  const input = useRef<HTMLTextAreaElement>(null);
  const [completion, setCompletion] = useState<Completion | null>(null);
  const [active, setActive] = useState(0);
  const [editing, setEditing] = useState(false);
  const typing = useTyping(formula, (text) => {
    change({ formula: text.trim() === "" ? null : text });
    return true;
  });

  const suggest = (box: HTMLTextAreaElement, asked: boolean): Completion | null => {
    const found = complete(box.value, box.selectionStart ?? 0, columns, asked);
    setCompletion(found);
    setActive(0);
    return found;
  };

  const onInput = ({ currentTarget: box }: TargetedEvent<HTMLTextAreaElement>): void => {
    setEditing(true);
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

  const finish = (): void => {
    setCompletion(null);
    setEditing(false);
    typing.finish();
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

  const onKeyDown = (event: TargetedKeyboardEvent<HTMLTextAreaElement>): void => {
    if (event.isComposing) return;
    const box = event.currentTarget;
    const atEnd = box.selectionStart === box.value.length;
    const asks = (event.ctrlKey && event.key === " ") || (event.key === "ArrowDown" && atEnd);
    const { key } = event;
    if (key === "Tab" && event.shiftKey) return;
    const actions: Record<string, (() => void) | undefined> = completion
      ? keysWhileSuggesting(completion)
      : { Enter: finish, Escape: typing.abandon };
    const action = actions[key] ?? (asks ? () => suggest(box, true) : undefined);
    if (action) {
      event.preventDefault();
      action();
    } else if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(key)) {
      setCompletion(null);
    }
  };

  const onClick = (): void => {
    setCompletion(null);
    setEditing(true);
  };

  return (
    <div class="formula">
      <div class="formula-overlay">
        <textarea
          ref={input}
          class={editing ? "editing" : undefined}
          rows={1}
          aria-label="Formula"
          aria-autocomplete="list"
          aria-haspopup="listbox"
          aria-controls="suggestions"
          aria-activedescendant={completion ? `suggestion-${active}` : undefined}
          aria-invalid={invalid}
          aria-describedby={invalid ? "failure" : undefined}
          title="target ~ features, such as y ~ a + poly(b, 2) + log(c) + a:b. Ctrl+Space suggests columns."
          placeholder="target ~ feature + feature"
          spellcheck={false}
          autocomplete="off"
          value={typing.text}
          onInput={onInput}
          onKeyDown={onKeyDown}
          onClick={onClick}
          onFocus={() => setEditing(true)}
          onBlur={finish}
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
    </div>
  );
}
