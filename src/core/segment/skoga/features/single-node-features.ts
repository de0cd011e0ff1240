// Table I's single-node features. Its tag features are tokens (tokens.ts).
import { nextSibling, Separator, STRONG_SEPARATORS } from '../../../analysis/content-tree.ts';
import { Font } from '../../../analysis/subtree-stats.ts';
import { TOPIC_NAMES, Topic } from '../../../analysis/text-stats.ts';
import { COUNT, FEW, FLAG, flag, SHARE, SIZE, share } from '../../../classifier/feature.ts';
import { NONE } from '../../../dom/page.ts';
import { countBits } from '../../../hashing.ts';
import type { Context } from './context.ts';
import { type Definitions, type NodeFeature, nodeFeatures } from './definitions.ts';

function childTagCount({ tree, analysis }: Context, node: number): number {
  let tags = 0;
  for (let child = node + 1; child < tree.end[node]; child = tree.end[child]) {
    tags |= 1 << analysis.naming.tagPath[tree.top[child]];
  }
  return countBits(tags);
}

function childHeightDeviation({ tree, stats }: Context, node: number): number {
  let [sum, squares] = [0, 0];
  for (let child = node + 1; child < tree.end[node]; child = tree.end[child]) {
    sum += stats.height[child];
    squares += stats.height[child] ** 2;
  }
  const count = Math.max(1, stats.childCount[node]);
  return Math.sqrt(Math.max(0, squares / count - (sum / count) ** 2));
}

const textAppearance: Definitions = {
  mass: [SIZE, (c, n) => c.textLength(n)],
  linkShare: [SHARE, (c, n) => share(c.within(c.stats.running.linkLength, n), c.textLength(n))],
  digitShare: [SHARE, (c, n) => share(c.within(c.stats.running.digits, n), c.textLength(n))],
  sharedTextShare: [SHARE, (c, n) => share(c.within(c.stats.running.sharedLength, n), c.textLength(n))],
  echoedTextShare: [SHARE, (c, n) => share(c.within(c.stats.running.repeatedLength, n), c.textLength(n))],
  fonts: [FEW, (c, n) => countBits(c.stats.fonts[n])],
  longestText: [SIZE, (c, n) => c.stats.longestText[n]],
  longestLink: [SIZE, (c, n) => c.stats.longestLink[n]],
  startsWithLink: [FLAG, (c, n) => flag(c.stats.firstFont[n] & Font.LINK)],
  startsWithImage: [FLAG, (c, n) => flag(c.stats.firstFont[n] & Font.IMAGE)],
  startsWithHeading: [FLAG, (c, n) => flag(c.stats.firstFont[n] & Font.HEADING)],
  startsWithBold: [FLAG, (c, n) => flag(c.stats.firstFont[n] & Font.BOLD)],
  startsWithDigit: [FLAG, (c, n) => c.stats.startsWithDigit[n]],
  headerCells: [FLAG, (c, n) => flag(c.stats.fonts[n] & Font.HEADER_CELL)],
  plainText: [FLAG, (c, n) => flag(c.stats.fonts[n] & Font.PLAIN)],
};

const structure: Definitions = {
  bias: [FLAG, () => 1],
  children: [COUNT, (c, n) => c.stats.childCount[n]],
  childTags: [FEW, childTagCount],
  childHeightDeviation: [[0.01, 0.3, 0.6, 1, 2], childHeightDeviation],
  height: [FEW, (c, n) => c.stats.height[n]],
  leaves: [COUNT, (c, n) => c.within(c.stats.running.leaves, n)],
  blocks: [COUNT, (c, n) => c.within(c.stats.running.blocks, n)],
  paragraphs: [FEW, (c, n) => c.within(c.stats.running.paragraphs, n)],
  headings: [FEW, (c, n) => c.within(c.stats.running.headings, n)],
  siblings: [COUNT, (c, n) => c.stats.childCount[c.tree.parent[n]] - 1],
  siblingsBefore: [FEW, (c, n) => c.index[n]],
  siblingsAfter: [FEW, (c, n) => c.stats.childCount[c.tree.parent[n]] - 1 - c.index[n]],
  shareOfParent: [SHARE, (c, n) => share(c.textLength(n), c.textLength(c.tree.parent[n]))],
  afterBreak: [FLAG, (c, n) => flag(c.tree.separator[n] & Separator.BREAK)],
  afterSeparator: [FLAG, (c, n) => flag(c.tree.separator[n] & STRONG_SEPARATORS)],
  afterAnchor: [FLAG, (c, n) => flag(c.tree.separator[n] & Separator.ANCHOR)],
  beforeSeparator: [
    FLAG,
    (c, n) => flag(nextSibling(c.tree, n) !== NONE && c.tree.separator[c.tree.end[n]] & STRONG_SEPARATORS),
  ],
};

const functionality: Definitions = {
  links: [COUNT, (c, n) => c.within(c.stats.running.links, n)],
  localLinkShare: [SHARE, (c, n) => share(c.within(c.stats.running.localLinks, n), c.within(c.stats.running.links, n))],
  itemLinks: [FEW, (c, n) => c.within(c.stats.running.itemLinks, n)],
  twinLinks: [FEW, (c, n) => c.within(c.stats.running.twinLinks, n)],
  images: [FEW, (c, n) => c.within(c.stats.running.images, n)],
  prices: [FEW, (c, n) => c.within(c.stats.running.prices, n)],
  dates: [FEW, (c, n) => c.within(c.stats.running.dates, n)],
  addresses: [FEW, (c, n) => c.within(c.stats.running.addresses, n)],
  controls: [FEW, (c, n) => c.within(c.stats.running.controls, n)],
  labels: [FEW, (c, n) => c.within(c.stats.running.labels, n)],
  keywords: [FEW, (c, n) => c.within(c.stats.running.queryWords, n)],
};
for (const name of TOPIC_NAMES) {
  const bit = Topic[name];
  functionality[`says.${name}`] = [FLAG, (c, n) => flag(c.stats.topics[n] & bit)];
}

export const NODE_FEATURES: NodeFeature[] = nodeFeatures('node', { ...structure, ...textAppearance, ...functionality });
