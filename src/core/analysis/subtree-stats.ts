// What each subtree of the outline holds. Counts are running totals in document order, so the count of a subtree, or
// of any run of siblings, is one subtraction.
import { attribute, NONE, type Page, TEXT } from '../dom/page.ts';
import { BLOCK_TAGS } from '../dom/tags.ts';
import { hashText, mix, Numbering } from '../hashing.ts';
import { isLeaf, type Outline } from './content-tree.ts';
import type { Naming } from './naming.ts';
import { Reader, Topic } from './text-stats.ts';

/** A picture weighs as much as a short word. */
export const IMAGE_MASS = 8;

const COUNTS = [
  'mass',
  'linkMass',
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
  'keywords',
  /** Mass whose text stands elsewhere on the page too, as "Add to cart" does. */
  'sharedMass',
  /** Mass whose text stands earlier on the page. */
  'echoedMass',
  /** Links to a place on this page, or to a script. */
  'localLinks',
  /** Links with a long number in their address, as items have and sections do not. */
  'itemLinks',
  /** Links to the same address as the link before, as a picture and its title have. */
  'twinLinks',
  'mailLinks',
  /** Links whose text is long enough to be a title. */
  'namedLinks',
  /** Mass in long texts that are no link. */
  'proseMass',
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

export interface Tally {
  /** `running.links[node]` counts the links before the node, in document order. */
  readonly running: Readonly<Record<CountName, Int32Array>>;
  // The rest is by outline node, for its whole subtree.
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
  /** Cues of the node's own chain, and of all under it. */
  readonly ownCues: Int32Array;
  readonly innerCues: Int32Array;
  /** The outline node of the first `h1`, or `NONE`. */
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

export function tallyOf(outline: Outline, naming: Naming, owner: Int32Array): Tally {
  const { page, size } = outline;
  const column = (): Int32Array => new Int32Array(size + 1);
  const tally = {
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
    ownCues: column(),
    innerCues: column(),
    headline: NONE,
  };
  // Until `accumulate`, each count holds the node's own.
  const own = tally.running;
  const reader = new Reader(subjectOf(page));
  const font = new Uint8Array(page.size);
  let lastLink = 0;
  for (let at = 1; at < page.size; at++) {
    const name = page.name[at];
    const node = owner[at];
    if (name === TEXT) {
      if (outline.content[at] === 0) continue;
      reader.read(page.data[at]);
      addText(tally, node, reader, font[page.parent[at]]);
      continue;
    }
    if (CONTROL_TAGS.has(name) && attribute(page, at, 'type')?.toLowerCase() !== 'hidden') own.controls[node]++;
    if (outline.content[at] === 0) continue;
    const ownFont = FONTS_BY_TAG.get(name) ?? 0;
    font[at] = font[page.parent[at]] | ownFont;
    tally.ownCues[node] |= naming.cues[at];
    if (BLOCK_TAGS.has(name)) own.blocks[node]++;
    if (name === 'p') own.paragraphs[node]++;
    else if (name === 'img') addImage(tally, node, attribute(page, at, 'src') ?? '', font[at]);
    else if (ownFont === Font.HEADING) {
      own.headings[node]++;
      if (name === 'h1' && tally.headline === NONE) tally.headline = node;
    } else if (ownFont === Font.LINK) {
      const href = attribute(page, at, 'href');
      if (href === undefined) font[at] = font[page.parent[at]];
      else lastLink = addLink(tally, node, href, lastLink);
    }
  }
  tallyLeaves(outline, tally);
  accumulate(outline, tally);
  return tally;
}

/** Addresses differ at their end, and may be very long. */
const hashAddress = (address: string): number => hashText(address.slice(-32));

function addText(tally: Tally, node: number, reader: Reader, font: number): void {
  const own = tally.running;
  if (own.mass[node] === 0) {
    tally.firstFont[node] = font || Font.PLAIN;
    tally.startsWithDigit[node] = Number(reader.firstIsDigit);
    tally.firstNumber[node] = reader.firstNumber;
  }
  own.mass[node] += reader.chars;
  own.digits[node] += reader.digits;
  own.keywords[node] |= Number(reader.keywords > 0);
  own.prices[node] |= Number(reader.currency);
  own.dates[node] |= Number(reader.date);
  own.labels[node] |= Number(reader.endsInColon);
  if (reader.topics & Topic.address) own.addresses[node] = 1;
  if (font & Font.LINK) {
    own.linkMass[node] += reader.chars;
    tally.longestLink[node] += reader.chars;
  } else tally.longestText[node] += reader.chars;
  tally.fonts[node] |= font || Font.PLAIN;
  tally.topics[node] |= reader.topics;
  tally.digest[node] = mix(tally.digest[node], reader.hash);
  tally.lowWords[node] |= reader.lowWords;
  tally.highWords[node] |= reader.highWords;
}

function addImage(tally: Tally, node: number, source: string, font: number): void {
  tally.running.images[node] = 1;
  tally.running.mass[node] = IMAGE_MASS;
  if (font & Font.LINK) tally.running.linkMass[node] = IMAGE_MASS;
  tally.fonts[node] = tally.firstFont[node] = Font.IMAGE | (font & Font.LINK);
  tally.digest[node] = hashAddress(source);
}

function addLink(tally: Tally, node: number, href: string, lastLink: number): number {
  const own = tally.running;
  own.links[node]++;
  if (LOCAL_LINK.test(href)) {
    own.localLinks[node]++;
    return lastLink;
  }
  const link = hashAddress(href);
  if (MAIL_LINK.test(href)) own.mailLinks[node]++;
  if (ITEM_LINK.test(href)) own.itemLinks[node]++;
  if (link === lastLink) own.twinLinks[node]++;
  tally.firstLink[node] ||= link;
  return link;
}

function tallyLeaves(outline: Outline, { running: own, digest, longestText, longestLink }: Tally): void {
  const texts = new Numbering(outline.size);
  const firstLeaf: number[] = [];
  for (let node = 1; node < outline.size; node++) {
    if (!isLeaf(outline, node)) continue;
    own.leaves[node] = 1;
    if (longestLink[node] >= SHORTEST_TITLE) own.namedLinks[node] = 1;
    if (longestText[node] >= SHORTEST_PROSE) own.proseMass[node] = longestText[node];
    const text = texts.add(digest[node]);
    if (text === firstLeaf.length) firstLeaf.push(node);
    else {
      own.echoedMass[node] = own.sharedMass[node] = own.mass[node];
      own.sharedMass[firstLeaf[text]] = own.mass[firstLeaf[text]];
    }
  }
}

function accumulate({ size, parent }: Outline, tally: Tally): void {
  const { fonts, topics, longestText, longestLink, height, digest, firstLink, lowWords, highWords } = tally;
  for (let node = size - 1; node > 0; node--) {
    const up = parent[node];
    fonts[up] |= fonts[node];
    topics[up] |= topics[node];
    lowWords[up] |= lowWords[node];
    highWords[up] |= highWords[node];
    tally.innerCues[up] |= tally.innerCues[node] | tally.ownCues[node];
    tally.firstFont[up] = tally.firstFont[node];
    tally.startsWithDigit[up] = tally.startsWithDigit[node];
    tally.firstNumber[up] = tally.firstNumber[node];
    tally.childCount[up]++;
    if (firstLink[node] !== 0) firstLink[up] = firstLink[node];
    digest[up] = mix(digest[up], digest[node]);
    longestText[up] = Math.max(longestText[up], longestText[node]);
    longestLink[up] = Math.max(longestLink[up], longestLink[node]);
    height[up] = Math.max(height[up], height[node] + 1);
  }
  for (const counts of Object.values(tally.running)) {
    let total = 0;
    for (let node = 0; node <= size; node++) {
      const count = counts[node];
      counts[node] = total;
      total += count;
    }
  }
}
