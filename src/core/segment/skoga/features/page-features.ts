// Beyond the paper: how a node, its group and its same-path nodes stand against the rest of the page, and what they are
// called.
import { KEYWORD_NAMES, Keyword, type KeywordName } from '../../../analysis/keywords.ts';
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
import type { Context } from './context.ts';
import { type Definitions, type NodeFeature, nodeFeatures } from './definitions.ts';
import type { Profile } from './profile.ts';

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
    [`${prefix}.massRank`]: [FEW, define((p, id) => p.lengthRank[id])],
    [`${prefix}.worthRank`]: [FEW, define((p, id) => p.scoreRank[id])],
    [`${prefix}.worth`]: [SHARE, define((p, id) => p.recordScore[id] / p.highestScore)],
    [`${prefix}.cohesion`]: [SHARE, define((p, id) => p.cohesion[id])],
    [`${prefix}.spread`]: [SHARE, define((p, id) => p.spread[id])],
    [`${prefix}.meanMass`]: [SIZE, define((p, id) => p.classes.textLength[id] / p.classes.count[id])],
    [`${prefix}.meanLeaves`]: [
      COUNT,
      define((p, id, c) => p.total(c.stats.running.leaves, id) / p.classes.count[id] - 0.5),
    ],
    [`${prefix}.linkShare`]: [
      SHARE,
      define((p, id, c) => share(p.total(c.stats.running.linkLength, id), p.classes.textLength[id])),
    ],
    [`${prefix}.echoedShare`]: [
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
    [`${prefix}.massRatio`]: [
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
  'group.grain': [RATIO, (c, n) => c.granularity(c.pathRecurrence, n, c.groups.classes.countOf(n))],
  'cousins.grain': [RATIO, (c, n) => c.granularity(c.pathRecurrence, n, c.samePath.classes.countOf(n))],
  'cousins.perGroup': [RATIO, (c, n) => Math.log2(c.samePath.classes.countOf(n) / c.groups.classes.countOf(n))],
  'namesakes.count': [COUNT, (c, n) => c.sameClass.countOf(n) - 1],
  'namesakes.pageShare': [PAGE_SHARE, (c, n) => c.sameClass.textLength[c.sameClass.of[n]] / c.pageLength],
  'namesakes.similarity': [SHARE, sameClassSimilarity],
  'inner.worth': [SHARE, (c, n) => c.inside.recordScore[n] / c.groups.highestScore],
  'inner.count': [COUNT, (c, n) => c.inside.count[n]],
  'main.count': [COUNT, ofMainChild((c, n) => c.groups.classes.countOf(n))],
  'main.share': [
    SHARE,
    ofMainChild((c, n) => c.groups.classes.textLength[c.group(n)] / c.textLength(c.tree.parent[n])),
  ],
  'main.worth': [SHARE, ofMainChild((c, n) => c.groups.recordScore[c.group(n)] / c.groups.highestScore)],
  'main.cohesion': [SHARE, ofMainChild((c, n) => c.groups.cohesion[c.group(n)])],
  'main.cousinsWorth': [
    SHARE,
    ofMainChild((c, n) => c.samePath.recordScore[c.samePath.classes.of[n]] / c.samePath.highestScore),
  ],
  'up.count': [COUNT, (c, n) => c.groups.classes.countOf(c.tree.parent[n]) - 1],
  'up.worth': [SHARE, (c, n) => c.groups.recordScore[c.group(c.tree.parent[n])] / c.groups.highestScore],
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
  ...ofClass('cousins', (c) => c.samePath),
  ...standing,
  ...naming,
});
