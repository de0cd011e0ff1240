// The features of a node by itself and among its siblings.

import { nextSibling, Separator, STRONG_SEPARATORS } from '../../../analysis/content-tree.ts';
import { Font } from '../../../analysis/subtree-stats.ts';
import { TOPIC_NAMES, Topic } from '../../../analysis/text-stats.ts';
import {
  COUNT,
  FEW,
  type Feature,
  FLAG,
  flag,
  logRatio,
  RATIO,
  SHARE,
  SIZE,
  share,
  type Thresholds,
} from '../../../classifier/feature.ts';
import { NONE } from '../../../dom/page.ts';
import { countBits } from '../../../hashing.ts';
import type { Family } from '../labels.ts';
import type { NodeScores } from '../node-scores.ts';
import type { Context } from './context.ts';

/** Features of the sibling and triple families are of the node and the sibling before it. */
export interface NodeFeature extends Feature<Context> {
  readonly family: Family;
  readonly thresholds: Thresholds;
  readonly of: (context: Context, node: number, scores?: NodeScores) => number;
}

export type Definitions = Record<string, readonly [Thresholds, NodeFeature['of']]>;

export function nodeFeatures(family: Family, definitions: Definitions): NodeFeature[] {
  const paired = family === 'sibling' || family === 'triple';
  return Object.entries(definitions).map(([name, [thresholds, of]]) => ({
    name,
    family,
    thresholds,
    of: paired ? (c, n) => (c.tree.previous[n] === NONE ? Number.NEGATIVE_INFINITY : of(c, n)) : of,
  }));
}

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
  textLength: [SIZE, (c, n) => c.textLength(n)],
  linkShare: [SHARE, (c, n) => share(c.within(c.stats.running.linkLength, n), c.textLength(n))],
  digitShare: [SHARE, (c, n) => share(c.within(c.stats.running.digits, n), c.textLength(n))],
  sharedTextShare: [SHARE, (c, n) => share(c.within(c.stats.running.sharedLength, n), c.textLength(n))],
  repeatedTextShare: [SHARE, (c, n) => share(c.within(c.stats.running.repeatedLength, n), c.textLength(n))],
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

// Table I's sibling and parent-children features.

const INTERVAL = [1, 1.2, 1.7, 2.5, 3.5, 5, 8];
const DEVIATION = [0.01, 0.3, 0.6, 1, 2, 4];
const SIMILARITY = [0.2, 0.4, 0.6, 0.8, 0.99];
const PIVOT = [-300, -10, -0.001, 0.001, 10, 300];

function wordOverlap({ stats, tree }: Context, node: number): number {
  const [low, high, before] = [stats.lowWords, stats.highWords, tree.previous[node]];
  const both = countBits(low[node] & low[before]) + countBits(high[node] & high[before]);
  return share(both, countBits(low[node] | low[before]) + countBits(high[node] | high[before]));
}

const siblingCount = (c: Context, node: number): number => c.stats.childCount[c.tree.parent[node]];

export const SIBLING_FEATURES: NodeFeature[] = [
  ...nodeFeatures('sibling', {
    'sibling.bias': [FLAG, () => 1],
    'sibling.structureSimilarity': [SIMILARITY, (c, n) => c.similarity.structure(n, c.tree.previous[n])],
    'sibling.tagSimilarity': [SIMILARITY, (c, n) => c.similarity.tags(n, c.tree.previous[n])],
    'sibling.twoLayerSimilarity': [SIMILARITY, (c, n) => c.similarity.twoLayers(n, c.tree.previous[n])],
    'sibling.threeLayerSimilarity': [SIMILARITY, (c, n) => c.similarity.threeLayers(n, c.tree.previous[n])],
    'sibling.wordOverlap': [SIMILARITY, wordOverlap],
    'sibling.lengthRatio': [[-3, -1, 1, 3], (c, n) => logRatio(c.textLength(n), c.textLength(c.tree.previous[n]))],
    'sibling.separator': [[1, 2, 3], (c, n) => separatorStrength(c.tree.separator[n])],
    'sibling.sameLink': [
      FLAG,
      (c, n) => flag(c.stats.firstLink[n] !== 0 && c.stats.firstLink[n] === c.stats.firstLink[c.tree.previous[n]]),
    ],
  }),
  ...nodeFeatures('child', {
    'child.bias': [FLAG, () => 1],
    'child.occurrences': [COUNT, (c, n) => c.groups.classes.countOf(n)],
    'child.interval': [INTERVAL, (c, n) => c.intervals.interval[c.group(n)]],
    'child.intervalDeviation': [DEVIATION, (c, n) => Math.sqrt(c.intervals.variance[c.group(n)])],
    'child.span': [SHARE, (c, n) => c.intervals.span[c.group(n)] / siblingCount(c, n)],
    'child.pivotScore': [PIVOT, (c, n) => c.pivot[c.group(n)]],
  }),
  ...nodeFeatures('triple', {
    'triple.occurrences': [[2, 3, 6], (c, n) => c.pairs.countOf(n)],
    'triple.occurrenceDifference': [
      [-3, 0, 1, 4],
      (c, n) => c.groups.classes.countOf(n) - c.groups.classes.countOf(c.tree.previous[n]),
    ],
    'triple.interval': [[1.2, 2.5], (c, n) => c.pairIntervals.interval[c.pairs.of[n]]],
    'triple.intervalDeviation': [[0.01, 1], (c, n) => Math.sqrt(c.pairIntervals.variance[c.pairs.of[n]])],
    'triple.span': [[0.5], (c, n) => c.pairIntervals.span[c.pairs.of[n]] / siblingCount(c, n)],
  }),
];

// Beyond the paper: where a node stands in the pattern of its siblings, which says where a multi-part record begins.

const PHASE = [0, 1, 2, 3, 5, 8];
const SIMILARITY_OR_NONE = [0, 0.2, 0.4, 0.55, 0.7, 0.85, 0.99];
const DIFFERENCE = [-0.5, -0.25, -0.1, -0.01, 0.01, 0.1, 0.25, 0.5];

/** The sibling that many places on, or back where `steps` is negative, or `NONE`. */
function sibling({ tree }: Context, node: number, steps: number): number {
  let at = node;
  for (let left = Math.abs(steps); left > 0 && at !== NONE; left--) {
    at = steps > 0 ? nextSibling(tree, at) : tree.previous[at];
  }
  return at;
}

function similarityTo(c: Context, node: number, steps: number): number {
  const other = sibling(c, node, steps);
  return other === NONE ? -1 : c.similarity.of(node, other);
}

const similarityAt = (c: Context, node: number, steps: number): number =>
  Math.max(similarityTo(c, node, steps), similarityTo(c, node, -steps));

function saysAlike(c: Context, node: number, steps: number): number {
  const other = sibling(c, node, steps);
  return other === NONE ? -1 : c.similarity.content(node, other);
}

const saysAlikeAt = (c: Context, node: number, steps: number): number =>
  Math.max(saysAlike(c, node, steps), saysAlike(c, node, -steps));

function saysAsNextOnPath({ analysis, samePath: { classes } }: Context, node: number): number {
  const other = classes.next[node] === NONE ? classes.first[classes.of[node]] : classes.next[node];
  return other === node ? -1 : analysis.similarity.content(node, other);
}

export function separatorStrength(separator: number): number {
  if (separator & Separator.RULE) return 3;
  return separator & (Separator.BLANK_LINE | Separator.EMPTY_BLOCK) ? 2 : flag(separator);
}

const isIntertwined = (c: Context, row: number): boolean =>
  c.intertwines(row) || c.intertwines(nextSibling(c.tree, row));

/** Over the siblings from the node to the next of its group: the record, if the node began one. */
function inSegment({ periods }: Context, running: Int32Array, node: number): number {
  return running[periods.segmentEnd[node]] - running[node];
}

const modalCountOf = (c: Context, node: number): number => c.periodicity.modalCount[c.tree.parent[node]];
const leaderOf = (c: Context, node: number): number => c.periods.leader[c.tree.parent[node]];
const leaderCount = (c: Context, node: number): number =>
  leaderOf(c, node) === NONE ? 0 : c.groups.classes.count[leaderOf(c, node)];
const shapeOf = (c: Context, node: number): number => c.periodicity.shapes.of[node];

export const SEQUENCE_FEATURES: NodeFeature[] = nodeFeatures('node', {
  'period.phase': [PHASE, (c, n) => c.periods.phase[n]],
  'period.length': [INTERVAL, (c, n) => (leaderOf(c, n) === NONE ? 0 : c.intervals.interval[leaderOf(c, n)])],
  'period.count': [COUNT, leaderCount],
  'period.occurrenceRatio': [RATIO, (c, n) => logRatio(c.groups.classes.countOf(n), leaderCount(c, n))],
  'cycle.count': [COUNT, modalCountOf],
  'cycle.length': [INTERVAL, (c, n) => share(c.stats.childCount[c.tree.parent[n]], modalCountOf(c, n))],
  'cycle.phase': [PHASE, (c, n) => c.periodicity.phase[n]],
  'cycle.opens': [FEW, (c, n) => c.periodicity.opens[shapeOf(c, n)]],
  'cycle.closes': [FEW, (c, n) => c.periodicity.closes[shapeOf(c, n)]],
  'cycle.occurrenceRatio': [RATIO, (c, n) => logRatio(c.periodicity.shapes.countOf(n), modalCountOf(c, n))],
  'rank.phase': [PHASE, (c, n) => c.ranking.phase[n]],
  'rank.length': [INTERVAL, (c, n) => share(c.stats.childCount[c.tree.parent[n]], c.ranking.count[c.tree.parent[n]])],
  'rank.inside': [COUNT, (c, n) => c.ranking.count[n]],
  'shape.count': [COUNT, (c, n) => c.periodicity.shapes.countOf(n) - 1],
  'shape.interval': [INTERVAL, (c, n) => c.shapeIntervals.interval[shapeOf(c, n)]],
  'shape.intervalDeviation': [[0.01, 0.3, 0.6, 1, 2, 4], (c, n) => Math.sqrt(c.shapeIntervals.variance[shapeOf(c, n)])],
  'shape.shareOfParent': [
    SHARE,
    (c, n) => c.periodicity.shapes.textLength[shapeOf(c, n)] / c.textLength(c.tree.parent[n]),
  ],
  'similarity.next': [SIMILARITY_OR_NONE, (c, n) => similarityTo(c, n, 1)],
  'similarity.gainAt2': [DIFFERENCE, (c, n) => similarityAt(c, n, 2) - similarityAt(c, n, 1)],
  'similarity.gainAt3': [DIFFERENCE, (c, n) => similarityAt(c, n, 3) - similarityAt(c, n, 1)],
  'content.previous': [SIMILARITY_OR_NONE, (c, n) => saysAlike(c, n, -1)],
  'content.next': [SIMILARITY_OR_NONE, (c, n) => saysAlike(c, n, 1)],
  'content.gainAt2': [DIFFERENCE, (c, n) => saysAlikeAt(c, n, 2) - saysAlikeAt(c, n, 1)],
  'content.gainAt3': [DIFFERENCE, (c, n) => saysAlikeAt(c, n, 3) - saysAlikeAt(c, n, 1)],
  'content.nextOnPath': [SIMILARITY_OR_NONE, saysAsNextOnPath],
  'separator.rise': [
    [-1, 0, 1, 2],
    (c, n) =>
      separatorStrength(c.tree.separator[n]) -
      (nextSibling(c.tree, n) === NONE ? 0 : separatorStrength(c.tree.separator[c.tree.end[n]])),
  ],
  'separator.period': [
    INTERVAL,
    (c, n) => share(c.stats.childCount[c.tree.parent[n]], c.inside.separators[c.tree.parent[n]]),
  ],
  'separator.perCycle': [RATIO, (c, n) => logRatio(c.inside.separators[c.tree.parent[n]] + 1, modalCountOf(c, n))],
  intertwinedWithPrevious: [FLAG, (c, n) => flag(c.intertwines(n))],
  intertwinedWithNext: [FLAG, (c, n) => flag(c.intertwines(nextSibling(c.tree, n)))],
  'up.intertwined': [FLAG, (c, n) => flag(isIntertwined(c, c.tree.parent[n]))],
  'segment.ownShare': [SHARE, (c, n) => share(c.textLength(n), inSegment(c, c.stats.running.textLength, n))],
  'segment.linkShare': [
    SHARE,
    (c, n) => share(inSegment(c, c.stats.running.linkLength, n), inSegment(c, c.stats.running.textLength, n)),
  ],
  'segment.leaves': [COUNT, (c, n) => inSegment(c, c.stats.running.leaves, n)],
  'segment.links': [FEW, (c, n) => inSegment(c, c.stats.running.links, n)],
  'segment.prices': [FEW, (c, n) => inSegment(c, c.stats.running.prices, n)],
});
