import type { JSX } from "preact";

const RING = "M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13z";

const PATHS = {
  error: `${RING}M5.5 5.5l5 5m0-5l-5 5`,
  warning: "M8 2l6.5 12h-13zM8 6v4m0 1.2v1.2",
  info: `${RING}M8 7v4.5M8 4.5v1.2`,
  check: "M2.5 8.5l3.5 3.5l7.5-8",
  chevron: "M4 6l4 4l4-4",
  close: "M4 4l8 8m0-8l-8 8",
  play: "M4.5 2.5v11l8.5-5.5z",
  pause: "M5.5 3v10m5-10v10",
};

/** A decoration: whatever it means must also be said in text. */
export function Icon({ name }: { name: keyof typeof PATHS }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
