import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { useDraft, useTyping } from "./drafts";
import { SearchBox, useLongList } from "./long-list";
import type { Syntax } from "./syntax";

interface FieldProps {
  label: string;
  /** Gets the id that the label points at. */
  children: (id: string) => ComponentChildren;
}

export function Field({ label, children }: FieldProps): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id} title={label}>
        {label}
      </label>
      {children(id)}
    </div>
  );
}

export type Options<Value> = [value: Value, name: string][];

/** Options that are called by their values. */
export function optionsOf(values: string[]): Options<string> {
  return values.map((value) => [value, value]);
}

interface SelectProps<Value> {
  value: Value;
  options: Options<Value>;
  onChange: (value: Value) => void;
}

type Naming = { id: string } | { "aria-label": string };

/** A drop-down list. A value that is not among the options is added to them, so that it is never misreported. */
export function Select<Value>({ value, options, onChange, ...naming }: SelectProps<Value> & Naming): JSX.Element {
  const [shown, setDraft] = useDraft(value);
  const all: Options<Value> = options.some(([each]) => each === shown) ? options : [...options, [shown, String(shown)]];
  const choose = (chosen: Value): void => {
    setDraft(chosen);
    onChange(chosen);
  };
  return (
    <select {...naming} value={String(shown)} onChange={(event) => choose(all[event.currentTarget.selectedIndex][0])}>
      {all.map(([each, name]) => (
        <option key={each} value={String(each)}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** A longer list is slow to build and of no use to scroll through. */
const MOST_OPTIONS = 500;

/** A labelled list. A very long one gains a search box, and holds only the first matches. */
export function SelectField<Value>({ label, ...select }: SelectProps<Value> & { label: string }): JSX.Element {
  const list = useLongList(select.options, ([, name]) => name, MOST_OPTIONS);
  const searchable = select.options.length > MOST_OPTIONS;
  const current = select.options.filter(([value]) => value === select.value);
  const options = searchable ? [...new Set([...list.shown, ...current])] : select.options;
  return (
    <Field label={label}>
      {(id) => (
        <>
          <Select id={id} {...select} options={options} />
          {searchable && <SearchBox list={list} label={`Narrow the list: ${label}`} placeholder="Search" />}
        </>
      )}
    </Field>
  );
}

interface CheckboxProps {
  label: string;
  /** A fuller name for screen readers, where the label leans on its row. */
  name?: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, name, checked, disabled, onChange }: CheckboxProps): JSX.Element {
  const [shown, setDraft] = useDraft(checked);
  const toggle = (): void => {
    setDraft(!shown);
    onChange(!shown);
  };
  return (
    <label class="checkbox" title={name ?? label}>
      <input type="checkbox" aria-label={name} checked={shown} disabled={disabled} onChange={toggle} />
      <span>{label}</span>
    </label>
  );
}

interface TextFieldProps<Value> {
  label: string;
  value: Value | undefined;
  syntax: Syntax<Value>;
  /** What an empty box stands for. */
  placeholder?: string;
  /** Gets null when the box is emptied. */
  onChange: (value: Value | null) => void;
}

export function TextField<Value>({ label, value, syntax, placeholder, onChange }: TextFieldProps<Value>): JSX.Element {
  const [rejected, setRejected] = useState<string | null>(null);
  const typing = useTyping(value === undefined ? "" : syntax.write(value), (text) => {
    const read = text.trim() === "" ? null : syntax.read(text.trim());
    if (read === undefined) setRejected(text);
    else onChange(read);
    return read !== undefined;
  });
  const invalid = rejected === typing.text;

  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, isComposing } = event;
    if (isComposing) return;
    if (key === "Escape" && typing.isUnderWay) {
      // Only the next Escape closes the drawer.
      event.preventDefault();
      typing.abandon();
    }
    // Text that cannot be read stays, to be corrected.
    if (key === "Enter" && (typing.text.trim() === "" || syntax.read(typing.text.trim()) !== undefined))
      typing.finish();
  };

  return (
    <Field label={label}>
      {(id) => (
        <>
          <input
            id={id}
            type="text"
            spellcheck={false}
            autocomplete="off"
            value={typing.text}
            placeholder={placeholder}
            aria-invalid={invalid}
            aria-describedby={invalid ? `${id}-problem` : undefined}
            onInput={(event) => typing.type(event.currentTarget.value)}
            onKeyDown={onKeyDown}
            onBlur={typing.finish}
          />
          {invalid && (
            <span id={`${id}-problem`} class="problem" role="alert">
              Enter {syntax.expected}.
            </span>
          )}
        </>
      )}
    </Field>
  );
}
