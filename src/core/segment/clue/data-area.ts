// Section 2, Data Area Identification: the least common ancestor of the MD-nodes is the data area root.
//
// Departure: two lists can use the same card at the same depth, as a grid and the carousel under it do, and their
// common ancestor would be most of the page. So what holds a node, and where that stands, tell areas apart.
import { pageNodes } from '../../analysis/content-tree.ts';
import { Keyword } from '../../analysis/keywords.ts';
import { type PageAnalysis, textLengthOf } from '../../analysis/page-analysis.ts';
import { commonAncestor } from '../../dom/page.ts';
import { mix } from '../../hashing.ts';
import type { Run } from '../records/records.ts';
import type { Region } from '../region.ts';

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
export function inOrder(records: readonly Run[]): Int32Array {
  const nodes = new Int32Array(records.reduce((sum, record) => sum + record.length, 0));
  let size = 0;
  for (const record of records) for (const node of record) nodes[size++] = node;
  size = 0;
  for (const node of nodes.sort()) if (size === 0 || node !== nodes[size - 1]) nodes[size++] = node;
  return nodes.subarray(0, size);
}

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
