// Beyond the paper: where a node stands in the pattern of its siblings, which says where a multi-part record begins.
import { nextSibling, Separator } from '../../../analysis/content-tree.ts';
import { COUNT, FEW, FLAG, flag, logRatio, RATIO, SHARE, share } from '../../../classifier/feature.ts';
import { NONE } from '../../../dom/page.ts';
import type { Context } from './context.ts';
import { type NodeFeature, nodeFeatures } from './definitions.ts';

const INTERVAL = [1, 1.2, 1.7, 2.5, 3.5, 5, 8];
const PHASE = [0, 1, 2, 3, 5, 8];
const SIMILARITY = [0, 0.2, 0.4, 0.55, 0.7, 0.85, 0.99];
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
  'beat.count': [COUNT, modalCountOf],
  'beat.length': [INTERVAL, (c, n) => share(c.stats.childCount[c.tree.parent[n]], modalCountOf(c, n))],
  'beat.phase': [PHASE, (c, n) => c.periodicity.phase[n]],
  'beat.opens': [FEW, (c, n) => c.periodicity.opens[shapeOf(c, n)]],
  'beat.closes': [FEW, (c, n) => c.periodicity.closes[shapeOf(c, n)]],
  'beat.occurrenceRatio': [RATIO, (c, n) => logRatio(c.periodicity.shapes.countOf(n), modalCountOf(c, n))],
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
  'likeness.next': [SIMILARITY, (c, n) => similarityTo(c, n, 1)],
  'likeness.gainAt2': [DIFFERENCE, (c, n) => similarityAt(c, n, 2) - similarityAt(c, n, 1)],
  'likeness.gainAt3': [DIFFERENCE, (c, n) => similarityAt(c, n, 3) - similarityAt(c, n, 1)],
  'content.previous': [SIMILARITY, (c, n) => saysAlike(c, n, -1)],
  'content.next': [SIMILARITY, (c, n) => saysAlike(c, n, 1)],
  'content.gainAt2': [DIFFERENCE, (c, n) => saysAlikeAt(c, n, 2) - saysAlikeAt(c, n, 1)],
  'content.gainAt3': [DIFFERENCE, (c, n) => saysAlikeAt(c, n, 3) - saysAlikeAt(c, n, 1)],
  'content.nextCousin': [SIMILARITY, saysAsNextOnPath],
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
  'separator.perBeat': [RATIO, (c, n) => logRatio(c.inside.separators[c.tree.parent[n]] + 1, modalCountOf(c, n))],
  weavesWithPrevious: [FLAG, (c, n) => flag(c.intertwines(n))],
  weavesWithNext: [FLAG, (c, n) => flag(c.intertwines(nextSibling(c.tree, n)))],
  'up.weaves': [FLAG, (c, n) => flag(isIntertwined(c, c.tree.parent[n]))],
  'segment.ownShare': [SHARE, (c, n) => share(c.textLength(n), inSegment(c, c.stats.running.textLength, n))],
  'segment.linkShare': [
    SHARE,
    (c, n) => share(inSegment(c, c.stats.running.linkLength, n), inSegment(c, c.stats.running.textLength, n)),
  ],
  'segment.leaves': [COUNT, (c, n) => inSegment(c, c.stats.running.leaves, n)],
  'segment.links': [FEW, (c, n) => inSegment(c, c.stats.running.links, n)],
  'segment.prices': [FEW, (c, n) => inSegment(c, c.stats.running.prices, n)],
});
