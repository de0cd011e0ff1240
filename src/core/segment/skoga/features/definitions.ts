import type { Feature, Thresholds } from '../../../classifier/feature.ts';
import { NONE } from '../../../dom/page.ts';
import type { Family } from '../labels.ts';
import type { NodeScores } from '../node-scores.ts';
import type { Context } from './context.ts';

/** Features of the sibling and triple families are of the node and the sibling before it. */
export interface NodeFeature extends Feature<Context> {
  readonly family: Family;
  readonly thresholds: Thresholds;
  readonly of: (context: Context, node: number, scores?: NodeScores) => number;
}

export type Definitions = Record<string, readonly [Thresholds, NodeFeature['of']]>;

export function nodeFeatures(family: Family, definitions: Definitions): NodeFeature[] {
  const paired = family === 'sibling' || family === 'triple';
  return Object.entries(definitions).map(([name, [thresholds, of]]) => ({
    name,
    family,
    thresholds,
    of: paired ? (c, n) => (c.tree.previous[n] === NONE ? Number.NEGATIVE_INFINITY : of(c, n)) : of,
  }));
}
