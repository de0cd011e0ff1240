import type { Page } from '../dom/page.ts';
import { LEXICON, type Lexicon } from '../lexicon/lexicon.ts';
import { type ContentTree, contentTreeOf, owners } from './content-tree.ts';
import { type Naming, namingOf } from './naming.ts';
import { Similarity } from './similarity.ts';
import { type SubtreeStats, subtreeStatsOf } from './subtree-stats.ts';

/** A page's content tree with what its subtrees hold and how alike they are: the ground that both methods share. */
export interface PageAnalysis {
  /** The words by which the page is read: those of the request's model. */
  readonly lexicon: Lexicon;
  readonly tree: ContentTree;
  /** By page node: the lowest content node that covers it. */
  readonly owner: Int32Array;
  readonly naming: Naming;
  readonly stats: SubtreeStats;
  readonly similarity: Similarity;
}

export function analyse(page: Page, lexicon: Lexicon = LEXICON): PageAnalysis {
  const tree = contentTreeOf(page);
  const owner = owners(tree);
  const naming = namingOf(tree, lexicon);
  const stats = subtreeStatsOf(tree, naming, owner, lexicon);
  return { lexicon, tree, owner, naming, stats, similarity: new Similarity(tree, naming, owner, stats) };
}

/** The characters of a subtree that are not blank, a picture counting as a short word. */
export function textLengthOf({ tree, stats }: PageAnalysis, node: number): number {
  return stats.running.textLength[tree.end[node]] - stats.running.textLength[node];
}

/** The texts and pictures of a subtree. */
export function leavesIn({ tree, stats }: PageAnalysis, node: number): number {
  return stats.running.leaves[tree.end[node]] - stats.running.leaves[node];
}
