// Similarity by what two subtrees say, where `Similarity` goes by their markup. Striped rows differ in their classes and
// say the same kinds of thing; a row of titles and a row of details may have the same tags and do not.
import { isLeaf } from './content-tree.ts';
import { type PageAnalysis, textLengthOf } from './page-analysis.ts';

/** Only this many nodes of each subtree are looked at, which keeps a comparison constant in time. */
const MOST_NODES = 24;
const [PRICE, DATE, NUMBER] = [1 << 8, 1 << 9, 1 << 10];

function kindOf(analysis: PageAnalysis, leaf: number): number {
  const { running, fonts } = analysis.stats;
  const holds = (counts: Int32Array): number => counts[leaf + 1] - counts[leaf];
  if (holds(running.prices) > 0) return fonts[leaf] | PRICE;
  if (holds(running.dates) > 0) return fonts[leaf] | DATE;
  return fonts[leaf] | (2 * holds(running.digits) > holds(running.textLength) ? NUMBER : 0);
}

function leafSimilarity(analysis: PageAnalysis, a: number, b: number): number {
  const [one, other] = [textLengthOf(analysis, a) + 4, textLengthOf(analysis, b) + 4];
  const lengths = one < other ? one / other : other / one;
  return kindOf(analysis, a) === kindOf(analysis, b) ? 0.5 + 0.5 * lengths : 0.2 * lengths;
}

/** From 0 to 1: how well the first texts and pictures of two nodes match, one by one, in kind and in length. */
export function contentSimilarity(analysis: PageAnalysis, a: number, b: number): number {
  const { tree } = analysis;
  const endA = Math.min(tree.end[a], a + MOST_NODES);
  const endB = Math.min(tree.end[b], b + MOST_NODES);
  let sum = 0;
  let pairs = 0;
  for (let i = a, j = b; ; i++, j++) {
    while (i < endA && !isLeaf(tree, i)) i++;
    while (j < endB && !isLeaf(tree, j)) j++;
    if (i >= endA && j >= endB) return pairs === 0 ? 0 : sum / pairs;
    if (i < endA && j < endB) sum += leafSimilarity(analysis, i, j);
    pairs++;
  }
}
