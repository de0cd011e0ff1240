// Table I's sibling and parent-children features.

import { COUNT, FLAG, flag, logRatio, type Measure, measures, SHARE, share } from '../../../classifier/feature.ts';
import { countBits } from '../../../hashing.ts';
import type { Context } from './context.ts';
import { separatorStrength } from './sequence-features.ts';

const INTERVAL = [1, 1.2, 1.7, 2.5, 3.5, 5, 8];
const DEVIATION = [0.01, 0.3, 0.6, 1, 2, 4];
const SIMILARITY = [0.2, 0.4, 0.6, 0.8, 0.99];
const PIVOT = [-300, -10, -0.001, 0.001, 10, 300];

function wordOverlap({ tally, outline }: Context, node: number): number {
  const [low, high, before] = [tally.lowWords, tally.highWords, outline.previous[node]];
  const both = countBits(low[node] & low[before]) + countBits(high[node] & high[before]);
  return share(both, countBits(low[node] | low[before]) + countBits(high[node] | high[before]));
}

const siblingCount = (c: Context, node: number): number => c.tally.childCount[c.outline.parent[node]];

export const SIBLING_MEASURES: Measure[] = [
  ...measures('sibling', {
    'sibling.bias': [FLAG, () => 1],
    'sibling.structureSimilarity': [SIMILARITY, (c, n) => c.similarity.structure(n, c.outline.previous[n])],
    'sibling.tagSimilarity': [SIMILARITY, (c, n) => c.similarity.tags(n, c.outline.previous[n])],
    'sibling.twoLayerSimilarity': [SIMILARITY, (c, n) => c.similarity.twoLayers(n, c.outline.previous[n])],
    'sibling.threeLayerSimilarity': [SIMILARITY, (c, n) => c.similarity.threeLayers(n, c.outline.previous[n])],
    'sibling.wordOverlap': [SIMILARITY, wordOverlap],
    'sibling.lengthRatio': [[-3, -1, 1, 3], (c, n) => logRatio(c.mass(n), c.mass(c.outline.previous[n]))],
    'sibling.separator': [[1, 2, 3], (c, n) => separatorStrength(c.outline.separator[n])],
    'sibling.sameLink': [
      FLAG,
      (c, n) => flag(c.tally.firstLink[n] !== 0 && c.tally.firstLink[n] === c.tally.firstLink[c.outline.previous[n]]),
    ],
  }),
  ...measures('child', {
    'child.bias': [FLAG, () => 1],
    'child.occurrences': [COUNT, (c, n) => c.groups.classes.countOf(n)],
    'child.interval': [INTERVAL, (c, n) => c.rhythm.interval[c.group(n)]],
    'child.intervalDeviation': [DEVIATION, (c, n) => Math.sqrt(c.rhythm.variance[c.group(n)])],
    'child.span': [SHARE, (c, n) => c.rhythm.span[c.group(n)] / siblingCount(c, n)],
    'child.pivotScore': [PIVOT, (c, n) => c.pivot[c.group(n)]],
  }),
  ...measures('triple', {
    'triple.occurrences': [[2, 3, 6], (c, n) => c.pairs.countOf(n)],
    'triple.occurrenceDifference': [
      [-3, 0, 1, 4],
      (c, n) => c.groups.classes.countOf(n) - c.groups.classes.countOf(c.outline.previous[n]),
    ],
    'triple.interval': [[1.2, 2.5], (c, n) => c.pairRhythm.interval[c.pairs.of[n]]],
    'triple.intervalDeviation': [[0.01, 1], (c, n) => Math.sqrt(c.pairRhythm.variance[c.pairs.of[n]])],
    'triple.span': [[0.5], (c, n) => c.pairRhythm.span[c.pairs.of[n]] / siblingCount(c, n)],
  }),
];
