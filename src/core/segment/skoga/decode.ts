// The lists of the best labelling.
import type { Run } from '../records/records.ts';
import { lieAtSeveralDepths, splitReplies } from '../records/threads.ts';
import { type Grouping, groupingsOf, rootOf } from './labels.ts';
import { type Doubts, doubtsAmong } from './lists/doubts.ts';
import type { ScoredPage } from './node-scores.ts';
import { expandLabels, featureMatrixOf, Scorer } from './scorer.ts';
import type { Svm } from './svm.ts';
import { best, buildLattice, type Decoding, recordMargins } from './viterbi.ts';

export interface DecodedPage extends ScoredPage {
  /** The lists that stand where the model was adapted to look. The user's example outweighs the classifiers there. */
  readonly adapted: readonly Grouping[];
  /** Whether the page has such a place, with a list in it or not. */
  readonly isAdapted: boolean;
  /** The other lists as they were labelled, their doubts, and the same lists without their doubted records. */
  readonly labelled: readonly (readonly Run[])[];
  readonly doubts: Doubts;
  readonly decoded: readonly Grouping[];
  /** By how much the labelling beats the best one that treats a record's node differently, on average. */
  marginOf(list: Grouping): number;
}

const LARGEST_MARGIN = 8;

export function decode(page: ScoredPage, { space, sums }: Svm): DecodedPage {
  const { tree, analysis } = page.context;
  const matrix = featureMatrixOf(page, space);
  const lattice = buildLattice(new Scorer(space, sums, matrix));
  const { labels } = best(lattice) as Decoding;
  const lists = groupingsOf(tree, expandLabels(tree, matrix.tree, labels)).map(({ runs }) => runs);
  const isAdapted = (runs: readonly Run[]): boolean => runs.some(([first]) => matrix.adapted[tree.parent[first]]);
  const adapted = lists.filter(isAdapted).map((runs) => ({ root: rootOf(tree, runs), runs }));
  const labelled = lists.filter((runs) => !isAdapted(runs));
  const doubts = doubtsAmong(page, labelled);
  const decoded = labelled.flatMap((all) => {
    const runs = all.filter((run) => !doubts.has(run));
    if (runs.length === 0) return [];
    return { root: rootOf(tree, runs), runs: lieAtSeveralDepths(analysis, runs) ? splitReplies(analysis, runs) : runs };
  });
  let margins: Map<number, number> | undefined;
  const marginOf = ({ runs }: Grouping): number => {
    // They take a second pass over the lattice, which most pages never need.
    margins ??= new Map(Array.from(recordMargins(lattice, labels), (margin, at) => [matrix.tree.nodes[at], margin]));
    const own = runs.flat().map((node) => Math.min(LARGEST_MARGIN, margins?.get(node) ?? LARGEST_MARGIN));
    return own.reduce((sum, margin) => sum + margin) / own.length;
  };
  return { ...page, adapted, isAdapted: matrix.adapted.includes(1), labelled, doubts, decoded, marginOf };
}
