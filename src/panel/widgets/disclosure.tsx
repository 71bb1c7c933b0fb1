import type { JSX } from "preact";
import { Icon } from "./icon";

interface Props {
  label: string;
  open: boolean;
  /** Drawn without a button's background. */
  quiet?: boolean;
  onToggle: (open: boolean) => void;
}

/** A button that shows or hides what follows it. */
export function Disclosure({ label, open, quiet, onToggle }: Props): JSX.Element {
  return (
    <button class={quiet ? "quiet" : undefined} aria-expanded={open} onClick={() => onToggle(!open)}>
      {label}
      <Icon name="chevron" />
    </button>
  );
}
