// What each subtree of the content tree holds. Counts are running totals in document order, so the count of a subtree,
// or of any run of siblings, is one subtraction.
import { attribute, NONE, type Page, TEXT } from '../dom/page.ts';
import { BLOCK_TAGS } from '../dom/tags.ts';
import { hashText, mix, Numbering } from '../hashing.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import { type ContentTree, isLeaf } from './content-tree.ts';
import type { Naming } from './naming.ts';
import { TextStats, Topic } from './text-stats.ts';

/** A picture weighs as much as a short word. */
export const IMAGE_LENGTH = 8;

const COUNTS = [
  'textLength',
  'linkLength',
  'digits',
  'leaves',
  'links',
  'images',
  'prices',
  'dates',
  'addresses',
  'headings',
  'blocks',
  'paragraphs',
  'controls',
  'labels',
  'queryWords',
  /** Characters of text that stands elsewhere on the page too, as "Add to cart" does. */
  'sharedLength',
  /** Characters of text that stands earlier on the page. */
  'repeatedLength',
  /** Links to a place on this page, or to a script. */
  'localLinks',
  /** Links with a long number in their address, as items have and sections do not. */
  'itemLinks',
  /** Links to the same address as the link before, as a picture and its title have. */
  'twinLinks',
  'mailLinks',
  /** Links whose text is long enough to be a title. */
  'namedLinks',
  /** Characters in long texts that are no link. */
  'proseLength',
] as const;
export type CountName = (typeof COUNTS)[number];

/** How a text is set, as bits. */
export const Font = {
  PLAIN: 1,
  LINK: 2,
  BOLD: 4,
  ITALIC: 8,
  SMALL: 16,
  HEADING: 32,
  HEADER_CELL: 64,
  IMAGE: 128,
} as const;
const FONTS_BY_TAG = new Map<string, number>([
  ['a', Font.LINK],
  ['b', Font.BOLD],
  ['strong', Font.BOLD],
  ['i', Font.ITALIC],
  ['em', Font.ITALIC],
  ['cite', Font.ITALIC],
  ['small', Font.SMALL],
  ['font', Font.SMALL],
  ['th', Font.HEADER_CELL],
  ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((tag): [string, number] => [tag, Font.HEADING]),
]);
const CONTROL_TAGS = new Set(['button', 'input', 'select', 'textarea']);
const LOCAL_LINK = /^\s*(?:#|javascript:|$)/i;
const MAIL_LINK = /^\s*(?:mailto|tel):/i;
const SHORTEST_TITLE = 14;
const SHORTEST_PROSE = 120;
const ITEM_LINK = /\d{3}/;

export interface SubtreeStats {
  /** `running.links[node]` counts the links before the node, in document order. */
  readonly running: Readonly<Record<CountName, Int32Array>>;
  // The rest is by content node, for its whole subtree.
  readonly fonts: Int32Array;
  /** The font of the first text or picture. */
  readonly firstFont: Int32Array;
  readonly startsWithDigit: Int32Array;
  readonly firstNumber: Int32Array;
  readonly topics: Int32Array;
  readonly longestText: Int32Array;
  readonly longestLink: Int32Array;
  readonly height: Int32Array;
  readonly childCount: Int32Array;
  /** A hash of the content, equal for copies. */
  readonly digest: Int32Array;
  /** A hash of the first link's address, or 0. */
  readonly firstLink: Int32Array;
  /** Two halves of a 64-bit set of words. */
  readonly lowWords: Int32Array;
  readonly highWords: Int32Array;
  /** Keywords of the node's own chain, and of all under it. */
  readonly ownKeywords: Int32Array;
  readonly innerKeywords: Int32Array;
  /** The content node of the first `h1`, or `NONE`. */
  readonly headline: number;
}

/** The page's title and what stands in its text boxes: on a results page, the query. */
function subjectOf(page: Page): string {
  const parts: string[] = [];
  for (let node = 0; node < page.size && parts.length < 4; node++) {
    const name = page.name[node];
    if (name === 'title' && page.foreign[node] === 0 && page.end[node] > node + 1) parts.push(page.data[node + 1]);
    else if (name === 'input' && /^(?:text|search)$/i.test(attribute(page, node, 'type') ?? 'text')) {
      const value = attribute(page, node, 'value');
      if (value) parts.unshift(value);
    }
  }
  return parts.join(' ');
}

export function subtreeStatsOf(tree: ContentTree, naming: Naming, owner: Int32Array, lexicon: Lexicon): SubtreeStats {
  const { page, size } = tree;
  const column = (): Int32Array => new Int32Array(size + 1);
  const stats = {
    running: Object.fromEntries(COUNTS.map((name) => [name, column()])) as Record<CountName, Int32Array>,
    fonts: column(),
    firstFont: column(),
    startsWithDigit: column(),
    firstNumber: column(),
    topics: column(),
    longestText: column(),
    longestLink: column(),
    height: column(),
    childCount: column(),
    digest: column(),
    firstLink: column(),
    lowWords: column(),
    highWords: column(),
    ownKeywords: column(),
    innerKeywords: column(),
    headline: NONE,
  };
  // Until `accumulate`, each count holds the node's own.
  const own = stats.running;
  const reader = new TextStats(subjectOf(page), lexicon);
  const font = new Uint8Array(page.size);
  let lastLink = 0;
  for (let at = 1; at < page.size; at++) {
    const name = page.name[at];
    const node = owner[at];
    if (name === TEXT) {
      if (tree.content[at] === 0) continue;
      reader.read(page.data[at]);
      addText(stats, node, reader, font[page.parent[at]]);
      continue;
    }
    if (CONTROL_TAGS.has(name) && attribute(page, at, 'type')?.toLowerCase() !== 'hidden') own.controls[node]++;
    if (tree.content[at] === 0) continue;
    const ownFont = FONTS_BY_TAG.get(name) ?? 0;
    font[at] = font[page.parent[at]] | ownFont;
    stats.ownKeywords[node] |= naming.keywords[at];
    if (BLOCK_TAGS.has(name)) own.blocks[node]++;
    if (name === 'p') own.paragraphs[node]++;
    else if (name === 'img') addImage(stats, node, attribute(page, at, 'src') ?? '', font[at]);
    else if (ownFont === Font.HEADING) {
      own.headings[node]++;
      if (name === 'h1' && stats.headline === NONE) stats.headline = node;
    } else if (ownFont === Font.LINK) {
      const href = attribute(page, at, 'href');
      if (href === undefined) font[at] = font[page.parent[at]];
      else lastLink = addLink(stats, node, href, lastLink);
    }
  }
  countLeaves(tree, stats);
  accumulate(tree, stats);
  return stats;
}

/** Addresses differ at their end, and may be very long. */
const hashAddress = (address: string): number => hashText(address.slice(-32));

function addText(stats: SubtreeStats, node: number, reader: TextStats, font: number): void {
  const own = stats.running;
  if (own.textLength[node] === 0) {
    stats.firstFont[node] = font || Font.PLAIN;
    stats.startsWithDigit[node] = Number(reader.firstIsDigit);
    stats.firstNumber[node] = reader.firstNumber;
  }
  own.textLength[node] += reader.chars;
  own.digits[node] += reader.digits;
  own.queryWords[node] |= Number(reader.queryWords > 0);
  own.prices[node] |= Number(reader.currency);
  own.dates[node] |= Number(reader.date);
  own.labels[node] |= Number(reader.endsInColon);
  if (reader.topics & Topic.address) own.addresses[node] = 1;
  if (font & Font.LINK) {
    own.linkLength[node] += reader.chars;
    stats.longestLink[node] += reader.chars;
  } else stats.longestText[node] += reader.chars;
  stats.fonts[node] |= font || Font.PLAIN;
  stats.topics[node] |= reader.topics;
  stats.digest[node] = mix(stats.digest[node], reader.hash);
  stats.lowWords[node] |= reader.lowWords;
  stats.highWords[node] |= reader.highWords;
}

function addImage(stats: SubtreeStats, node: number, source: string, font: number): void {
  stats.running.images[node] = 1;
  stats.running.textLength[node] = IMAGE_LENGTH;
  if (font & Font.LINK) stats.running.linkLength[node] = IMAGE_LENGTH;
  stats.fonts[node] = stats.firstFont[node] = Font.IMAGE | (font & Font.LINK);
  stats.digest[node] = hashAddress(source);
}

function addLink(stats: SubtreeStats, node: number, href: string, lastLink: number): number {
  const own = stats.running;
  own.links[node]++;
  if (LOCAL_LINK.test(href)) {
    own.localLinks[node]++;
    return lastLink;
  }
  const link = hashAddress(href);
  if (MAIL_LINK.test(href)) own.mailLinks[node]++;
  if (ITEM_LINK.test(href)) own.itemLinks[node]++;
  if (link === lastLink) own.twinLinks[node]++;
  stats.firstLink[node] ||= link;
  return link;
}

function countLeaves(tree: ContentTree, { running: own, digest, longestText, longestLink }: SubtreeStats): void {
  const texts = new Numbering(tree.size);
  const firstLeaf: number[] = [];
  for (let node = 1; node < tree.size; node++) {
    if (!isLeaf(tree, node)) continue;
    own.leaves[node] = 1;
    if (longestLink[node] >= SHORTEST_TITLE) own.namedLinks[node] = 1;
    if (longestText[node] >= SHORTEST_PROSE) own.proseLength[node] = longestText[node];
    const text = texts.add(digest[node]);
    if (text === firstLeaf.length) firstLeaf.push(node);
    else {
      own.repeatedLength[node] = own.sharedLength[node] = own.textLength[node];
      own.sharedLength[firstLeaf[text]] = own.textLength[firstLeaf[text]];
    }
  }
}

function accumulate({ size, parent }: ContentTree, stats: SubtreeStats): void {
  const { fonts, topics, longestText, longestLink, height, digest, firstLink, lowWords, highWords } = stats;
  for (let node = size - 1; node > 0; node--) {
    const up = parent[node];
    fonts[up] |= fonts[node];
    topics[up] |= topics[node];
    lowWords[up] |= lowWords[node];
    highWords[up] |= highWords[node];
    stats.innerKeywords[up] |= stats.innerKeywords[node] | stats.ownKeywords[node];
    stats.firstFont[up] = stats.firstFont[node];
    stats.startsWithDigit[up] = stats.startsWithDigit[node];
    stats.firstNumber[up] = stats.firstNumber[node];
    stats.childCount[up]++;
    if (firstLink[node] !== 0) firstLink[up] = firstLink[node];
    digest[up] = mix(digest[up], digest[node]);
    longestText[up] = Math.max(longestText[up], longestText[node]);
    longestLink[up] = Math.max(longestLink[up], longestLink[node]);
    height[up] = Math.max(height[up], height[node] + 1);
  }
  for (const counts of Object.values(stats.running)) {
    let total = 0;
    for (let node = 0; node <= size; node++) {
      const count = counts[node];
      counts[node] = total;
      total += count;
    }
  }
}
