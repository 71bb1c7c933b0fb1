import type { ComponentChildren, JSX } from "preact";

/** A box that scrolls where its table is too large, from the keyboard too. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="scroller" role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}

/** A table's heading, cut short with its whole text on hover. */
export function NameCell({ name, scope = "row" }: { name: string; scope?: "row" | "col" }): JSX.Element {
  return (
    <th scope={scope}>
      <span class="name" title={name}>
        {name}
      </span>
    </th>
  );
}

export type Figure = [name: string, value: ComponentChildren];

export function Figures({ figures }: { figures: Figure[] }): JSX.Element {
  return (
    <dl class="figures">
      {figures.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
