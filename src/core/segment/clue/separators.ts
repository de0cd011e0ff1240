// Section 2, Record Segmentation: a record separator is a child of the data area root with no text and no URL.
//
// The outline has dropped the empty ones, such as `hr` and `br`, and noted them on the next sibling. Departures: a
// picture is a separator only if it recurs, since a record's own photograph need not be a link; and separators differ
// in strength, since `<br>` divides the lines of a record that `<br><br>` divides from the next.
import { isLeaf, Separator } from '../../analysis/content-tree.ts';
import type { Survey } from '../../analysis/page-analysis.ts';
import { Font } from '../../analysis/subtree-stats.ts';
import { NONE } from '../../dom/page.ts';

const [NO_SEPARATOR, LINE, GAP, RULE] = [0, 1, 2, 3];

/** `<img src="dotted-line.gif">` */
export function isSeparator({ outline, tally }: Survey, node: number): boolean {
  const { sharedMass } = tally.running;
  return isLeaf(outline, node) && tally.fonts[node] === Font.IMAGE && sharedMass[node + 1] > sharedMass[node];
}

/** How firmly the separators before a node divide it from its sibling. */
export function separation(survey: Survey, node: number): number {
  const [separator, before] = [survey.outline.separator[node], survey.outline.previous[node]];
  if (separator & Separator.RULE || (before !== NONE && isSeparator(survey, before))) return RULE;
  if (separator & (Separator.BLANK_LINE | Separator.EMPTY_BLOCK | Separator.ANCHOR)) return GAP;
  return separator & Separator.BREAK ? LINE : NO_SEPARATOR;
}
