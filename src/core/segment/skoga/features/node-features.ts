// Table I's single-node features. Its tag features are marks (marks.ts).

import { nextSibling, Separator, STRONG_SEPARATORS } from '../../../analysis/content-tree.ts';
import { Font } from '../../../analysis/subtree-stats.ts';
import { TOPIC_NAMES, Topic } from '../../../analysis/text-stats.ts';
import {
  COUNT,
  type Definitions,
  FEW,
  FLAG,
  flag,
  type Measure,
  measures,
  SHARE,
  SIZE,
  share,
} from '../../../classifier/feature.ts';
import { NONE } from '../../../dom/page.ts';
import { countBits } from '../../../hashing.ts';
import type { Context } from './context.ts';

function childTagCount({ outline, survey }: Context, node: number): number {
  let tags = 0;
  for (let child = node + 1; child < outline.end[node]; child = outline.end[child]) {
    tags |= 1 << survey.naming.tagPath[outline.top[child]];
  }
  return countBits(tags);
}

function childHeightDeviation({ outline, tally }: Context, node: number): number {
  let [sum, squares] = [0, 0];
  for (let child = node + 1; child < outline.end[node]; child = outline.end[child]) {
    sum += tally.height[child];
    squares += tally.height[child] ** 2;
  }
  const count = Math.max(1, tally.childCount[node]);
  return Math.sqrt(Math.max(0, squares / count - (sum / count) ** 2));
}

const textAppearance: Definitions = {
  mass: [SIZE, (c, n) => c.mass(n)],
  linkShare: [SHARE, (c, n) => share(c.within(c.tally.running.linkMass, n), c.mass(n))],
  digitShare: [SHARE, (c, n) => share(c.within(c.tally.running.digits, n), c.mass(n))],
  sharedTextShare: [SHARE, (c, n) => share(c.within(c.tally.running.sharedMass, n), c.mass(n))],
  echoedTextShare: [SHARE, (c, n) => share(c.within(c.tally.running.echoedMass, n), c.mass(n))],
  fonts: [FEW, (c, n) => countBits(c.tally.fonts[n])],
  longestText: [SIZE, (c, n) => c.tally.longestText[n]],
  longestLink: [SIZE, (c, n) => c.tally.longestLink[n]],
  startsWithLink: [FLAG, (c, n) => flag(c.tally.firstFont[n] & Font.LINK)],
  startsWithImage: [FLAG, (c, n) => flag(c.tally.firstFont[n] & Font.IMAGE)],
  startsWithHeading: [FLAG, (c, n) => flag(c.tally.firstFont[n] & Font.HEADING)],
  startsWithBold: [FLAG, (c, n) => flag(c.tally.firstFont[n] & Font.BOLD)],
  startsWithDigit: [FLAG, (c, n) => c.tally.startsWithDigit[n]],
  headerCells: [FLAG, (c, n) => flag(c.tally.fonts[n] & Font.HEADER_CELL)],
  plainText: [FLAG, (c, n) => flag(c.tally.fonts[n] & Font.PLAIN)],
};

const structure: Definitions = {
  bias: [FLAG, () => 1],
  children: [COUNT, (c, n) => c.tally.childCount[n]],
  childTags: [FEW, childTagCount],
  childHeightDeviation: [[0.01, 0.3, 0.6, 1, 2], childHeightDeviation],
  height: [FEW, (c, n) => c.tally.height[n]],
  leaves: [COUNT, (c, n) => c.within(c.tally.running.leaves, n)],
  blocks: [COUNT, (c, n) => c.within(c.tally.running.blocks, n)],
  paragraphs: [FEW, (c, n) => c.within(c.tally.running.paragraphs, n)],
  headings: [FEW, (c, n) => c.within(c.tally.running.headings, n)],
  siblings: [COUNT, (c, n) => c.tally.childCount[c.outline.parent[n]] - 1],
  siblingsBefore: [FEW, (c, n) => c.index[n]],
  siblingsAfter: [FEW, (c, n) => c.tally.childCount[c.outline.parent[n]] - 1 - c.index[n]],
  shareOfParent: [SHARE, (c, n) => share(c.mass(n), c.mass(c.outline.parent[n]))],
  afterBreak: [FLAG, (c, n) => flag(c.outline.separator[n] & Separator.BREAK)],
  afterSeparator: [FLAG, (c, n) => flag(c.outline.separator[n] & STRONG_SEPARATORS)],
  afterAnchor: [FLAG, (c, n) => flag(c.outline.separator[n] & Separator.ANCHOR)],
  beforeSeparator: [
    FLAG,
    (c, n) => flag(nextSibling(c.outline, n) !== NONE && c.outline.separator[c.outline.end[n]] & STRONG_SEPARATORS),
  ],
};

const functionality: Definitions = {
  links: [COUNT, (c, n) => c.within(c.tally.running.links, n)],
  localLinkShare: [SHARE, (c, n) => share(c.within(c.tally.running.localLinks, n), c.within(c.tally.running.links, n))],
  itemLinks: [FEW, (c, n) => c.within(c.tally.running.itemLinks, n)],
  twinLinks: [FEW, (c, n) => c.within(c.tally.running.twinLinks, n)],
  images: [FEW, (c, n) => c.within(c.tally.running.images, n)],
  prices: [FEW, (c, n) => c.within(c.tally.running.prices, n)],
  dates: [FEW, (c, n) => c.within(c.tally.running.dates, n)],
  addresses: [FEW, (c, n) => c.within(c.tally.running.addresses, n)],
  controls: [FEW, (c, n) => c.within(c.tally.running.controls, n)],
  labels: [FEW, (c, n) => c.within(c.tally.running.labels, n)],
  keywords: [FEW, (c, n) => c.within(c.tally.running.keywords, n)],
};
for (const name of TOPIC_NAMES) {
  const bit = Topic[name];
  functionality[`says.${name}`] = [FLAG, (c, n) => flag(c.tally.topics[n] & bit)];
}

export const NODE_MEASURES: Measure[] = measures('node', { ...structure, ...textAppearance, ...functionality });
