// Section 2 leaves similarity open. A subtree is compared with a few exemplars, never with all.

const EXEMPLARS = 5;

/** A few of the items, evenly spread. */
export function exemplarsOf<Item>(items: readonly Item[]): Item[] {
  const count = Math.min(items.length, EXEMPLARS);
  return Array.from({ length: count }, (_, i) => items[Math.floor(((i + 0.5) * items.length) / count)]);
}

/** The most that `similarity` gives any of the nodes, or 0. */
export function most(nodes: readonly number[], similarity: (node: number) => number): number {
  let best = 0;
  for (const node of nodes) best = Math.max(best, similarity(node));
  return best;
}
