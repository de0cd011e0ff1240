// Beyond the paper: how a node, its group and its cousins stand against the rest of the page, and what they are called.
import { CUE_NAMES, Cue, type CueName } from '../../../analysis/keywords.ts';
import {
  COUNT,
  type Definitions,
  FEW,
  FLAG,
  flag,
  logRatio,
  type Measure,
  measures,
  PAGE_SHARE,
  RATIO,
  SHARE,
  SIZE,
  share,
} from '../../../classifier/feature.ts';
import { NONE } from '../../../dom/page.ts';
import type { Context } from './context.ts';
import type { Profile } from './profile.ts';

const PART = [0.01, 0.5, 0.9];

/** The measures of one set of classes. */
function ofClass(prefix: string, profileOf: (context: Context) => Profile): Definitions {
  const define = (value: (profile: Profile, id: number, context: Context, node: number) => number): Measure['of'] => {
    return (context, node) => {
      const profile = profileOf(context);
      return value(profile, profile.classes.of[node], context, node);
    };
  };
  return {
    [`${prefix}.count`]: [COUNT, define((p, id) => p.classes.count[id] - 1)],
    [`${prefix}.pageShare`]: [PAGE_SHARE, define((p, id, c) => p.classes.mass[id] / c.pageMass)],
    [`${prefix}.massRank`]: [FEW, define((p, id) => p.massRank[id])],
    [`${prefix}.worthRank`]: [FEW, define((p, id) => p.worthRank[id])],
    [`${prefix}.worth`]: [SHARE, define((p, id) => p.worth[id] / p.highestWorth)],
    [`${prefix}.cohesion`]: [SHARE, define((p, id) => p.cohesion[id])],
    [`${prefix}.spread`]: [SHARE, define((p, id) => p.spread[id])],
    [`${prefix}.meanMass`]: [SIZE, define((p, id) => p.classes.mass[id] / p.classes.count[id])],
    [`${prefix}.meanLeaves`]: [
      COUNT,
      define((p, id, c) => p.total(c.tally.running.leaves, id) / p.classes.count[id] - 0.5),
    ],
    [`${prefix}.linkShare`]: [
      SHARE,
      define((p, id, c) => share(p.total(c.tally.running.linkMass, id), p.classes.mass[id])),
    ],
    [`${prefix}.echoedShare`]: [
      SHARE,
      define((p, id, c) => share(p.total(c.tally.running.echoedMass, id), p.classes.mass[id])),
    ],
    [`${prefix}.proseShare`]: [
      SHARE,
      define((p, id, c) => share(p.total(c.tally.running.proseMass, id), p.classes.mass[id])),
    ],
    [`${prefix}.withNamedLink`]: [PART, define((p, id, c) => p.holding(c.tally.running.namedLinks, id))],
    [`${prefix}.distinctLinks`]: [PART, define((p, id) => p.distinctLinks[id])],
    [`${prefix}.withImage`]: [PART, define((p, id, c) => p.holding(c.tally.running.images, id))],
    [`${prefix}.withPrice`]: [PART, define((p, id, c) => p.holding(c.tally.running.prices, id))],
    [`${prefix}.withDate`]: [PART, define((p, id, c) => p.holding(c.tally.running.dates, id))],
    [`${prefix}.withHeading`]: [PART, define((p, id, c) => p.holding(c.tally.running.headings, id))],
    [`${prefix}.withKeyword`]: [PART, define((p, id, c) => p.holding(c.tally.running.keywords, id))],
    [`${prefix}.massRatio`]: [
      RATIO,
      define((p, id, c, n) => logRatio(c.mass(n), p.classes.mass[id] / p.classes.count[id])),
    ],
  };
}

/** The likeness to another node of the same name, wherever it stands. */
function namesakeSimilarity({ namesakes, similarity }: Context, node: number): number {
  const other = namesakes.next[node] === NONE ? namesakes.first[namesakes.of[node]] : namesakes.next[node];
  return other === node ? 0 : similarity.names(node, other);
}

/** A measure of the weightiest group among the node's children. */
function ofMainChild(value: Measure['of']): Measure['of'] {
  return (c, n) => (c.inside.mainChild[n] === NONE ? 0 : value(c, c.inside.mainChild[n]));
}

const standing: Definitions = {
  pageShare: [PAGE_SHARE, (c, n) => c.mass(n) / c.pageMass],
  pageBefore: [SHARE, (c, n) => c.tally.running.mass[n] / c.pageMass],
  pageAfter: [SHARE, (c, n) => 1 - c.tally.running.mass[c.outline.end[n]] / c.pageMass],
  beforeHeadline: [FLAG, (c, n) => flag(c.outline.end[n] <= c.tally.headline)],
  holdsHeadline: [FLAG, (c, n) => flag(n <= c.tally.headline && c.tally.headline < c.outline.end[n])],
  pastHeadline: [
    SIZE,
    (c, n) => (c.tally.headline === NONE ? 0 : c.tally.running.mass[n] - c.tally.running.mass[c.tally.headline]),
  ],
  copies: [[1, 2], (c, n) => c.copies.countOf(n) - 1],
  isLaterCopy: [FLAG, (c, n) => flag(c.copies.first[c.copies.of[n]] !== n)],
  'group.shareOfParent': [SHARE, (c, n) => share(c.groups.classes.mass[c.group(n)], c.mass(c.outline.parent[n]))],
  'group.grain': [RATIO, (c, n) => c.grain(c.cousinRecurrence, n, c.groups.classes.countOf(n))],
  'cousins.grain': [RATIO, (c, n) => c.grain(c.cousinRecurrence, n, c.cousins.classes.countOf(n))],
  'cousins.perGroup': [RATIO, (c, n) => Math.log2(c.cousins.classes.countOf(n) / c.groups.classes.countOf(n))],
  'namesakes.count': [COUNT, (c, n) => c.namesakes.countOf(n) - 1],
  'namesakes.pageShare': [PAGE_SHARE, (c, n) => c.namesakes.mass[c.namesakes.of[n]] / c.pageMass],
  'namesakes.similarity': [SHARE, namesakeSimilarity],
  'inner.worth': [SHARE, (c, n) => c.inside.worth[n] / c.groups.highestWorth],
  'inner.count': [COUNT, (c, n) => c.inside.count[n]],
  'main.count': [COUNT, ofMainChild((c, n) => c.groups.classes.countOf(n))],
  'main.share': [SHARE, ofMainChild((c, n) => c.groups.classes.mass[c.group(n)] / c.mass(c.outline.parent[n]))],
  'main.worth': [SHARE, ofMainChild((c, n) => c.groups.worth[c.group(n)] / c.groups.highestWorth)],
  'main.cohesion': [SHARE, ofMainChild((c, n) => c.groups.cohesion[c.group(n)])],
  'main.cousinsWorth': [
    SHARE,
    ofMainChild((c, n) => c.cousins.worth[c.cousins.classes.of[n]] / c.cousins.highestWorth),
  ],
  'up.count': [COUNT, (c, n) => c.groups.classes.countOf(c.outline.parent[n]) - 1],
  'up.worth': [SHARE, (c, n) => c.groups.worth[c.group(c.outline.parent[n])] / c.groups.highestWorth],
  'up.pageShare': [PAGE_SHARE, (c, n) => c.mass(c.outline.parent[n]) / c.pageMass],
};

const INNER_CUES: CueName[] = ['title', 'price', 'date', 'author', 'post', 'product', 'item', 'pager', 'menu', 'form'];
const NOT_OUTER_CUES: CueName[] = ['title', 'price', 'date', 'author'];

const naming: Definitions = {};
for (const name of CUE_NAMES) {
  const bit = Cue[name];
  naming[`is.${name}`] = [FLAG, (c, n) => flag(c.tally.ownCues[n] & bit)];
  if (!NOT_OUTER_CUES.includes(name)) naming[`in.${name}`] = [FLAG, (c, n) => flag(c.outside.cues[n] & bit)];
  if (INNER_CUES.includes(name)) naming[`holds.${name}`] = [FLAG, (c, n) => flag(c.tally.innerCues[n] & bit)];
}

export const PAGE_MEASURES: Measure[] = measures('node', {
  ...ofClass('group', (c) => c.groups),
  ...ofClass('cousins', (c) => c.cousins),
  ...standing,
  ...naming,
});
