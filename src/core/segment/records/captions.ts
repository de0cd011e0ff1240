// Among thousands of records a group's caption can pass for one, although its markup says what it is.
import { isLeaf } from '../../analysis/content-tree.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { Font } from '../../analysis/subtree-stats.ts';
import type { Run } from './records.ts';

/** Where more of the records than this are such, they are what the list shows. */
const MOST_CAPTIONS = 0.3;

/** The runs that are nothing but one heading or header cell without a link, among others that are not. */
export function captionsAmong({ tree, stats }: PageAnalysis, runs: readonly Run[]): Set<Run> {
  const isCaption = ([node, ...rest]: Run): boolean =>
    rest.length === 0 &&
    isLeaf(tree, node) &&
    (stats.fonts[node] & (Font.HEADING | Font.HEADER_CELL)) !== 0 &&
    (stats.fonts[node] & Font.LINK) === 0;
  const captions = runs.filter(isCaption);
  return new Set(captions.length <= MOST_CAPTIONS * runs.length ? captions : []);
}
