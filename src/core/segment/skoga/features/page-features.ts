// Beyond the paper: how a node, its group and its same-path nodes stand against the rest of the page, and what they are
// called.

import { isLeaf, nextSibling } from '../../../analysis/content-tree.ts';
import { KEYWORD_NAMES, Keyword, type KeywordName } from '../../../analysis/keywords.ts';
import { Font } from '../../../analysis/subtree-stats.ts';
import { Topic } from '../../../analysis/text-stats.ts';
import {
  COUNT,
  FEW,
  FLAG,
  flag,
  logRatio,
  PAGE_SHARE,
  RATIO,
  SHARE,
  SIZE,
  share,
} from '../../../classifier/feature.ts';
import { NONE } from '../../../dom/page.ts';
import type { Profile } from './classes.ts';
import type { Context } from './context.ts';
import { type Definitions, type NodeFeature, nodeFeatures } from './node-features.ts';

const PART = [0.01, 0.5, 0.9];

/** The features of one set of classes. */
function ofClass(prefix: string, profileOf: (context: Context) => Profile): Definitions {
  const define = (
    value: (profile: Profile, id: number, context: Context, node: number) => number,
  ): NodeFeature['of'] => {
    return (context, node) => {
      const profile = profileOf(context);
      return value(profile, profile.classes.of[node], context, node);
    };
  };
  return {
    [`${prefix}.count`]: [COUNT, define((p, id) => p.classes.count[id] - 1)],
    [`${prefix}.pageShare`]: [PAGE_SHARE, define((p, id, c) => p.classes.textLength[id] / c.pageLength)],
    [`${prefix}.lengthRank`]: [FEW, define((p, id) => p.lengthRank[id])],
    [`${prefix}.recordScoreRank`]: [FEW, define((p, id) => p.scoreRank[id])],
    [`${prefix}.recordScore`]: [SHARE, define((p, id) => p.recordScore[id] / p.highestScore)],
    [`${prefix}.cohesion`]: [SHARE, define((p, id) => p.cohesion[id])],
    [`${prefix}.spread`]: [SHARE, define((p, id) => p.spread[id])],
    [`${prefix}.meanLength`]: [SIZE, define((p, id) => p.classes.textLength[id] / p.classes.count[id])],
    [`${prefix}.meanLeaves`]: [
      COUNT,
      define((p, id, c) => p.total(c.stats.running.leaves, id) / p.classes.count[id] - 0.5),
    ],
    [`${prefix}.linkShare`]: [
      SHARE,
      define((p, id, c) => share(p.total(c.stats.running.linkLength, id), p.classes.textLength[id])),
    ],
    [`${prefix}.repeatedShare`]: [
      SHARE,
      define((p, id, c) => share(p.total(c.stats.running.repeatedLength, id), p.classes.textLength[id])),
    ],
    [`${prefix}.proseShare`]: [
      SHARE,
      define((p, id, c) => share(p.total(c.stats.running.proseLength, id), p.classes.textLength[id])),
    ],
    [`${prefix}.withNamedLink`]: [PART, define((p, id, c) => p.holding(c.stats.running.namedLinks, id))],
    [`${prefix}.distinctLinks`]: [PART, define((p, id) => p.distinctLinks[id])],
    [`${prefix}.withImage`]: [PART, define((p, id, c) => p.holding(c.stats.running.images, id))],
    [`${prefix}.withPrice`]: [PART, define((p, id, c) => p.holding(c.stats.running.prices, id))],
    [`${prefix}.withDate`]: [PART, define((p, id, c) => p.holding(c.stats.running.dates, id))],
    [`${prefix}.withHeading`]: [PART, define((p, id, c) => p.holding(c.stats.running.headings, id))],
    [`${prefix}.withKeyword`]: [PART, define((p, id, c) => p.holding(c.stats.running.queryWords, id))],
    [`${prefix}.lengthRatio`]: [
      RATIO,
      define((p, id, c, n) => logRatio(c.textLength(n), p.classes.textLength[id] / p.classes.count[id])),
    ],
  };
}

/** The similarity to another node of the same name, wherever it stands. */
function sameClassSimilarity({ sameClass, similarity }: Context, node: number): number {
  const other = sameClass.next[node] === NONE ? sameClass.first[sameClass.of[node]] : sameClass.next[node];
  return other === node ? 0 : similarity.names(node, other);
}

/** A feature of the weightiest group among the node's children. */
function ofMainChild(value: NodeFeature['of']): NodeFeature['of'] {
  return (c, n) => (c.inside.mainChild[n] === NONE ? 0 : value(c, c.inside.mainChild[n]));
}

const standing: Definitions = {
  pageShare: [PAGE_SHARE, (c, n) => c.textLength(n) / c.pageLength],
  pageBefore: [SHARE, (c, n) => c.stats.running.textLength[n] / c.pageLength],
  pageAfter: [SHARE, (c, n) => 1 - c.stats.running.textLength[c.tree.end[n]] / c.pageLength],
  beforeHeadline: [FLAG, (c, n) => flag(c.tree.end[n] <= c.stats.headline)],
  holdsHeadline: [FLAG, (c, n) => flag(n <= c.stats.headline && c.stats.headline < c.tree.end[n])],
  pastHeadline: [
    SIZE,
    (c, n) =>
      c.stats.headline === NONE ? 0 : c.stats.running.textLength[n] - c.stats.running.textLength[c.stats.headline],
  ],
  copies: [[1, 2], (c, n) => c.copies.countOf(n) - 1],
  isLaterCopy: [FLAG, (c, n) => flag(c.copies.first[c.copies.of[n]] !== n)],
  'group.shareOfParent': [
    SHARE,
    (c, n) => share(c.groups.classes.textLength[c.group(n)], c.textLength(c.tree.parent[n])),
  ],
  'group.granularity': [RATIO, (c, n) => c.granularity(c.pathRecurrence, n, c.groups.classes.countOf(n))],
  'samePath.granularity': [RATIO, (c, n) => c.granularity(c.pathRecurrence, n, c.samePath.classes.countOf(n))],
  'samePath.perGroup': [RATIO, (c, n) => Math.log2(c.samePath.classes.countOf(n) / c.groups.classes.countOf(n))],
  'sameClass.count': [COUNT, (c, n) => c.sameClass.countOf(n) - 1],
  'sameClass.pageShare': [PAGE_SHARE, (c, n) => c.sameClass.textLength[c.sameClass.of[n]] / c.pageLength],
  'sameClass.similarity': [SHARE, sameClassSimilarity],
  'inner.recordScore': [SHARE, (c, n) => c.inside.recordScore[n] / c.groups.highestScore],
  'inner.count': [COUNT, (c, n) => c.inside.count[n]],
  'main.count': [COUNT, ofMainChild((c, n) => c.groups.classes.countOf(n))],
  'main.share': [
    SHARE,
    ofMainChild((c, n) => c.groups.classes.textLength[c.group(n)] / c.textLength(c.tree.parent[n])),
  ],
  'main.recordScore': [SHARE, ofMainChild((c, n) => c.groups.recordScore[c.group(n)] / c.groups.highestScore)],
  'main.cohesion': [SHARE, ofMainChild((c, n) => c.groups.cohesion[c.group(n)])],
  'main.samePathRecordScore': [
    SHARE,
    ofMainChild((c, n) => c.samePath.recordScore[c.samePath.classes.of[n]] / c.samePath.highestScore),
  ],
  'up.count': [COUNT, (c, n) => c.groups.classes.countOf(c.tree.parent[n]) - 1],
  'up.recordScore': [SHARE, (c, n) => c.groups.recordScore[c.group(c.tree.parent[n])] / c.groups.highestScore],
  'up.pageShare': [PAGE_SHARE, (c, n) => c.textLength(c.tree.parent[n]) / c.pageLength],
};

const INNER_KEYWORDS: KeywordName[] = [
  'title',
  'price',
  'date',
  'author',
  'post',
  'product',
  'item',
  'pager',
  'menu',
  'form',
];
const NOT_OUTER_KEYWORDS: KeywordName[] = ['title', 'price', 'date', 'author'];

const naming: Definitions = {};
for (const name of KEYWORD_NAMES) {
  const bit = Keyword[name];
  naming[`is.${name}`] = [FLAG, (c, n) => flag(c.stats.ownKeywords[n] & bit)];
  if (!NOT_OUTER_KEYWORDS.includes(name)) naming[`in.${name}`] = [FLAG, (c, n) => flag(c.outside.keywords[n] & bit)];
  if (INNER_KEYWORDS.includes(name)) naming[`holds.${name}`] = [FLAG, (c, n) => flag(c.stats.innerKeywords[n] & bit)];
}

export const PAGE_FEATURES: NodeFeature[] = nodeFeatures('node', {
  ...ofClass('group', (c) => c.groups),
  ...ofClass('samePath', (c) => c.samePath),
  ...standing,
  ...naming,
});

// Beyond the paper: what stands round a list, what kind of page it is on, and how posts nest.

const NEAR = 10;
const LONGEST_CAPTION = 80;

/** The topics of the short texts among the few nodes from one on, forward or back. */
function topicsNear(c: Context, from: number, step: number): number {
  let topics = 0;
  for (let at = from, left = NEAR; left > 0 && at > 0 && at < c.tree.size; at += step, left--) {
    if (isLeaf(c.tree, at) && c.textLength(at) <= LONGEST_CAPTION) topics |= c.stats.topics[at];
  }
  return topics;
}

const firstOnPath = ({ samePath: { classes } }: Context, node: number): number => classes.first[classes.of[node]];
const pastPath = ({ samePath: { classes }, tree }: Context, node: number): number =>
  tree.end[classes.last[classes.of[node]]];

/** The topics of the last heading before the node and its same-path nodes, where it is close. */
function headingTopics(c: Context, node: number): number {
  for (let at = firstOnPath(c, node) - 1, left = NEAR; left > 0 && at > 0; at--, left--) {
    if (isLeaf(c.tree, at) && c.stats.fonts[at] & Font.HEADING) return c.stats.topics[at];
  }
  return 0;
}

function pagerFollows(c: Context, node: number): boolean {
  const from = pastPath(c, node);
  for (let at = from; at < from + NEAR && at < c.tree.size; at++)
    if (c.stats.ownKeywords[at] & Keyword.pager) return true;
  return false;
}

/** Whether a later same-class node stands inside `holder`, as a reply does in a comment's wrapper. */
function sameClassWithin({ sameClass, tree }: Context, node: number, holder: number): boolean {
  return holder !== NONE && sameClass.next[node] > holder && sameClass.next[node] < tree.end[holder];
}

const pageShare = (c: Context, running: Int32Array): number => running[c.tree.size] / c.pageLength;

export const CONTEXT_FEATURES: NodeFeature[] = nodeFeatures('node', {
  'before.paging': [FLAG, (c, n) => flag(topicsNear(c, firstOnPath(c, n) - 1, -1) & Topic.paging)],
  'before.aside': [FLAG, (c, n) => flag(topicsNear(c, firstOnPath(c, n) - 1, -1) & Topic.aside)],
  'heading.aside': [FLAG, (c, n) => flag(headingTopics(c, n) & Topic.aside)],
  'after.paging': [FLAG, (c, n) => flag(topicsNear(c, pastPath(c, n), 1) & Topic.paging)],
  'after.pager': [FLAG, (c, n) => flag(pagerFollows(c, n))],
  'samePath.pastHeadline': [
    [-200, 0, ...SIZE.slice(2)],
    (c, n) => c.stats.running.textLength[firstOnPath(c, n)] - c.stats.running.textLength[Math.max(0, c.stats.headline)],
  ],
  'samePath.density': [
    SHARE,
    (c, n) =>
      c.samePath.classes.textLength[c.samePath.classes.of[n]] /
      (c.stats.running.textLength[pastPath(c, n)] - c.stats.running.textLength[firstOnPath(c, n)]),
  ],
  'samePath.contentShare': [
    SHARE,
    (c, n) => c.samePath.classes.textLength[c.samePath.classes.of[n]] / c.outside.contentLength,
  ],
  contentShare: [[0.01, 0.03, ...SHARE.slice(1)], (c, n) => c.textLength(n) / c.outside.contentLength],
  proseShare: [SHARE, (c, n) => share(c.within(c.stats.running.proseLength, n), c.textLength(n))],
  'up.proseBeside': [
    SHARE,
    (c, n) => {
      const list = c.tree.parent[n];
      const around = Math.max(0, c.tree.parent[list]);
      const prose = c.within(c.stats.running.proseLength, around) - c.within(c.stats.running.proseLength, list);
      return share(prose, c.textLength(around));
    },
  ],
  'page.proseShare': [[0.05, 0.2, 0.4, 0.6], (c) => pageShare(c, c.stats.running.proseLength)],
  'page.linkShare': [[0.15, 0.3, 0.5, 0.7], (c) => pageShare(c, c.stats.running.linkLength)],
  'page.highestRecordScore': [[50, 100, 200, 400, 800, 1600], (c) => c.samePath.highestScore],
  'page.hasPager': [FLAG, (c) => flag(c.stats.innerKeywords[0] & Keyword.pager)],
  'page.hasLandmark': [FLAG, (c) => flag(c.stats.innerKeywords[0] & Keyword.landmark)],
  'leader.similarity': [SHARE, (c, n) => c.similarity.names(n, c.leader)],
  'leader.holds': [FLAG, (c, n) => flag(n < c.leader && c.leader < c.tree.end[n])],
  'leader.distance': [
    [-2000, -500, -100, -1, 1, 30, 100, 300, 1000],
    (c, n) => c.stats.running.textLength[c.leader] - c.stats.running.textLength[c.tree.end[n]],
  ],
  'leader.lengthRatio': [
    RATIO,
    (c, n) =>
      logRatio(
        c.textLength(n),
        c.samePath.classes.textLength[c.samePath.classes.of[c.leader]] / c.samePath.classes.countOf(c.leader),
      ),
  ],
  'leader.leavesRatio': [
    RATIO,
    (c, n) => logRatio(c.within(c.stats.running.leaves, n), c.within(c.stats.running.leaves, c.leader)),
  ],
  'leader.isPost': [
    FLAG,
    (c) =>
      flag(
        (c.stats.ownKeywords[c.leader] | c.stats.innerKeywords[c.leader]) & Keyword.author &&
          c.within(c.stats.running.dates, c.leader),
      ),
  ],
  'sameClass.inSelf': [FLAG, (c, n) => flag(sameClassWithin(c, n, n))],
  'sameClass.inNext': [FLAG, (c, n) => flag(sameClassWithin(c, n, nextSibling(c.tree, n)))],
  'sameClass.inUncle': [
    FLAG,
    (c, n) => flag(c.tree.parent[n] > 0 && sameClassWithin(c, n, nextSibling(c.tree, c.tree.parent[n]))),
  ],
  'sameClass.nested': [[0.01, 0.15, 0.4], (c, n) => c.nesting[c.sameClass.of[n]]],
  'sameClass.perSamePath': [RATIO, (c, n) => Math.log2(c.sameClass.countOf(n) / c.samePath.classes.countOf(n))],
  'sameClass.granularity': [RATIO, (c, n) => c.granularity(c.classRecurrence, n, c.sameClass.countOf(n))],
  innerRepeats: [SHARE, (c, n) => c.inside.repeats[n] / c.textLength(n)],
  largestChildShare: [SHARE, (c, n) => c.inside.largestChild[n] / c.textLength(n)],
  authors: [FEW, (c, n) => c.within(c.outside.authors, n)],
  mailLinks: [FEW, (c, n) => c.within(c.stats.running.mailLinks, n)],
  namedLinks: [COUNT, (c, n) => c.within(c.stats.running.namedLinks, n)],
});
