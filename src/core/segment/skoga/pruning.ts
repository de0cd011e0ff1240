// What is no record, whatever the scores say. The corpus has too few such pages for the classifiers to learn them.
import { isLeaf } from '../../analysis/content-tree.ts';
import { Font } from '../../analysis/subtree-stats.ts';
import { children, NONE } from '../../dom/page.ts';
import type { Run } from '../records/records.ts';
import { copiesAmong } from './copies.ts';
import type { Context } from './features/context.ts';
import type { ScoredPage } from './node-scores.ts';
import { startsSidebar } from './sidebars.ts';
import { startsSuggestions } from './suggestions.ts';

const FEWEST_COLUMNS = 3;

/** A row of header cells, or one of bare words above rows of as many cells, which all hold a link and a digit. */
function isHeaderRow({ tree, stats }: Context, runs: readonly Run[], i: number): boolean {
  const [[row, ...rest], ...below] = runs.slice(i, i + 4);
  if (rest.length > 0 || below.length === 0 || isLeaf(tree, row)) return false;
  const areHeaders = (node: number): boolean =>
    children(tree, node).every((cell) => stats.fonts[cell] & Font.HEADER_CELL);
  if (areHeaders(row)) return !areHeaders(below[0][0]);
  const holds = (node: number): boolean[] =>
    [stats.running.links, stats.running.digits].map((running) => running[tree.end[node]] > running[node]);
  const width = stats.childCount[row];
  const isPlain = width >= FEWEST_COLUMNS && tree.end[row] - row === width + 1 && !holds(row).includes(true);
  return isPlain && below.every(([node]) => stats.childCount[node] === width && !holds(node).includes(false));
}

/** The runs, in document order, that are copies of others, suggestions, a sidebar or a header row. */
export function prunedAmong(page: ScoredPage, runs: readonly Run[]): Set<Run> {
  const { context } = page;
  const pruned = copiesAmong(page, runs);
  const { end } = context.tree;
  let isExtra = false;
  runs.forEach((run, i) => {
    if (i === 0 || end[runs[i - 1][runs[i - 1].length - 1]] !== run[0]) {
      isExtra = startsSuggestions(context, run[0], runs[i - 1]?.[0] ?? NONE);
      isExtra ||= startsSidebar(context, runs, i);
      if (isHeaderRow(context, runs, i)) pruned.add(run);
    }
    if (isExtra) pruned.add(run);
  });
  return pruned;
}
