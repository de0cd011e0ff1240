// The similarity of section 2, which the paper leaves open. A subtree is compared with a few exemplars, never with all.
import type { PageAnalysis } from '../../analysis/page-analysis.ts';

const EXEMPLARS = 5;
/** A row with a link and a row with a price can have the same tags, so how the text is set counts too. */
const OTHER_FONTS = 0.7;

/** A few of the items, evenly spread. */
export function exemplarsOf<Item>(items: readonly Item[]): Item[] {
  const count = Math.min(items.length, EXEMPLARS);
  return Array.from({ length: count }, (_, i) => items[Math.floor(((i + 0.5) * items.length) / count)]);
}

/** From 0 to 1, for two content nodes. */
export function likeness({ similarity, stats }: PageAnalysis, a: number, b: number): number {
  return similarity.of(a, b) * (stats.fonts[a] === stats.fonts[b] ? 1 : OTHER_FONTS);
}

/** The most that `measure` gives any of the nodes, or 0. */
export function most(nodes: readonly number[], measure: (node: number) => number): number {
  let best = 0;
  for (const node of nodes) best = Math.max(best, measure(node));
  return best;
}
