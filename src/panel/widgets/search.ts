/** The items whose name holds the text, whatever its case. Names that begin with it come first. */
export function searchByName<Item>(items: Item[], nameOf: (item: Item) => string, text: string): Item[] {
  const wanted = text.trim().toLowerCase();
  if (wanted === "") return items;
  const beginning: Item[] = [];
  const holding: Item[] = [];
  for (const item of items) {
    const at = nameOf(item).toLowerCase().indexOf(wanted);
    if (at === 0) beginning.push(item);
    else if (at > 0) holding.push(item);
  }
  return beginning.concat(holding);
}
