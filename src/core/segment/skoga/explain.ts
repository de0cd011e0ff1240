// Why a region won: what weighed most against the best labelling without its records.
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { type Reasons, weightiest } from '../../classifier/boosted-trees.ts';
import type { Region } from '../region.ts';
import { decode } from './decode.ts';
import { Context } from './features/context.ts';
import { REC_B, REC_I, REC_S, regionOf, SLOT_NAMES } from './labels.ts';
import { scoreNodes } from './node-scores.ts';
import { featureMatrixOf, jointFeatures, Scorer } from './scorer.ts';
import { mainLists, type SkogaModel } from './segment.ts';
import { ANY_LABEL, best, buildLattice, type Decoding } from './viterbi.ts';

const NO_RECORD = ANY_LABEL & ~((1 << REC_S) | (1 << REC_B) | (1 << REC_I));

export interface Explanation {
  readonly region: Region;
  /** False where the region classifier dropped it. */
  readonly kept: boolean;
  /** The decoder's score over the best labelling in which none of these nodes is in a record. */
  readonly margin: number;
  /** The SVM's features, a positive weight speaking for the region. Their weights sum to the margin. */
  readonly features: Reasons;
  /** The classifier's tests behind `odds.record`: how far each moved the log odds of the mean record. */
  readonly tests: Reasons;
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
        features: weightiest(features),
        tests: nodeClassifiers?.record.explain(page.context, [...parts]) ?? [],
      };
    });
}
