// Why a region won: what weighed most against the best labelling without its records.
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import type { DecisionTree } from '../../classifier/boosted-trees.ts';
import { parseIndicator } from '../../classifier/feature.ts';
import type { Region } from '../region.ts';
import { decode } from './decode.ts';
import { KNOWN_TO_CLASSIFIERS } from './features/catalogue.ts';
import { Context } from './features/context.ts';
import { REC_B, REC_I, REC_S, regionOf, SLOT_NAMES } from './labels.ts';
import { scoreNodes } from './node-scores.ts';
import { featureMatrixOf, jointFeatures, Scorer } from './scorer.ts';
import type { SkogaModel } from './segment.ts';
import { mainLists } from './segment.ts';
import { ANY_LABEL, best, buildLattice, type Decoding } from './viterbi.ts';

const NO_RECORD = ANY_LABEL & ~((1 << REC_S) | (1 << REC_B) | (1 << REC_I));

/** Names with their weights, the weightiest first. A positive weight speaks for the region. */
export type Reasons = readonly (readonly [name: string, weight: number])[];

export interface Explanation {
  readonly region: Region;
  /** False where the region classifier dropped it. */
  readonly kept: boolean;
  /** The decoder's score over the best labelling in which none of these nodes is in a record. */
  readonly margin: number;
  /** The SVM's features. Their weights sum to the margin. */
  readonly features: Reasons;
  /** The classifier's tests behind `odds.record`: how far each moved the log odds of the mean record. */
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
    const { feature, threshold } = parseIndicator(test, KNOWN_TO_CLASSIFIERS);
    for (const [name, branch] of [[test, yes] as const, [test.replace('>=', '<'), no] as const]) {
      const taken = here.filter((node) => feature.of(context, node) >= threshold === (name === test));
      moves.set(name, (moves.get(name) ?? 0) + ((expected(branch) - expected(tree)) * taken.length) / nodes.length);
      follow(branch, taken);
    }
  };
  for (const tree of trees) follow(tree, nodes);
  return ranked(moves);
}

/** One for each region that the decoder finds or the ranker prefers, in the order of the page. */
export function explain(analysis: PageAnalysis, model: SkogaModel): Explanation[] {
  const { svm, nodeClassifiers } = model;
  const { space, sums, weights } = svm;
  const page = scoreNodes(new Context(analysis), nodeClassifiers);
  const matrix = featureMatrixOf(page, space);
  const scorer = new Scorer(space, sums, matrix);
  const winner = best(buildLattice(scorer)) as Decoding;
  const decoded = decode(page, svm);
  const kept = new Map(mainLists(decoded, model.listClassifiers).lists);
  const keptRuns = new Set([...kept.keys()].map(({ runs }) => runs));
  const lists = [...kept.keys(), ...decoded.decoded.filter(({ runs }) => !keptRuns.has(runs))];
  return lists
    .sort((a, b) => a.root - b.root)
    .map((list) => {
      const parts = new Set(list.runs.flat());
      const allowed = Uint8Array.from(matrix.tree.nodes, (node) => (parts.has(node) ? NO_RECORD : ANY_LABEL));
      const rival = best(buildLattice(scorer, { allowed })) as Decoding;
      const difference = jointFeatures(space, matrix, winner.labels, rival.labels);
      const features = [...space.indicators()].map(({ name, family, offset }) => {
        const weight = [...SLOT_NAMES[family].keys()].reduce(
          (sum, slot) => sum + weights[offset + slot] * difference[offset + slot],
          0,
        );
        return [name, weight] as const;
      });
      return {
        region: regionOf(analysis, list, 'main', kept.get(list) ?? 0),
        kept: kept.has(list),
        margin: winner.score - rival.score,
        features: ranked(features),
        tests: testsBehind(nodeClassifiers?.record.trees ?? [], page.context, [...parts]),
      };
    });
}
