// The paper's statistical knowledge: the SVM's weights, and the classifiers before and after it.
import type { BoostedTrees } from '../../classifier/boosted-trees.ts';
import type { ListRanker, RankedLists } from './lists/ranking.ts';
import type { NodeClassifiers } from './node-scores.ts';
import type { Svm } from './svm.ts';

export interface ListClassifiers {
  /** Picks the first list. */
  readonly ranker: ListRanker;
  /** For each other list: whether most of its records are main records. */
  readonly main: BoostedTrees<RankedLists>;
  /** Whether a list is right, and nothing is missing beside it. */
  readonly right: BoostedTrees<RankedLists>;
}

/** A model that was trained from a few pages alone has no classifiers. */
export interface SkogaModel {
  readonly svm: Svm;
  readonly nodeClassifiers?: NodeClassifiers;
  readonly listClassifiers?: ListClassifiers;
}
