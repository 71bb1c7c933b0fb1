import type { JSX } from "preact";
import { DASHES, type Look, type Series } from "./plot";

export function Legend({ series }: { series: Series[] }): JSX.Element | null {
  const named = series.filter(({ name }) => name !== undefined);
  if (named.length === 0) return null;
  return (
    <ul class="legend">
      {named.map((each) => (
        <li key={each.name}>
          <Swatch look={each} />
          <span class="name" title={each.name}>
            {each.name}
          </span>
        </li>
      ))}
    </ul>
  );
}

const OUTLINES: Record<Look["shape"], string> = {
  points: "M12 5h0",
  line: "M0 5h24",
  trail: "M0 5h24",
  guide: "M0 5h24",
  area: "M2 0h20v10h-20z",
  star: "M8 1l8 8m0-8l-8 8",
};

export function Swatch({ look: { shape, color, dash } }: { look: Look }): JSX.Element {
  return (
    <svg class={`swatch swatch-${shape} ${color}`} viewBox="0 0 24 10" aria-hidden="true">
      <path d={OUTLINES[shape]} stroke-dasharray={DASHES[dash ?? "solid"].join(" ")} />
    </svg>
  );
}
