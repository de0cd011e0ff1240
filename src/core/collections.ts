// What arrays lack.

/** The first that scores highest, if that is above `least`. */
export function best<One>(
  all: readonly One[],
  scoreOf: (one: One) => number,
  least = Number.NEGATIVE_INFINITY,
): One | undefined {
  let [found, most]: [One | undefined, number] = [undefined, least];
  for (const one of all) {
    const score = scoreOf(one);
    if (score > most) [found, most] = [one, score];
  }
  return found;
}

/** A few of the items, evenly spread. */
export function sampleOf<Item>(items: readonly Item[], size = 16): readonly Item[] {
  if (items.length <= size) return items;
  const sample: Item[] = [];
  for (let i = 0; i < size; i++) sample.push(items[Math.floor((i * items.length) / size)]);
  return sample;
}

/** How often each item stands there, in the order in which they first do. */
export function countsOf<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return groups;
}

/**
 * For a short array that is kept for each record. One that has grown has room for 17 items or more, and its copy has no
 * spare room. On a long list that room outlives the young generation, so the garbage collector would move all of it.
 */
export const compact = <Item>(items: readonly Item[]): Item[] => items.slice();
