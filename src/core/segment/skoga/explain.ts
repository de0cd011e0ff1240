// Why a region won: what weighed most against the best labelling without its records.
import type { Survey } from '../../analysis/page-analysis.ts';
import type { DecisionTree } from '../../classifier/boosted-trees.ts';
import { parseFeature } from '../../classifier/feature.ts';
import type { Region } from '../region.ts';
import { best, type Decoding } from './backtrack.ts';
import { describe } from './feature-matrix.ts';
import { KNOWN_TO_FORESTS } from './features/catalogue.ts';
import { Context } from './features/context.ts';
import { REC_B, REC_I, REC_S, SLOT_NAMES } from './labels.ts';
import type { Model } from './model.ts';
import { regionOf } from './regions.ts';
import { jointFeatures, Scorer } from './scorer.ts';
import { propose, review } from './segment.ts';
import { ANY_LABEL, buildLattice } from './viterbi.ts';

const NO_RECORD = ANY_LABEL & ~((1 << REC_S) | (1 << REC_B) | (1 << REC_I));

/** Names with their weights, the weightiest first. A positive weight speaks for the region. */
export type Reasons = readonly (readonly [name: string, weight: number])[];

export interface Explanation {
  readonly region: Region;
  /** False where the review dropped it. */
  readonly kept: boolean;
  /** The decoder's score over the best labelling in which none of these nodes is in a record. */
  readonly margin: number;
  /** The SVM's features. Their weights sum to the margin. */
  readonly features: Reasons;
  /** The forest's tests behind `odds.record`: how far each moved the log odds of the mean record. */
  readonly tests: Reasons;
}

const ranked = (weights: Iterable<readonly [string, number]>): Reasons =>
  [...weights].filter(([, weight]) => weight !== 0).sort(([, a], [, b]) => Math.abs(b) - Math.abs(a));

/** The file keeps no counts, so both branches of a test are taken to be as likely. */
const expected = (tree: DecisionTree): number =>
  typeof tree === 'number' ? tree : (expected(tree[1]) + expected(tree[2])) / 2;

function testsBehind(trees: readonly DecisionTree[], context: Context, nodes: readonly number[]): Reasons {
  const moves = new Map<string, number>();
  const follow = (tree: DecisionTree, here: readonly number[]): void => {
    if (typeof tree === 'number' || here.length === 0) return;
    const [test, no, yes] = tree;
    const { measure, threshold } = parseFeature(test, KNOWN_TO_FORESTS);
    for (const [name, branch] of [[test, yes] as const, [test.replace('>=', '<'), no] as const]) {
      const taken = here.filter((node) => measure.of(context, node) >= threshold === (name === test));
      moves.set(name, (moves.get(name) ?? 0) + ((expected(branch) - expected(tree)) * taken.length) / nodes.length);
      follow(branch, taken);
    }
  };
  for (const tree of trees) follow(tree, nodes);
  return ranked(moves);
}

/** One for each region that the decoder finds, in the order of the page. */
export function explain(survey: Survey, model: Model): Explanation[] {
  const { space, sums, weights, forests } = model;
  const context = new Context(survey, forests);
  const description = describe(context, space);
  const scorer = new Scorer(space, sums, description);
  const winner = best(buildLattice(scorer)) as Decoding;
  const proposals = propose(context, description, model);
  const kept = new Map(review(proposals, model).map(({ grouping, confidence }) => [grouping, confidence]));
  return proposals.map((proposal) => {
    const parts = new Set(proposal.decoded.flat());
    const allowed = Uint8Array.from(description.tree.nodes, (node) => (parts.has(node) ? NO_RECORD : ANY_LABEL));
    const rival = best(buildLattice(scorer, { allowed })) as Decoding;
    const difference = jointFeatures(space, description, winner.labels, rival.labels);
    const features = [...space.features()].map(({ name, family, offset }) => {
      const weight = [...SLOT_NAMES[family].keys()].reduce(
        (sum, slot) => sum + weights[offset + slot] * difference[offset + slot],
        0,
      );
      return [name, weight] as const;
    });
    return {
      region: regionOf(survey, proposal, 'main', kept.get(proposal) ?? 0),
      kept: kept.has(proposal),
      margin: winner.score - rival.score,
      features: ranked(features),
      tests: testsBehind(forests?.record.trees ?? [], context, [...parts]),
    };
  });
}
