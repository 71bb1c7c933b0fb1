import type { JSX } from "preact";

interface Props extends Omit<JSX.IntrinsicElements["button"], "disabled" | "onClick"> {
  unavailable: boolean;
  onClick: () => void;
}

/** A button that cannot always be pressed. Unlike a disabled one, it keeps the focus meanwhile. */
export function Button({ unavailable, onClick, ...attributes }: Props): JSX.Element {
  return <button {...attributes} aria-disabled={unavailable} onClick={unavailable ? undefined : onClick} />;
}
