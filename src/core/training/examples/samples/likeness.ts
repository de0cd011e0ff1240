// How alike two nodes of the outline are, for telling a list's members from what stands between them.
import { isLeaf } from '../../../analysis/content-tree.ts';
import type { Survey } from '../../../analysis/page-analysis.ts';
import { Font } from '../../../analysis/subtree-stats.ts';
import { TEXT } from '../../../dom/page.ts';

/** Names that agree make up for this share of the difference between two nodes. */
const NAMED_ALIKE = 0.3;
/** Emphasis comes and goes within one list, as where a search engine sets the query in bold. */
export const TELLING_FONTS = Font.LINK | Font.HEADING | Font.HEADER_CELL | Font.IMAGE;

export function leavesIn({ outline, tally }: Survey, node: number): number {
  return tally.running.leaves[outline.end[node]] - tally.running.leaves[node];
}

/** Its outermost tag. A run of text with emphasis counts as text. */
export function tagOf({ outline }: Survey, node: number): string {
  return outline.top[node] === outline.last[node] ? outline.page.name[outline.top[node]] : TEXT;
}

export function classOf({ outline, naming }: Survey, node: number): number {
  return naming.className[outline.top[node]].stemHash;
}

/** Whether the authors made two nodes as one kind of thing, however their content differs. */
function areNamedAlike(survey: Survey, a: number, b: number): boolean {
  const tag = tagOf(survey, a);
  if (tag !== tagOf(survey, b) || classOf(survey, a) !== classOf(survey, b)) return false;
  return classOf(survey, a) !== 0 || tag === 'li' || tag === 'article';
}

/** From 0 to 1, for nodes at any depth. */
export function likeness(survey: Survey, a: number, b: number): number {
  const { outline, similarity, tally } = survey;
  const sameFont = Number(((tally.firstFont[a] ^ tally.firstFont[b]) & TELLING_FONTS) === 0);
  const sameName =
    (Number(tagOf(survey, a) === tagOf(survey, b)) + Number(classOf(survey, a) === classOf(survey, b))) / 2;
  const [leavesA, leavesB] = [leavesIn(survey, a), leavesIn(survey, b)];
  const sameSize = Math.min(leavesA, leavesB) / Math.max(leavesA, leavesB);
  const bothText = isLeaf(outline, a) && tagOf(survey, a) === TEXT && tagOf(survey, b) === TEXT;
  const structure = bothText ? 1 : Math.max(similarity.of(a, b), similarity.names(a, b), 0.9 * similarity.tags(a, b));
  const alike = 0.55 * structure + 0.2 * sameName + 0.1 * sameFont + 0.15 * sameSize;
  return areNamedAlike(survey, a, b) ? alike + (1 - alike) * NAMED_ALIKE : alike;
}
