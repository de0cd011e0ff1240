// How alike two nodes of the content tree are, for telling a list's members from what stands between them.
import { isLeaf } from '../../../analysis/content-tree.ts';
import type { PageAnalysis } from '../../../analysis/page-analysis.ts';
import { Font } from '../../../analysis/subtree-stats.ts';
import { TEXT } from '../../../dom/page.ts';

/** Names that agree make up for this share of the difference between two nodes. */
const NAMED_ALIKE = 0.3;
/** Emphasis comes and goes within one list, as where a search engine sets the query in bold. */
export const TELLING_FONTS = Font.LINK | Font.HEADING | Font.HEADER_CELL | Font.IMAGE;

export function leavesIn({ tree, stats }: PageAnalysis, node: number): number {
  return stats.running.leaves[tree.end[node]] - stats.running.leaves[node];
}

/** Its outermost tag. A run of text with emphasis counts as text. */
export function tagOf({ tree }: PageAnalysis, node: number): string {
  return tree.top[node] === tree.last[node] ? tree.page.name[tree.top[node]] : TEXT;
}

export function classOf({ tree, naming }: PageAnalysis, node: number): number {
  return naming.className[tree.top[node]].stemHash;
}

/** Whether the authors made two nodes as one kind of thing, however their content differs. */
function areNamedAlike(analysis: PageAnalysis, a: number, b: number): boolean {
  const tag = tagOf(analysis, a);
  if (tag !== tagOf(analysis, b) || classOf(analysis, a) !== classOf(analysis, b)) return false;
  return classOf(analysis, a) !== 0 || tag === 'li' || tag === 'article';
}

/** From 0 to 1, for nodes at any depth. */
export function likeness(analysis: PageAnalysis, a: number, b: number): number {
  const { tree, similarity, stats } = analysis;
  const sameFont = Number(((stats.firstFont[a] ^ stats.firstFont[b]) & TELLING_FONTS) === 0);
  const sameName =
    (Number(tagOf(analysis, a) === tagOf(analysis, b)) + Number(classOf(analysis, a) === classOf(analysis, b))) / 2;
  const [leavesA, leavesB] = [leavesIn(analysis, a), leavesIn(analysis, b)];
  const sameSize = Math.min(leavesA, leavesB) / Math.max(leavesA, leavesB);
  const bothText = isLeaf(tree, a) && tagOf(analysis, a) === TEXT && tagOf(analysis, b) === TEXT;
  const structure = bothText ? 1 : Math.max(similarity.of(a, b), similarity.names(a, b), 0.9 * similarity.tags(a, b));
  const alike = 0.55 * structure + 0.2 * sameName + 0.1 * sameFont + 0.15 * sameSize;
  return areNamedAlike(analysis, a, b) ? alike + (1 - alike) * NAMED_ALIKE : alike;
}
