/** Uniform numbers in [0, 1) that depend on the seed alone: a counter passed through MurmurHash3's finaliser. */
export function seededRandom(seed: number): () => number {
  const state = Int32Array.of(mix(seed));
  return () => {
    state[0] += 0x9e3779b9;
    return (mix(state[0]) >>> 0) / 2 ** 32;
  };
}

/** Fisher–Yates, in place. */
export function shuffle(items: Int32Array, random: () => number): Int32Array {
  for (let i = items.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    const item = items[i];
    items[i] = items[j];
    items[j] = item;
  }
  return items;
}

/** At most `most` places among `count`, in order: one from each equal stretch, at random so that no cycle aliases. */
export function spreadSample(count: number, most: number): Int32Array {
  const places = new Int32Array(Math.min(count, most));
  const random = seededRandom(count);
  for (let i = 0; i < places.length; i++) {
    const start = Math.floor((i * count) / places.length);
    const end = Math.floor(((i + 1) * count) / places.length);
    places[i] = end - start > 1 ? start + Math.floor(random() * (end - start)) : start;
  }
  return places;
}

export function sampleOf(rows: Int32Array, most: number): Int32Array {
  return spreadSample(rows.length, most).map((place) => rows[place]);
}

function mix(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}
