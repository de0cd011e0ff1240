// Table I's sibling and parent-children features.
import { COUNT, FLAG, flag, logRatio, SHARE, share } from '../../../classifier/feature.ts';
import { countBits } from '../../../hashing.ts';
import type { Context } from './context.ts';
import { type NodeFeature, nodeFeatures } from './definitions.ts';
import { separatorStrength } from './sequence-features.ts';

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
