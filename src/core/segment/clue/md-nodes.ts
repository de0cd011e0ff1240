// Section 2, Data Area Identification: the text nodes that match a mandatory element are the MD-nodes.
//
// Departures: an MD-node is a leaf of the content tree, so text and its inline emphasis are read together; and a
// mention may be split over neighbouring leaves, of which the first is then the MD-node.
import { isLeaf } from '../../analysis/content-tree.ts';
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { attribute, contains } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import type { Matcher } from './clues.ts';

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

interface Texts {
  readonly leaves: Int32Array;
  readonly texts: string[];
}

function textsOf({ tree }: PageAnalysis): Texts {
  const { page, bottom, top, last } = tree;
  const leaves = new Int32Array(tree.size);
  let count = 0;
  for (let node = 1; node < tree.size; node++) {
    if (isLeaf(tree, node) && page.name[bottom[node]] !== 'img') leaves[count++] = node;
  }
  const texts = new Array<string>(count);
  for (let i = 0; i < count; i++) {
    const run = [top[leaves[i]]];
    for (let at = page.end[run[0]]; at <= last[leaves[i]]; at = page.end[at]) run.push(at);
    texts[i] = visibleText(page, run);
  }
  return { leaves: leaves.subarray(0, count), texts };
}

function markSplit({ tree }: PageAnalysis, { leaves, texts }: Texts, { matches }: Matcher, marked: Uint8Array): void {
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

/** The group with the MD-nodes in its position at other depths, as the dates of replies to replies are. */
export function* atSimilarDepths({ naming }: PageAnalysis, md: MdNodes, group: readonly number[]): Generator<number> {
  for (const at of md.feet) if (naming.signature[at] === naming.signature[group[0]]) yield at;
}
