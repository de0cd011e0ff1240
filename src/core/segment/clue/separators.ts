// Section 2, Record Segmentation: a record separator is a child of the data area root with no text and no URL.
//
// The content tree has dropped the empty ones, such as `hr` and `br`, and noted them on the next sibling. Departures: a
// picture is a separator only if it recurs, since a record's own photograph need not be a link; and separators differ
// in strength, since `<br>` divides the lines of a record that `<br><br>` divides from the next.
import { isLeaf, Separator } from '../../analysis/content-tree.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { Font } from '../../analysis/subtree-stats.ts';
import { NONE } from '../../dom/page.ts';

const [NO_SEPARATOR, LINE, GAP, RULE] = [0, 1, 2, 3];

/** `<img src="dotted-line.gif">` */
export function isSeparator({ tree, stats }: PageAnalysis, node: number): boolean {
  const { sharedLength } = stats.running;
  return isLeaf(tree, node) && stats.fonts[node] === Font.IMAGE && sharedLength[node + 1] > sharedLength[node];
}

/** How firmly the separators before a node divide it from its sibling. */
export function separation(analysis: PageAnalysis, node: number): number {
  const [separator, before] = [analysis.tree.separator[node], analysis.tree.previous[node]];
  if (separator & Separator.RULE || (before !== NONE && isSeparator(analysis, before))) return RULE;
  if (separator & (Separator.BLANK_LINE | Separator.EMPTY_BLOCK | Separator.ANCHOR)) return GAP;
  return separator & Separator.BREAK ? LINE : NO_SEPARATOR;
}
