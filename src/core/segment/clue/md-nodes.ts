// Section 2, Data Area Identification: the text nodes that match a mandatory element are the MD-nodes.
//
// Departures: an MD-node is a leaf of the outline, so text and its inline emphasis are read together; and a mention may
// be split over neighbouring leaves, of which the first is then the MD-node.
import { isLeaf } from '../../analysis/content-tree.ts';
import type { Survey } from '../../analysis/page-analysis.ts';
import { attribute, contains } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import type { Matcher } from './clues.ts';

/** `<span>$</span><span>11</span><span>99</span>`: the pieces of one mention are few and close, and one is short. */
const MOST_PIECES = 3;
const LONGEST_PIECE = 60;
const SHORT_PIECE = 12;

/** Where one clue occurs. */
export class MdNodes {
  /** Outline nodes, in document order. */
  readonly nodes: number[] = [];
  /** The page node at the foot of each. */
  readonly feet: readonly number[];
  private readonly before: Int32Array;
  private readonly end: Int32Array;

  constructor({ outline }: Survey, marked: Uint8Array) {
    this.end = outline.end;
    this.before = new Int32Array(outline.size + 1);
    for (let node = 0; node < outline.size; node++) {
      if (marked[node]) this.nodes.push(node);
      this.before[node + 1] = this.nodes.length;
    }
    this.feet = this.nodes.map((node) => outline.bottom[node]);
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

function textsOf({ outline }: Survey): Texts {
  const { page, bottom, top, last } = outline;
  const leaves = new Int32Array(outline.size);
  let count = 0;
  for (let node = 1; node < outline.size; node++) {
    if (isLeaf(outline, node) && page.name[bottom[node]] !== 'img') leaves[count++] = node;
  }
  const texts = new Array<string>(count);
  for (let i = 0; i < count; i++) {
    const run = [top[leaves[i]]];
    for (let at = page.end[run[0]]; at <= last[leaves[i]]; at = page.end[at]) run.push(at);
    texts[i] = visibleText(page, run);
  }
  return { leaves: leaves.subarray(0, count), texts };
}

function markSplit({ outline }: Survey, { leaves, texts }: Texts, { matches }: Matcher, marked: Uint8Array): void {
  const isPiece = (i: number): boolean => i < leaves.length && !marked[leaves[i]] && texts[i].length <= LONGEST_PIECE;
  const areClose = (a: number, b: number): boolean =>
    contains(outline, outline.parent[a], b) || contains(outline, outline.parent[b], a);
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

function markLinks({ outline, owner }: Survey, scheme: string, marked: Uint8Array): void {
  const { page, content } = outline;
  for (let at = 0; at < page.size; at++) {
    if (page.name[at] !== 'a' || attribute(page, at, 'href')?.slice(0, scheme.length).toLowerCase() !== scheme)
      continue;
    let node = owner[at];
    // A link that shows only an icon font has no content, and marks what holds it.
    while (content[at] !== 0 && !isLeaf(outline, node)) node++;
    marked[node] = 1;
  }
}

/** By clue. */
export function findMdNodes(survey: Survey, matchers: readonly Matcher[]): MdNodes[] {
  const found = textsOf(survey);
  return matchers.map((matcher) => {
    const marked = new Uint8Array(survey.outline.size);
    for (let i = 0; i < found.leaves.length; i++) if (matcher.matches(found.texts[i])) marked[found.leaves[i]] = 1;
    markSplit(survey, found, matcher, marked);
    if (matcher.scheme) markLinks(survey, matcher.scheme, marked);
    return new MdNodes(survey, marked);
  });
}
