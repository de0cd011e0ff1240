// The regions of the best labelling.
import type { Run } from '../records/records.ts';
import { lieAtSeveralDepths, splitReplies } from '../records/threads.ts';
import { type Grouping, groupingsOf, tightened } from './labels.ts';
import type { ScoredPage } from './node-scores.ts';
import { prunedAmong } from './pruning.ts';
import { expandLabels, featureMatrixOf, Scorer } from './scorer.ts';
import type { Svm } from './svm.ts';
import { best, buildLattice, type Decoding, recordMargins } from './viterbi.ts';

/** A region as the decoder proposes it. */
export interface Proposal extends Grouping {
  /** The records as they were labelled, before replies were split from their comments. */
  readonly decoded: readonly Run[];
  /** Whether it stands where the model was adapted to look. The user's example then outweighs the classifiers. */
  readonly adapted: boolean;
}

export interface DecodedPage extends ScoredPage {
  readonly proposals: readonly Proposal[];
  /** Whether the page has a place that the model was adapted to. */
  readonly adapted: boolean;
  /** By how much the labelling beats the best one that treats a record's node differently, on average. */
  marginOf(proposal: Proposal): number;
}

const LARGEST_MARGIN = 8;

export function decode(page: ScoredPage, { space, sums }: Svm): DecodedPage {
  const { tree, analysis } = page.context;
  const matrix = featureMatrixOf(page, space);
  const lattice = buildLattice(new Scorer(space, sums, matrix));
  const { labels } = best(lattice) as Decoding;
  const isAdapted = ({ runs }: Grouping): boolean => runs.some(([first]) => matrix.adapted[tree.parent[first]]);
  const groupings = groupingsOf(tree, expandLabels(tree, matrix.tree, labels));
  const pruned = prunedAmong(
    page,
    groupings.flatMap((grouping) => (isAdapted(grouping) ? [] : grouping.runs)),
  );
  const proposals = groupings.flatMap((grouping) => {
    const decoded = grouping.runs.filter((run) => !pruned.has(run));
    if (decoded.length === 0) return [];
    const kept = tightened(tree, { ...grouping, runs: decoded });
    const adapted = isAdapted(kept);
    return {
      ...kept,
      runs: !adapted && lieAtSeveralDepths(analysis, decoded) ? splitReplies(analysis, decoded) : decoded,
      decoded,
      adapted,
    };
  });
  let margins: Map<number, number> | undefined;
  const marginOf = ({ decoded }: Proposal): number => {
    // They take a second pass over the lattice, which most pages never need.
    margins ??= new Map(Array.from(recordMargins(lattice, labels), (margin, at) => [matrix.tree.nodes[at], margin]));
    const own = decoded.flat().map((node) => Math.min(LARGEST_MARGIN, margins?.get(node) ?? LARGEST_MARGIN));
    return own.reduce((sum, margin) => sum + margin) / own.length;
  };
  return { ...page, proposals, adapted: matrix.adapted.includes(1), marginOf };
}
