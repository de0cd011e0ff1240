// Every feature of a node that a model may name.
import { nextSibling } from '../../../analysis/content-tree.ts';
import { byName, FLAG, flag } from '../../../classifier/feature.ts';
import type { Context } from './context.ts';
import { CONTEXT_FEATURES } from './context-features.ts';
import type { NodeFeature } from './definitions.ts';
import { PAGE_FEATURES } from './page-features.ts';
import { SCORE_FEATURES } from './score-features.ts';
import { SEQUENCE_FEATURES } from './sequence-features.ts';
import { SIBLING_FEATURES } from './sibling-features.ts';
import { NODE_FEATURES } from './single-node-features.ts';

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
  `mass leaves links children linkShare images prices dates headings authors longestText longestLink shareOfParent
  startsWithLink startsWithDigit startsWithHeading startsWithBold afterSeparator is.post is.item is.list
  group.count group.worth group.cohesion group.grain cousins.count cousins.worth namesakes.count namesakes.nested
  period.phase beat.phase beat.opens rank.phase sibling.structureSimilarity content.gainAt2`.split(/\s+/),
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
