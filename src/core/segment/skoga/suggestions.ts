// A page with few results or none fills the room with suggestions, in the same markup. Only the words tell them apart.
import { isLeaf, pageNodes } from '../../analysis/content-tree.ts';
import { Keyword } from '../../analysis/keywords.ts';
import { Font } from '../../analysis/subtree-stats.ts';
import { NONE } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import { findsNothing, praises, suggests } from '../../lexicon/phrases.ts';
import type { Context } from './features/context.ts';

const LONGEST_NOTICE = 160;
/** How many texts above a heading may say that there are no results. */
const NOTICE_REACH = 3;

/** The short texts in sight that are no links, among the leaves before a node, back to another and nearest first. */
export function textsBefore({ tree, stats, outside }: Context, node: number, reach: number, floor = 1): string[] {
  const texts: string[] = [];
  for (let at = node - 1, left = reach; at >= floor && left > 0; at--) {
    if (!isLeaf(tree, at)) continue;
    left--;
    const isShort = stats.running.textLength[at + 1] - stats.running.textLength[at] <= LONGEST_NOTICE;
    const isHidden = (outside.keywords[at] | stats.ownKeywords[at]) & (Keyword.hidden | Keyword.undisplayed);
    if (isShort && !isHidden && !(stats.fonts[at] & (Font.LINK | Font.IMAGE)) && !outside.boilerplate[at])
      texts.push(visibleText(tree.page, pageNodes(tree, at)));
  }
  return texts;
}

/** The nearest heading above a node that is no link, below the page's headline. */
function headingOver({ tree, stats }: Context, node: number): number {
  for (let at = node; at > 0; at = tree.parent[at]) {
    for (let before = tree.previous[at], left = NOTICE_REACH; before !== NONE && left > 0; left--) {
      if (before <= stats.headline) return NONE;
      if (isLeaf(tree, before) && (stats.fonts[before] & (Font.HEADING | Font.LINK)) === Font.HEADING) return before;
      before = tree.previous[before];
    }
  }
  return NONE;
}

/**
 * Whether the list that starts with this record follows "no results", is suggested after records like it, or is
 * testimonials after records of any kind. `previous` is the record before it, or `NONE`.
 */
export function startsSuggestions(context: Context, first: number, previous: number): boolean {
  const heading = headingOver(context, first);
  if (heading === NONE) return false;
  const { headline } = context.stats;
  const { lexicon } = context.analysis;
  if (textsBefore(context, heading, NOTICE_REACH, Math.max(1, headline)).some(findsNothing(lexicon))) return true;
  const earliest = context.sameClass.first[context.sameClass.of[first]];
  const follows = (node: number, says: (text: string) => boolean): boolean =>
    node > headline && node < heading && textsBefore(context, heading + 1, 1).some(says);
  return follows(earliest, suggests(lexicon)) || follows(previous, praises(lexicon));
}
