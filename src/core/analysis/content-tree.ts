// The part of a page that holds content, which is what segmentation works on. It departs from the DOM in three ways:
// empty elements and spacers are dropped and remembered as the separator before their next sibling; a chain of single
// children is one node, so a wrapper cannot tie with its child; and text with its inline emphasis is one node.
import { NONE, type Page, ROOT, TEXT, type Tree } from '../dom/page.ts';
import { BLOCK_TAGS, SILENT_TAGS } from '../dom/tags.ts';

const THINNEST_PICTURE = 5;
const SPACER_FILE = /(?:^|[/_-])(?:spacer?|clear|blank|pixel|shim|trans(?:parent)?)(?:[_-]?\d+x\d+)?\.gif$/i;

/**
 * Whether an `img` only takes up room or draws a line, as in `<td rowspan=3><img src=clear.gif width=9 height=3>`.
 * One with a `data-` attribute or a `srcset` may be standing in for a picture that loads later.
 */
export function isSpacer(page: Page, image: number): boolean {
  let spacer = false;
  for (const { name, value } of page.attributes[image]) {
    if (name === 'width' || name === 'height')
      spacer ||= value !== '' && Number(value) > 0 && Number(value) < THINNEST_PICTURE;
    else if (name === 'src') spacer ||= SPACER_FILE.test(value.slice(-32));
    else if (name === 'srcset' || name.startsWith('data-')) return false;
  }
  return spacer;
}

/** What stood between a node and the sibling before it, as bits. */
export const Separator = { BREAK: 1, BLANK_LINE: 2, RULE: 4, EMPTY_BLOCK: 8, ANCHOR: 16 } as const;
export const STRONG_SEPARATORS = Separator.BLANK_LINE | Separator.RULE | Separator.EMPTY_BLOCK;

export interface SiblingTree extends Tree {
  readonly size: number;
  /** The sibling before, or `NONE`. */
  readonly previous: Int32Array;
}

/** Node 0 is the `html` element alone, so that every other node can be a region. */
export interface ContentTree extends SiblingTree {
  readonly page: Page;
  /** The page node at the top of the chain, or the first of a run of text. */
  readonly top: Int32Array;
  /** The last page node of a run of text; otherwise `top`. */
  readonly last: Int32Array;
  /** The page node at the foot of the chain: the one whose children are this node's, or a text or a picture. */
  readonly bottom: Int32Array;
  readonly separator: Uint8Array;
  /** By page node: 0 where nothing at or under it is seen. */
  readonly content: Uint8Array;
}

// What a page node holds. A parent holds the most that any child does.
const EMPTY = 0;
const PHRASE = 1;
const STRUCTURE = 2;

const PHRASE_TAGS = new Set(['b', 'strong', 'em', 'i', 'u', 'mark', 'sup', 'sub', 'code']);
const NOT_BLANK = /\S/;

function findContent(page: Page): Uint8Array {
  const content = new Uint8Array(page.size);
  const interrupted = new Uint8Array(page.size);
  for (let node = 0; node < page.size; ) {
    const name = page.name[node];
    if (name === TEXT) {
      if (NOT_BLANK.test(page.data[node])) content[node] = PHRASE;
    } else if (name === 'img') content[node] = isSpacer(page, node) ? EMPTY : STRUCTURE;
    else if (name === 'br') interrupted[page.parent[node]] = 1;
    else if (SILENT_TAGS.has(name)) {
      node = page.end[node];
      continue;
    }
    node++;
  }
  for (let node = page.size - 1; node > ROOT; node--) {
    if (content[node] === EMPTY) continue;
    const name = page.name[node];
    if (name !== TEXT && (interrupted[node] === 1 || !PHRASE_TAGS.has(name))) content[node] = STRUCTURE;
    const parent = page.parent[node];
    if (content[node] > content[parent]) content[parent] = content[node];
  }
  return content;
}

/** Adds an empty page node to the separator so far. */
function separate(page: Page, node: number, separator: number): number {
  const name = page.name[node];
  if (name === TEXT) return separator;
  if (name === 'br') return separator | (separator & Separator.BREAK ? Separator.BLANK_LINE : Separator.BREAK);
  if (name === 'a') return separator | Separator.ANCHOR;
  for (let inner = node; inner < page.end[node]; inner++) {
    if (page.name[inner] === 'hr') return separator | Separator.RULE;
  }
  return BLOCK_TAGS.has(name) || name === 'td' ? separator | Separator.EMPTY_BLOCK : separator;
}

/** The last page node of the run that starts here. Emphasis alone, with no bare text beside it, is no run. */
function endOfRun(page: Page, content: Uint8Array, start: number): number {
  const stop = page.end[page.parent[start]];
  let last = start;
  let bare = page.name[start] === TEXT;
  for (let node = page.end[start]; node < stop; node = page.end[node]) {
    const isText = page.name[node] === TEXT;
    if (content[node] === EMPTY && (isText || page.name[node] === 'wbr' || page.name[node][0] === '#')) continue;
    if (content[node] !== PHRASE || !(bare || isText)) break;
    bare = true;
    last = node;
  }
  return last;
}

/** The content nodes that are still to be made. The next one is on top, at `size - 1`. */
class Waiting {
  size = 0;
  readonly first: Int32Array;
  readonly last: Int32Array;
  readonly parent: Int32Array;
  readonly separator: Uint8Array;
  private readonly page: Page;
  private readonly content: Uint8Array;

  constructor(page: Page, content: Uint8Array, capacity: number) {
    this.page = page;
    this.content = content;
    [this.first, this.last, this.parent] = Array.from({ length: 3 }, () => new Int32Array(capacity));
    this.separator = new Uint8Array(capacity);
  }

  /** Adds the parts of a page node as children of the content node `owner`, and returns their number. */
  addParts(parent: number, owner: number): number {
    const { page, content, size: start } = this;
    let separator = 0;
    for (let node = parent + 1; node < page.end[parent]; node = page.end[node]) {
      if (content[node] === EMPTY) {
        separator = separate(page, node, separator);
        continue;
      }
      this.first[this.size] = node;
      if (content[node] === PHRASE) node = endOfRun(page, content, node);
      this.last[this.size] = node;
      this.parent[this.size] = owner;
      this.separator[this.size++] = separator;
      separator = 0;
    }
    for (let i = start, j = this.size - 1; i < j; i++, j--) {
      swap(this.first, i, j);
      swap(this.last, i, j);
      swap(this.separator, i, j);
    }
    return this.size - start;
  }
}

function swap(column: Int32Array | Uint8Array, i: number, j: number): void {
  const kept = column[i];
  column[i] = column[j];
  column[j] = kept;
}

export function contentTreeOf(page: Page): ContentTree {
  const content = findContent(page);
  let capacity = 1;
  for (let node = 1; node < page.size; node++) if (content[node] !== EMPTY) capacity++;
  const column = (): Int32Array => new Int32Array(capacity);
  const [parent, end, top, last, bottom, previous, lastChild] = Array.from({ length: 7 }, column);
  const separator = new Uint8Array(capacity);
  parent[0] = previous[0] = lastChild[0] = NONE;
  let size = 1;
  const waiting = new Waiting(page, content, capacity);
  waiting.addParts(ROOT, 0);
  while (waiting.size > 0) {
    const node = size++;
    const next = --waiting.size;
    parent[node] = waiting.parent[next];
    separator[node] = waiting.separator[next];
    last[node] = waiting.last[next];
    top[node] = waiting.first[next];
    previous[node] = lastChild[parent[node]];
    lastChild[parent[node]] = node;
    lastChild[node] = NONE;
    let foot = top[node];
    // An only child is taken back, and lengthens the chain.
    for (let runEnd = last[node]; foot === runEnd && waiting.addParts(foot, node) === 1; ) {
      foot = waiting.first[--waiting.size];
      runEnd = waiting.last[waiting.size];
    }
    bottom[node] = foot;
  }
  for (let node = size - 1; node >= 0; node--) end[node] = lastChild[node] === NONE ? node + 1 : end[lastChild[node]];
  return { page, size, parent, end, top, last, bottom, previous, separator, content };
}

export function isLeaf(tree: Tree, node: number): boolean {
  return tree.end[node] === node + 1;
}

/** The sibling after, or `NONE`. */
export function nextSibling(tree: Tree, node: number): number {
  return node > 0 && tree.end[node] < tree.end[tree.parent[node]] ? tree.end[node] : NONE;
}

/** The page nodes that a content node stands for: one, or a run of text. They are added to `nodes`. */
export function pageNodes(tree: ContentTree, node: number, nodes: number[] = []): number[] {
  for (let at = tree.top[node]; at <= tree.last[node]; at = tree.page.end[at]) {
    if (tree.content[at] !== EMPTY) nodes.push(at);
  }
  return nodes;
}

/** By page node: the lowest content node that covers it. */
export function owners(tree: ContentTree): Int32Array {
  const { page, top, last, parent } = tree;
  const owner = new Int32Array(page.size);
  let open = 0;
  let next = 1;
  for (let node = 1; node < page.size; node++) {
    while (node >= page.end[last[open]]) open = parent[open];
    if (next < tree.size && top[next] === node) open = next++;
    owner[node] = open;
  }
  return owner;
}
