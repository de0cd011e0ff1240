// Every measure of a node that a model may name.
import { nextSibling } from '../../../analysis/content-tree.ts';
import { byName, FLAG, flag, type Measure } from '../../../classifier/feature.ts';
import type { Context } from './context.ts';
import { SETTING_MEASURES } from './context-features.ts';
import { NODE_MEASURES } from './node-features.ts';
import { PAGE_MEASURES } from './page-features.ts';
import { OUTLOOK_MEASURES } from './score-features.ts';
import { SEQUENCE_MEASURES } from './sequence-features.ts';
import { SIBLING_MEASURES } from './sibling-features.ts';

/** What a linear model needs when it has no forests. */
export const PLAIN_MEASURES: readonly Measure[] = [
  ...NODE_MEASURES,
  ...SIBLING_MEASURES,
  ...PAGE_MEASURES,
  ...SEQUENCE_MEASURES,
  ...SETTING_MEASURES,
];

const TAGS = 'li tr td div p a table ul dl dt dd article section span font h1 h2 h3 h4 #text img b'.split(' ');

const RELATIVES: Record<string, (context: Context, node: number) => number> = {
  parent: (c, n) => c.outline.parent[n],
  previous: (c, n) => c.outline.previous[n],
  next: (c, n) => nextSibling(c.outline, n),
  mainChild: (c, n) => c.inside.mainChild[n],
};

const OF_RELATIVES = new Set(
  `mass leaves links children linkShare images prices dates headings authors longestText longestLink shareOfParent
  startsWithLink startsWithDigit startsWithHeading startsWithBold afterSeparator is.post is.item is.list
  group.count group.worth group.cohesion group.grain cousins.count cousins.worth namesakes.count namesakes.nested
  period.phase beat.phase beat.opens rank.phase sibling.structureSimilarity content.gainAt2`.split(/\s+/),
);

/** What the forests may test: the plain measures, a node's tag, and some measures of the nodes next to it. */
export const FOREST_MEASURES: readonly Measure[] = [
  ...PLAIN_MEASURES,
  ...TAGS.map(
    (tag): Measure => ({
      name: `tag.${tag}`,
      family: 'node',
      scale: FLAG,
      of: ({ outline }, node) => flag(outline.page.name[outline.top[node]] === tag),
    }),
  ),
  ...Object.entries(RELATIVES).flatMap(([relation, relativeOf]) =>
    PLAIN_MEASURES.filter(({ name }) => OF_RELATIVES.has(name)).map(
      ({ name, scale, of }): Measure => ({
        name: `${relation}/${name}`,
        family: 'node',
        scale: [-99, ...scale],
        of: (context, node) => {
          const relative = relativeOf(context, node);
          return relative > 0 ? of(context, relative) : Number.NEGATIVE_INFINITY;
        },
      }),
    ),
  ),
];

/** What the SVM needs when it has forests: their odds, and the features of pairs of labels. */
export const STACKED_MEASURES: readonly Measure[] = [
  ...PLAIN_MEASURES.filter(({ name, family }) => family !== 'node' || name === 'bias'),
  ...OUTLOOK_MEASURES,
];

export const KNOWN_TO_FORESTS = byName(FOREST_MEASURES);
export const KNOWN_TO_SVM = byName([...FOREST_MEASURES, ...OUTLOOK_MEASURES]);
