// Beyond the paper: where a node stands in the pattern of its siblings, which says where a multi-part record begins.
import { contentLikeness } from '../../../analysis/content-similarity.ts';
import { nextSibling, Separator } from '../../../analysis/content-tree.ts';
import {
  COUNT,
  FEW,
  FLAG,
  flag,
  logRatio,
  type Measure,
  measures,
  RATIO,
  SHARE,
  share,
} from '../../../classifier/feature.ts';
import { NONE } from '../../../dom/page.ts';
import type { Context } from './context.ts';

const INTERVAL = [1, 1.2, 1.7, 2.5, 3.5, 5, 8];
const PHASE = [0, 1, 2, 3, 5, 8];
const LIKENESS = [0, 0.2, 0.4, 0.55, 0.7, 0.85, 0.99];
const DIFFERENCE = [-0.5, -0.25, -0.1, -0.01, 0.01, 0.1, 0.25, 0.5];

/** The sibling that many places on, or back where `steps` is negative, or `NONE`. */
function sibling({ outline }: Context, node: number, steps: number): number {
  let at = node;
  for (let left = Math.abs(steps); left > 0 && at !== NONE; left--) {
    at = steps > 0 ? nextSibling(outline, at) : outline.previous[at];
  }
  return at;
}

function likeness(c: Context, node: number, steps: number): number {
  const other = sibling(c, node, steps);
  return other === NONE ? -1 : c.similarity.of(node, other);
}

const likenessAt = (c: Context, node: number, steps: number): number =>
  Math.max(likeness(c, node, steps), likeness(c, node, -steps));

function saysAlike(c: Context, node: number, steps: number): number {
  const other = sibling(c, node, steps);
  return other === NONE ? -1 : contentLikeness(c.survey, node, other);
}

const saysAlikeAt = (c: Context, node: number, steps: number): number =>
  Math.max(saysAlike(c, node, steps), saysAlike(c, node, -steps));

function saysAsCousin({ survey, cousins: { classes } }: Context, node: number): number {
  const other = classes.next[node] === NONE ? classes.first[classes.of[node]] : classes.next[node];
  return other === node ? -1 : contentLikeness(survey, node, other);
}

export function separatorStrength(separator: number): number {
  if (separator & Separator.RULE) return 3;
  return separator & (Separator.BLANK_LINE | Separator.EMPTY_BLOCK) ? 2 : flag(separator);
}

const isWoven = (c: Context, row: number): boolean => c.weaves(row) || c.weaves(nextSibling(c.outline, row));

/** Over the siblings from the node to the next of its group: the record, if the node began one. */
function inSegment({ periods }: Context, running: Int32Array, node: number): number {
  return running[periods.segmentEnd[node]] - running[node];
}

const beatOf = (c: Context, node: number): number => c.beats.beat[c.outline.parent[node]];
const leaderOf = (c: Context, node: number): number => c.periods.leader[c.outline.parent[node]];
const leaderCount = (c: Context, node: number): number =>
  leaderOf(c, node) === NONE ? 0 : c.groups.classes.count[leaderOf(c, node)];
const shapeOf = (c: Context, node: number): number => c.beats.shapes.of[node];

export const SEQUENCE_MEASURES: Measure[] = measures('node', {
  'period.phase': [PHASE, (c, n) => c.periods.phase[n]],
  'period.length': [INTERVAL, (c, n) => (leaderOf(c, n) === NONE ? 0 : c.rhythm.interval[leaderOf(c, n)])],
  'period.count': [COUNT, leaderCount],
  'period.occurrenceRatio': [RATIO, (c, n) => logRatio(c.groups.classes.countOf(n), leaderCount(c, n))],
  'beat.count': [COUNT, beatOf],
  'beat.length': [INTERVAL, (c, n) => share(c.tally.childCount[c.outline.parent[n]], beatOf(c, n))],
  'beat.phase': [PHASE, (c, n) => c.beats.phase[n]],
  'beat.opens': [FEW, (c, n) => c.beats.opens[shapeOf(c, n)]],
  'beat.closes': [FEW, (c, n) => c.beats.closes[shapeOf(c, n)]],
  'beat.occurrenceRatio': [RATIO, (c, n) => logRatio(c.beats.shapes.countOf(n), beatOf(c, n))],
  'rank.phase': [PHASE, (c, n) => c.ranking.phase[n]],
  'rank.length': [
    INTERVAL,
    (c, n) => share(c.tally.childCount[c.outline.parent[n]], c.ranking.count[c.outline.parent[n]]),
  ],
  'rank.inside': [COUNT, (c, n) => c.ranking.count[n]],
  'shape.count': [COUNT, (c, n) => c.beats.shapes.countOf(n) - 1],
  'shape.interval': [INTERVAL, (c, n) => c.shapeRhythm.interval[shapeOf(c, n)]],
  'shape.intervalDeviation': [[0.01, 0.3, 0.6, 1, 2, 4], (c, n) => Math.sqrt(c.shapeRhythm.variance[shapeOf(c, n)])],
  'shape.shareOfParent': [SHARE, (c, n) => c.beats.shapes.mass[shapeOf(c, n)] / c.mass(c.outline.parent[n])],
  'likeness.next': [LIKENESS, (c, n) => likeness(c, n, 1)],
  'likeness.gainAt2': [DIFFERENCE, (c, n) => likenessAt(c, n, 2) - likenessAt(c, n, 1)],
  'likeness.gainAt3': [DIFFERENCE, (c, n) => likenessAt(c, n, 3) - likenessAt(c, n, 1)],
  'content.previous': [LIKENESS, (c, n) => saysAlike(c, n, -1)],
  'content.next': [LIKENESS, (c, n) => saysAlike(c, n, 1)],
  'content.gainAt2': [DIFFERENCE, (c, n) => saysAlikeAt(c, n, 2) - saysAlikeAt(c, n, 1)],
  'content.gainAt3': [DIFFERENCE, (c, n) => saysAlikeAt(c, n, 3) - saysAlikeAt(c, n, 1)],
  'content.nextCousin': [LIKENESS, saysAsCousin],
  'separator.rise': [
    [-1, 0, 1, 2],
    (c, n) =>
      separatorStrength(c.outline.separator[n]) -
      (nextSibling(c.outline, n) === NONE ? 0 : separatorStrength(c.outline.separator[c.outline.end[n]])),
  ],
  'separator.period': [
    INTERVAL,
    (c, n) => share(c.tally.childCount[c.outline.parent[n]], c.inside.separators[c.outline.parent[n]]),
  ],
  'separator.perBeat': [RATIO, (c, n) => logRatio(c.inside.separators[c.outline.parent[n]] + 1, beatOf(c, n))],
  weavesWithPrevious: [FLAG, (c, n) => flag(c.weaves(n))],
  weavesWithNext: [FLAG, (c, n) => flag(c.weaves(nextSibling(c.outline, n)))],
  'up.weaves': [FLAG, (c, n) => flag(isWoven(c, c.outline.parent[n]))],
  'segment.ownShare': [SHARE, (c, n) => share(c.mass(n), inSegment(c, c.tally.running.mass, n))],
  'segment.linkShare': [
    SHARE,
    (c, n) => share(inSegment(c, c.tally.running.linkMass, n), inSegment(c, c.tally.running.mass, n)),
  ],
  'segment.leaves': [COUNT, (c, n) => inSegment(c, c.tally.running.leaves, n)],
  'segment.links': [FEW, (c, n) => inSegment(c, c.tally.running.links, n)],
  'segment.prices': [FEW, (c, n) => inSegment(c, c.tally.running.prices, n)],
});
