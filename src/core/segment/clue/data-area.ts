// Section 2, Data Area Identification: the least common ancestor of the MD-nodes is the data area root.
//
// Departure: two lists can use the same card at the same depth, as a grid and the carousel under it do, and their
// common ancestor would be most of the page. So what holds a node, and where that stands, tell areas apart.
import { isLeaf, pageNodes } from '../../analysis/content-tree.ts';
import { Keyword } from '../../analysis/keywords.ts';
import { type PageAnalysis, textLengthOf } from '../../analysis/page-analysis.ts';
import { attribute, commonAncestor, contains } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import { mix } from '../../hashing.ts';
import type { Run } from '../records/records.ts';
import type { Region } from '../region.ts';
import type { Matcher } from './clues.ts';

// Section 2, Data Area Identification: the text nodes that match a mandatory element are the MD-nodes.
//
// Departures: an MD-node is a leaf of the content tree, so text and its inline emphasis are read together; and a
// mention may be split over neighbouring leaves, of which the first is then the MD-node.

/** `<span>$</span><span>11</span><span>99</span>`: the pieces of one mention are few and close, and one is short. */
const MOST_PIECES = 3;
const LONGEST_PIECE = 60;
const SHORT_PIECE = 12;

/** Where one clue occurs. */
export class MdNodes {
  /** Content nodes, in document order. */
  readonly nodes: number[] = [];
  /** The page node at the foot of each. */
  readonly feet: readonly number[];
  private readonly before: Int32Array;
  private readonly end: Int32Array;

  constructor({ tree }: PageAnalysis, marked: Uint8Array) {
    this.end = tree.end;
    this.before = new Int32Array(tree.size + 1);
    for (let node = 0; node < tree.size; node++) {
      if (marked[node]) this.nodes.push(node);
      this.before[node + 1] = this.nodes.length;
    }
    this.feet = this.nodes.map((node) => tree.bottom[node]);
  }

  /** How many lie in the subtree. */
  within(node: number): number {
    return this.between(node, this.end[node]);
  }

  between(from: number, to: number): number {
    return this.before[to] - this.before[from];
  }
}

interface ClueTexts {
  readonly leaves: readonly number[];
  readonly texts: readonly string[];
}

function textsOf({ tree }: PageAnalysis): ClueTexts {
  const { page, bottom, top, last } = tree;
  const [leaves, texts]: [number[], string[]] = [[], []];
  for (let node = 1; node < tree.size; node++) {
    if (!isLeaf(tree, node) || page.name[bottom[node]] === 'img') continue;
    const run = [top[node]];
    for (let at = page.end[run[0]]; at <= last[node]; at = page.end[at]) run.push(at);
    leaves.push(node);
    texts.push(visibleText(page, run));
  }
  return { leaves, texts };
}

function markSplit(
  { tree }: PageAnalysis,
  { leaves, texts }: ClueTexts,
  { matches }: Matcher,
  marked: Uint8Array,
): void {
  const isPiece = (i: number): boolean => i < leaves.length && !marked[leaves[i]] && texts[i].length <= LONGEST_PIECE;
  const areClose = (a: number, b: number): boolean =>
    contains(tree, tree.parent[a], b) || contains(tree, tree.parent[b], a);
  // Pairs go first, or the word before a pair would be taken for its first piece.
  for (let pieces = 2; pieces <= MOST_PIECES; pieces++) {
    for (let first = 0; first < leaves.length; first++) {
      if (!isPiece(first)) continue;
      let next = first + 1;
      while (next < first + pieces && isPiece(next) && areClose(leaves[next - 1], leaves[next])) next++;
      if (next < first + pieces) continue;
      const parts = texts.slice(first, next);
      if (parts.filter((part) => part.length > SHORT_PIECE).length > 1 || !matches(parts.join(' '))) continue;
      marked[leaves[first]] = 1;
      first = next - 1;
    }
  }
}

function markLinks({ tree, owner }: PageAnalysis, scheme: string, marked: Uint8Array): void {
  const { page, content } = tree;
  for (let at = 0; at < page.size; at++) {
    if (page.name[at] !== 'a' || attribute(page, at, 'href')?.slice(0, scheme.length).toLowerCase() !== scheme)
      continue;
    let node = owner[at];
    // A link that shows only an icon font has no content, and marks what holds it.
    while (content[at] !== 0 && !isLeaf(tree, node)) node++;
    marked[node] = 1;
  }
}

/** By clue. */
export function findMdNodes(analysis: PageAnalysis, matchers: readonly Matcher[]): MdNodes[] {
  const found = textsOf(analysis);
  return matchers.map((matcher) => {
    const marked = new Uint8Array(analysis.tree.size);
    for (let i = 0; i < found.leaves.length; i++) if (matcher.matches(found.texts[i])) marked[found.leaves[i]] = 1;
    markSplit(analysis, found, matcher, marked);
    if (matcher.scheme) markLinks(analysis, matcher.scheme, marked);
    return new MdNodes(analysis, marked);
  });
}

// Section 2, Data Area Identification: MD-nodes are grouped by depth and relative position, which sets false positives
// apart, and the largest group is kept.
//
// Departures: depth and position are the node's path of tags with its nearest class, since a badge before a price
// shifts its index among its siblings but not its class. And the largest group may be a price filter, so the next
// largest are kept too, for section 3's choice among segmentations.

const GROUPS_KEPT = 10;

export function groupBy<Key>(nodes: readonly number[], keyOf: (node: number) => Key): Map<Key, number[]> {
  const groups = new Map<Key, number[]>();
  for (const node of nodes) {
    const key = keyOf(node);
    if (!groups.get(key)?.push(node)) groups.set(key, [node]);
  }
  return groups;
}

/** The largest groups of two or more, largest first. */
export function largest(groups: Map<unknown, number[]>, most: number): number[][] {
  return [...groups.values()]
    .filter((group) => group.length > 1)
    .sort((a, b) => b.length - a.length)
    .slice(0, most);
}

/** Each group is page nodes of one depth, in document order. */
export function largestGroups({ naming }: PageAnalysis, md: MdNodes): number[][] {
  return largest(
    groupBy(md.feet, (at) => naming.kind[at]),
    GROUPS_KEPT,
  );
}

/** Where a list is seldom the one that the page exists to show. */
export const Place = {
  /** By its tag. */
  BOILERPLATE: Keyword.nav | Keyword.aside | Keyword.footer | Keyword.header,
  /** By a word of its class, which says less: `side-by-side`, `gallery-with-footer`. */
  NAMED_BOILERPLATE: Keyword.menu | Keyword.side | Keyword.foot | Keyword.head,
  ASIDE: Keyword.filter | Keyword.extra | Keyword.slider | Keyword.popup,
  UNSEEN: Keyword.undisplayed | Keyword.hidden,
} as const;
const ANY_PLACE = Place.BOILERPLATE | Place.NAMED_BOILERPLATE | Place.ASIDE | Place.UNSEEN;
/** An element with this share of the page's text is its frame, and a class such as `has-sidebar` says nothing. */
const FRAME = 0.6;

export class Areas {
  private readonly analysis: PageAnalysis;
  /** By content node: the keywords of `Place` at and above it. */
  private readonly places: Int32Array;

  constructor(analysis: PageAnalysis) {
    const { tree, stats } = analysis;
    this.analysis = analysis;
    this.places = new Int32Array(tree.size);
    for (let node = 1; node < tree.size; node++) {
      const own =
        textLengthOf(analysis, node) > FRAME * textLengthOf(analysis, 0) ? 0 : stats.ownKeywords[node] & ANY_PLACE;
      this.places[node] = this.places[tree.parent[node]] | own;
    }
  }

  /** The keywords of `Place` above a content node. */
  placeOf(node: number): number {
    return this.places[this.analysis.tree.parent[node]];
  }

  /** Equal for the page nodes that may belong to one data area. */
  keyOf(at: number): number {
    const { tree, naming, owner } = this.analysis;
    return mix(naming.kind[tree.page.parent[at]], this.placeOf(owner[at]));
  }
}

/** The nodes of all the records, once each and in document order. */
export const inOrder = (records: readonly Run[]): Int32Array =>
  new Int32Array(records.flat()).sort().filter((node, i, all) => node !== all[i - 1]);

/** The data area root of these records, and what else stands in it. */
export function dataAreaOf({ tree }: PageAnalysis, records: readonly Run[]): Pick<Region, 'root' | 'notes'> {
  const parts = inOrder(records);
  const root = commonAncestor(tree, tree.parent[parts[0]], parts[parts.length - 1]);
  const notes: number[] = [];
  for (let node = root + 1, next = 0; node < tree.end[root]; ) {
    while (parts[next] < node) next++;
    if (parts[next] > node && parts[next] < tree.end[node]) node++;
    else {
      if (parts[next] !== node) notes.push(node);
      node = tree.end[node];
    }
  }
  return { root: tree.bottom[root], notes: notes.flatMap((note) => pageNodes(tree, note)) };
}
