// Section 2, Record Segmentation: each subtree at a child of the data area root that holds one MD-node is a candidate
// record.
//
// Departure: a record may hold an old and a new price, and a child of the root may be a grid's row with several
// records. So candidates are tried at each level where the paths to a group's MD-nodes fork.
import { type PageAnalysis, textLengthOf } from '../../analysis/page-analysis.ts';
import { Font } from '../../analysis/subtree-stats.ts';
import { commonAncestor, contains, NONE, type Page, ROOT } from '../../dom/page.ts';
import { type Areas, groupBy, largest, type MdNodes } from './data-area.ts';

const LEVELS_TRIED = 5;
const AREAS_TRIED = 3;
/** The characters of a mention with its label: "Our price: $1,299.00". */
const BARE_MENTION = 30;

/** The commonest numbers of steps from an MD-node up to the highest node that does not hold the next one. */
function forkHeights(page: Page, group: readonly number[]): number[] {
  const counts = new Map<number, number>();
  for (let i = 1; i < group.length; i++) {
    let height = 0;
    for (let at = page.parent[group[i - 1]]; !contains(page, at, group[i]); at = page.parent[at]) height++;
    counts.set(height, (counts.get(height) ?? 0) + 1);
  }
  const commonest = [...counts].sort(([, a], [, b]) => b - a);
  return commonest.slice(0, LEVELS_TRIED).map(([height]) => height);
}

function ancestorsAt(page: Page, group: readonly number[], height: number): number[] {
  const found: number[] = [];
  for (let at of group) {
    if (found.length > 0 && contains(page, found[found.length - 1], at)) continue;
    for (let step = 0; step < height && at !== ROOT; step++) at = page.parent[at];
    if (at === ROOT) return [];
    found.push(at);
  }
  return found;
}

/** `<h3>Kettle</h3><p>Was £40</p><p>Now £30</p>`: a bare mention right after another is part of the same record. */
function isFirstMention(analysis: PageAnalysis, candidates: readonly number[], i: number): boolean {
  const node = candidates[i];
  return i === 0 || analysis.tree.previous[node] !== candidates[i - 1] || textLengthOf(analysis, node) > BARE_MENTION;
}

/** Each set of candidate records that a group can stand for, as content nodes in document order. */
export function* candidateRecords(
  analysis: PageAnalysis,
  areas: Areas,
  md: MdNodes,
  group: readonly number[],
): Generator<number[]> {
  const { page } = analysis.tree;
  // With the MD-nodes in its position at other depths, as the dates of replies to replies are.
  const { signature } = analysis.naming;
  const atAnyDepth = md.feet.filter((at) => signature[at] === signature[group[0]]);
  for (const height of forkHeights(page, atAnyDepth)) {
    const subtrees = ancestorsAt(page, group, height);
    if (subtrees.length < 2) continue;
    const byArea = groupBy(subtrees, (at) => areas.keyOf(at));
    for (const seeds of byArea.size === 1 ? [subtrees] : [...largest(byArea, AREAS_TRIED), subtrees]) {
      const candidates = withCompanions(analysis, areas, md, seeds);
      if (candidates.length > 1) yield candidates;
      const isFirst = (_: number, i: number): boolean => isFirstMention(analysis, candidates, i);
      if (standApart(analysis, candidates, isFirst)) yield candidates.filter(isFirst);
    }
    // Intertwined records with one row of prices fork only at its cells.
    const row = page.parent[subtrees[0]];
    if (page.name[row] === 'tr' && contains(page, row, subtrees[subtrees.length - 1])) yield [analysis.owner[row]];
  }
}

// Section 2 leaves similarity open. A subtree is compared with a few exemplars, never with all.

const EXEMPLARS = 5;

/** A few of the items, evenly spread. */
export function exemplarsOf<Item>(items: readonly Item[]): Item[] {
  const count = Math.min(items.length, EXEMPLARS);
  return Array.from({ length: count }, (_, i) => items[Math.floor(((i + 0.5) * items.length) / count)]);
}

/** The most that `similarity` gives any of the nodes, or 0. */
export function most(nodes: readonly number[], similarity: (node: number) => number): number {
  let best = 0;
  for (const node of nodes) best = Math.max(best, similarity(node));
  return best;
}

// Not in the paper, where every record has an MD-node of the largest group. On real pages a reduced price has markup
// of its own, and a sold item has no price. So the subtrees that are like the candidate records join them.

/** How like a candidate a subtree must be: the less else speaks for it, the more. */
const ROUGHLY = 0.35;
const FAIRLY = 0.6;
const CLOSELY = 0.8;
/** A subtree this many times heavier or lighter than any candidate is something else. */
const OTHER_SCALE = 4;
/** Where this share of the candidates stand apart, what lies between them is the rest of their records. */
const MOSTLY_APART = 0.75;
/** So few candidates can stand apart by chance, with a sold item between them. */
const FEW = 3;

/** Whether siblings that hold no candidate stand between most of the nodes that count. */
function standApart(
  { tree }: PageAnalysis,
  nodes: readonly number[],
  counts: (node: number, i: number) => boolean,
): boolean {
  let [siblings, apart, last] = [0, 0, NONE];
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    if (!counts(node, i)) continue;
    if (last !== NONE && tree.parent[node] === tree.parent[last]) {
      siblings++;
      if (tree.previous[node] !== last) apart++;
    }
    last = node;
  }
  return siblings > 0 && apart >= MOSTLY_APART * siblings;
}

type Membership = 'stranger' | 'companion' | 'twin';

/**
 * Judges a page node against the candidates. A twin is so like them that it cannot be a part of one of their records.
 */
function membershipOf(
  analysis: PageAnalysis,
  areas: Areas,
  md: MdNodes,
  seeds: readonly number[],
): (at: number) => Membership {
  const { tree, naming, owner, stats } = analysis;
  const { page } = tree;
  const [first, typical, last] = [seeds[0], seeds[seeds.length >> 1], seeds[seeds.length - 1]];
  const exemplars = exemplarsOf(seeds).map((at) => owner[at]);
  const likeness = (node: number, by: 'of' | 'names' | 'withFonts' = 'of'): number =>
    most(exemplars, (exemplar) => analysis.similarity[by](exemplar, node));
  // The link or picture that every exemplar has.
  const holdings = exemplars.reduce((all, node) => all & stats.fonts[node], Font.LINK | Font.IMAGE);
  const hasHoldings = (node: number): boolean => (stats.fonts[node] & holdings) === holdings;
  const lengths = exemplars.map((node) => textLengthOf(analysis, node));
  const [lightest, heaviest] = [Math.min(...lengths), Math.max(...lengths)];
  const mentions = most(exemplars, (node) => md.within(node));
  // As the `<div class="page-2">` is that endless scrolling adds after the cards.
  const isList = (node: number): boolean =>
    md.within(node) > 2 * mentions && textLengthOf(analysis, node) > OTHER_SCALE * heaviest;
  const root = commonAncestor(page, first, last);
  const keys = new Set(seeds.map((at) => areas.keyOf(at)));
  const className = naming.className[typical].stemHash;
  const isOnPath = (at: number): boolean => naming.tagPath[at] === naming.tagPath[typical] && keys.has(areas.keyOf(at));
  const hasClass = (at: number): boolean => className !== 0 && naming.className[at].stemHash === className;
  const isOfClass = (at: number): boolean => hasClass(at) || naming.signature[at] === naming.signature[typical];

  const joinsWithClue = (at: number, node: number): boolean => {
    const needed = contains(page, root, at) ? ROUGHLY : FAIRLY;
    if (isOnPath(at)) return likeness(node) >= needed;
    const isNear =
      contains(page, Math.max(ROOT, page.parent[root]), at) && areas.placeOf(node) === areas.placeOf(owner[typical]);
    return isNear && likeness(node, 'names') >= needed;
  };
  const joinsWithout = (at: number, node: number): boolean => {
    if (!isOnPath(at) || !contains(page, root, at) || textLengthOf(analysis, node) * OTHER_SCALE < lightest)
      return false;
    if (hasClass(at)) return likeness(node) >= (hasHoldings(node) ? ROUGHLY : FAIRLY);
    // A header row can have the cells of a record, and links that sort them.
    if (at < first && page.name[at] === 'tr' && !(stats.fonts[node] & Font.IMAGE)) return false;
    return hasHoldings(node) && likeness(node) >= (first < at && at < last ? FAIRLY : CLOSELY);
  };
  return (at) => {
    if (tree.content[at] === 0 || !(isOnPath(at) || isOfClass(at))) return 'stranger';
    const node = owner[at];
    if (md.within(node) > 0) return !isList(node) && joinsWithClue(at, node) ? 'companion' : 'stranger';
    if (!joinsWithout(at, node)) return 'stranger';
    // Without a link or a picture, the rows `Name | Kettle` and `Price | £30` would pass.
    const isTwin = hasClass(at)
      ? likeness(node) >= FAIRLY
      : seeds.length <= FEW && holdings !== 0 && likeness(node, 'withFonts') >= CLOSELY;
    return isTwin && stats.childCount[node] > 1 ? 'twin' : 'companion';
  };
}

/** Takes candidates as page nodes of one depth, and returns them with their companions as content nodes. */
function withCompanions(analysis: PageAnalysis, areas: Areas, md: MdNodes, seeds: readonly number[]): number[] {
  const { page } = analysis.tree;
  const membershipAt = membershipOf(analysis, areas, md, seeds);
  const found: number[] = [];
  const twins = new Set<number>();
  for (let at = ROOT + 1, next = 0; at < page.size; at++) {
    const node = analysis.owner[at];
    if (at === seeds[next]) next++;
    else {
      const holdsSeed = next < seeds.length && seeds[next] < page.end[at];
      const membership = holdsSeed ? 'stranger' : membershipAt(at);
      if (membership === 'stranger') continue;
      if (membership === 'twin') twins.add(node);
    }
    if (node !== found.at(-1)) found.push(node);
    at = page.end[at] - 1;
  }
  const holdsClue = (node: number): boolean => md.within(node) > 0;
  return standApart(analysis, found, holdsClue) ? found.filter((node) => holdsClue(node) || twins.has(node)) : found;
}
