import type { JSX } from "preact";
import { Icon } from "./icon";

interface Props {
  text: string;
  detail?: string;
  /** Names the button that removes it. */
  undo: string;
  onRemove: () => void;
}

/** One entry of a list setting, with the button that takes it out again. */
export function Chip({ text, detail, undo, onRemove }: Props): JSX.Element {
  return (
    <li class="chip">
      <span title={detail ?? text}>{text}</span>
      <button class="quiet" aria-label={undo} title={undo} onClick={onRemove}>
        <Icon name="close" />
      </button>
    </li>
  );
}

/** A list setting without one entry; null, its default, when that was the last. */
export function without<Item>(items: Item[], index: number): Item[] | null {
  return items.length > 1 ? items.toSpliced(index, 1) : null;
}
