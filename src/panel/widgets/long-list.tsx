import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { formatNumber } from "../../core/format";
import { searchByName } from "./search";

export interface LongList<Item> {
  matches: Item[];
  /** The first of the matches: all that is rendered, however long the list. */
  shown: Item[];
  search: string;
  setSearch(text: string): void;
  showMore(): void;
}

const PAGE = 50;

export function useLongList<Item>(items: Item[], nameOf: (item: Item) => string, first: number): LongList<Item> {
  const [search, setSearch] = useState("");
  const [extra, setExtra] = useState(0);
  const matches = useMemo(() => searchByName(items, nameOf, search), [items, search]);
  return {
    matches,
    shown: matches.slice(0, first + extra),
    search,
    setSearch(text) {
      setSearch(text);
      setExtra(0);
    },
    showMore: () => setExtra(extra + PAGE),
  };
}

interface SearchProps {
  list: LongList<unknown>;
  label: string;
  placeholder?: string;
}

export function SearchBox({ list, label, placeholder = label }: SearchProps): JSX.Element {
  const clearOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || event.isComposing || list.search === "") return;
    // Only the next Escape closes the drawer.
    event.preventDefault();
    list.setSearch("");
  };
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={placeholder}
      spellcheck={false}
      value={list.search}
      onInput={(event) => list.setSearch(event.currentTarget.value)}
      onKeyDown={clearOnEscape}
    />
  );
}

/** Says what the list leaves out, and offers more of it. */
export function ListEnd({ list }: { list: LongList<unknown> }): JSX.Element | null {
  const { matches, shown, search } = list;
  if (search !== "" && matches.length === 0) return <span class="hint">Nothing matches.</span>;
  if (shown.length === matches.length) return null;
  return (
    <span class="hint">
      {formatNumber(shown.length)} of {formatNumber(matches.length)} shown.{" "}
      <button class="link" onClick={list.showMore}>
        Show more
      </button>
    </span>
  );
}
