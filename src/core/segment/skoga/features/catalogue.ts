// Every feature of a node that a model may name.
import { nextSibling } from '../../../analysis/content-tree.ts';
import { byName, FLAG, flag, SHARE, share, type Thresholds } from '../../../classifier/feature.ts';
import { NONE } from '../../../dom/page.ts';
import { type NodeScores, RULED_OUT } from '../node-scores.ts';
import type { Context } from './context.ts';
import {
  type Definitions,
  NODE_FEATURES,
  type NodeFeature,
  nodeFeatures,
  SEQUENCE_FEATURES,
  SIBLING_FEATURES,
} from './node-features.ts';
import { CONTEXT_FEATURES, PAGE_FEATURES } from './page-features.ts';

// Beyond the paper: the classifiers' odds as features. Only a model with classifiers has them.

const ODDS: Thresholds = [-8, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 6];
const LEAD: Thresholds = [-8, -6, -4, -3, -2, -1, -0.3, 0.3, 1, 2, 4];

const at = (odds: Float32Array, node: number): number => (node === NONE ? RULED_OUT : odds[node]);
const pathClass = (c: Context, node: number): number => c.samePath.classes.of[node];

const definitions: Record<string, [Thresholds, (scores: NodeScores, node: number, context: Context) => number]> = {
  record: [ODDS, (o, n) => o.record[n]],
  continuation: [ODDS, (o, n) => o.continuation[n]],
  previous: [ODDS, (o, n, c) => at(o.record, c.tree.previous[n])],
  next: [ODDS, (o, n, c) => at(o.record, nextSibling(c.tree, n))],
  nextContinuation: [ODDS, (o, n, c) => at(o.continuation, nextSibling(c.tree, n))],
  group: [ODDS, (o, n, c) => o.groups[c.group(n)]],
  groupContinuation: [ODDS, (o, n, c) => o.groupContinuation[c.group(n)]],
  samePath: [ODDS, (o, n, c) => o.samePath[pathClass(c, n)]],
  sameClass: [ODDS, (o, n, c) => o.sameClass[c.sameClass.of[n]]],
  siblings: [ODDS, (o, n, c) => o.children[c.tree.parent[n]]],
  children: [ODDS, (o, n) => o.children[n]],
  above: [ODDS, (o, n) => o.above[n]],
  highest: [ODDS, (o) => o.highest],
  overAbove: [LEAD, (o, n) => o.record[n] - o.above[n]],
  overBelow: [LEAD, (o, n) => o.record[n] - o.below[n]],
  overHighest: [LEAD, (o, n, c) => o.samePath[pathClass(c, n)] - o.highest],
  covered: [SHARE, (o, n, c) => o.covered[n] / c.textLength(n)],
  promise: [SHARE, (o, n, c) => share(o.promise[pathClass(c, n)], o.promise[o.favourite])],
  likeFavourite: [
    SHARE,
    ({ favourite }, n, { similarity, samePath: { classes } }) =>
      Math.max(similarity.names(n, classes.first[favourite]), similarity.names(n, classes.last[favourite])),
  ],
};

const named: Definitions = {};
for (const [name, [thresholds, of]] of Object.entries(definitions)) {
  named[`odds.${name}`] = [thresholds, (c, n, scores) => (scores ? of(scores, n, c) : 0)];
}

const SCORE_FEATURES: NodeFeature[] = nodeFeatures('node', named);

/** What a linear model needs when it has no classifiers. */
export const PLAIN_FEATURES: readonly NodeFeature[] = [
  ...NODE_FEATURES,
  ...SIBLING_FEATURES,
  ...PAGE_FEATURES,
  ...SEQUENCE_FEATURES,
  ...CONTEXT_FEATURES,
];

const TAGS = 'li tr td div p a table ul dl dt dd article section span font h1 h2 h3 h4 #text img b'.split(' ');

const RELATIVES: Record<string, (context: Context, node: number) => number> = {
  parent: (c, n) => c.tree.parent[n],
  previous: (c, n) => c.tree.previous[n],
  next: (c, n) => nextSibling(c.tree, n),
  mainChild: (c, n) => c.inside.mainChild[n],
};

const OF_RELATIVES = new Set(
  `textLength leaves links children linkShare images prices dates headings authors longestText longestLink shareOfParent
  startsWithLink startsWithDigit startsWithHeading startsWithBold afterSeparator is.post is.item is.list
  group.count group.recordScore group.cohesion group.granularity samePath.count samePath.recordScore sameClass.count sameClass.nested
  period.phase cycle.phase cycle.opens rank.phase sibling.structureSimilarity content.gainAt2`.split(/\s+/),
);

/** What the classifiers may test: the plain features, a node's tag, and some features of the nodes next to it. */
export const CLASSIFIER_FEATURES: readonly NodeFeature[] = [
  ...PLAIN_FEATURES,
  ...TAGS.map(
    (tag): NodeFeature => ({
      name: `tag.${tag}`,
      family: 'node',
      thresholds: FLAG,
      of: ({ tree }, node) => flag(tree.page.name[tree.top[node]] === tag),
    }),
  ),
  ...Object.entries(RELATIVES).flatMap(([relation, relativeOf]) =>
    PLAIN_FEATURES.filter(({ name }) => OF_RELATIVES.has(name)).map(
      ({ name, thresholds, of }): NodeFeature => ({
        name: `${relation}/${name}`,
        family: 'node',
        thresholds: [-99, ...thresholds],
        of: (context, node) => {
          const relative = relativeOf(context, node);
          return relative > 0 ? of(context, relative) : Number.NEGATIVE_INFINITY;
        },
      }),
    ),
  ),
];

/** What the SVM needs when it has classifiers: their odds, and the features of pairs of labels. */
export const STACKED_FEATURES: readonly NodeFeature[] = [
  ...PLAIN_FEATURES.filter(({ name, family }) => family !== 'node' || name === 'bias'),
  ...SCORE_FEATURES,
];

export const KNOWN_TO_CLASSIFIERS = byName(CLASSIFIER_FEATURES);
export const KNOWN_TO_SVM = byName([...CLASSIFIER_FEATURES, ...SCORE_FEATURES]);
