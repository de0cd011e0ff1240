// Reasons to doubt that a run is a record, however much it looks like one. They decide nothing: a list is ranked both
// with and without its doubted records, and the share that has each doubt is a feature.

import { isLeaf, pageNodes } from '../../../analysis/content-tree.ts';
import { Keyword } from '../../../analysis/keywords.ts';
import { Font } from '../../../analysis/subtree-stats.ts';
import { groupBy } from '../../../collections.ts';
import { children, NONE } from '../../../dom/page.ts';
import { visibleText } from '../../../dom/text.ts';
import { mix } from '../../../hashing.ts';
import { findsNothing, praises, suggests } from '../../../lexicon/phrases.ts';
import type { Run } from '../../records/records.ts';
import type { Context } from '../features/context.ts';
import type { ScoredPage } from '../node-scores.ts';

export const DOUBTS = ['copy', 'suggestion', 'sidebar', 'header'] as const;
export type Doubts = ReadonlyMap<Run, (typeof DOUBTS)[number]>;

const HIDDEN = Keyword.undisplayed | Keyword.hidden;
/** A list is a copy when this share of its records stand in another. */
const MOSTLY = 0.8;
/**
 * Style sheets hide things too, so a list in plain sight may be a copy. It then needs this many records, word for word.
 */
const FEWEST_IN_SIGHT = 3;
const LONGEST_NOTICE = 160;
/** How many texts above a heading may say that there are no results. */
const NOTICE_REACH = 3;
const FEWEST_COLUMNS = 3;
const FEWEST_FACETS = 4;
const LONGEST_FACET = 60;
/** Where more of the records than this are bare headings, they are what the list shows. */
const MOST_CAPTIONS = 0.3;

/**
 * A page may hold its list twice, for two screen widths or as a grid and as rows. These are the runs that repeat others.
 * Of two lists the one in sight is the original, or else the likelier.
 */
function copiesAmong({ context, scores }: ScoredPage, runs: readonly Run[]): Set<Run> {
  const { tree, outside, stats } = context;
  const lists = groupBy(runs, ([first]) => tree.parent[first]);
  const copies = new Set<Run>();
  if (lists.size < 2) return copies;
  const isHidden = ([[first]]: readonly Run[]): number => Number((outside.keywords[first] & HIDDEN) !== 0);
  const digestOf = (run: Run): number => run.reduce((digest, node) => mix(digest, stats.digest[node]), 0);
  const digests = new Set<number>();
  const links = new Map<number, number>();
  const oddsOf = ([[first]]: readonly Run[]): number => scores?.record[first] ?? 0;
  for (const list of [...lists.values()].sort((a, b) => isHidden(a) - isHidden(b) || oddsOf(b) - oddsOf(a))) {
    const hidden = isHidden(list) === 1;
    const linkOf = ([first]: Run): number => stats.firstLink[first];
    const repeats = (run: Run): boolean =>
      digests.has(digestOf(run)) || (hidden && list.length > 1 && linkOf(run) !== 0 && links.get(linkOf(run)) === 1);
    const repeated = list.filter(repeats).length;
    if (repeated >= MOSTLY * list.length && (hidden || repeated >= FEWEST_IN_SIGHT)) {
      for (const run of list) copies.add(run);
      continue;
    }
    for (const run of list) {
      digests.add(digestOf(run));
      links.set(linkOf(run), (links.get(linkOf(run)) ?? 0) + 1);
    }
  }
  return copies;
}

/** The short texts in sight that are no links, among the leaves before a node, back to another and nearest first. */
export function textsBefore({ tree, stats, outside }: Context, node: number, reach: number, floor = 1): string[] {
  const texts: string[] = [];
  for (let at = node - 1, left = reach; at >= floor && left > 0; at--) {
    if (!isLeaf(tree, at)) continue;
    left--;
    const isShort = stats.running.textLength[at + 1] - stats.running.textLength[at] <= LONGEST_NOTICE;
    const isHidden = (outside.keywords[at] | stats.ownKeywords[at]) & HIDDEN;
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
 * A page with few results or none fills the room with suggestions, and only the words tell them apart. This says
 * whether the list that starts with this record follows "no results", is suggested after records like it, or is
 * testimonials after records of any kind. `previous` is the record before it, or `NONE`.
 */
function startsSuggestions(context: Context, first: number, previous: number): boolean {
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

/** A group's caption is nothing but one heading or header cell without a link. */
const isCaption = ({ tree, stats }: Context, run: Run): boolean =>
  run.length === 1 &&
  isLeaf(tree, run[0]) &&
  (stats.fonts[run[0]] & (Font.HEADING | Font.HEADER_CELL)) !== 0 &&
  (stats.fonts[run[0]] & Font.LINK) === 0;

export const isInAside = ({ tree, outside }: Context, node: number): boolean =>
  tree.page.name[tree.top[node]] === 'aside' || (outside.keywords[node] & Keyword.aside) !== 0;

/** A link and a count on a page with prices, such as "Teapots (12)". */
function isFacet(context: Context, run: Run): boolean {
  const { tree, stats } = context;
  const { links, images, prices } = stats.running;
  const [node] = run;
  const isBare = context.within(links, node) === 1 && context.within(images, node) + context.within(prices, node) === 0;
  const isShort = run.length === 1 && context.textLength(node) <= LONGEST_FACET;
  return (
    prices[tree.size] > 0 && isBare && isShort && /\(\d{1,5}\)$/.test(visibleText(tree.page, pageNodes(tree, node)))
  );
}

/** The lists are in document order, and do not overlap. */
export function doubtsAmong(page: ScoredPage, lists: readonly (readonly Run[])[]): Doubts {
  const { context } = page;
  const doubts = new Map<Run, (typeof DOUBTS)[number]>();
  for (const run of copiesAmong(page, lists.flat())) doubts.set(run, 'copy');
  let previous: Run | undefined;
  for (const runs of lists) {
    const liesOutsideAsides = runs.some(([first]) => !isInAside(context, first));
    let [isSuggested, areFacets] = [false, false];
    runs.forEach((run, i) => {
      if (!previous || context.tree.end[previous[previous.length - 1]] !== run[0]) {
        isSuggested = startsSuggestions(context, run[0], previous?.[0] ?? NONE);
        const first = runs.slice(i, i + FEWEST_FACETS);
        areFacets = first.length === FEWEST_FACETS && first.every((one) => isFacet(context, one));
        if (isHeaderRow(context, runs, i)) doubts.set(run, 'header');
      }
      if (isSuggested) doubts.set(run, 'suggestion');
      else if (areFacets || (liesOutsideAsides && isInAside(context, run[0]))) doubts.set(run, 'sidebar');
      previous = run;
    });
    const captions = runs.filter((run) => isCaption(context, run));
    if (captions.length <= MOST_CAPTIONS * runs.length) for (const run of captions) doubts.set(run, 'header');
  }
  return doubts;
}
