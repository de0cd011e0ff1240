// How alike two subtrees of the content tree are. Every figure is from 0 to 1, and takes constant time.

import { TEXT } from '../dom/page.ts';
import { countBits, mix } from '../hashing.ts';
import { type ContentTree, isLeaf } from './content-tree.ts';
import type { Naming } from './naming.ts';
import { Font, type SubtreeStats } from './subtree-stats.ts';

// Each subtree keeps small bit sets of what it is made of, merged upward, so that two compare in constant time. The
// paper's tree matching (RST) is quadratic.

// A node's sets, as ranges of 32-bit words.
const PATHS = 0; // tag paths in the whole subtree
const NAMES = 4; // tags with their classes in the whole subtree, at whatever depth
const TWO_LAYERS = 8; // the skeletons
const THREE_LAYERS = 10;
const OWN = 12;
const WORDS = 14;
const SET_BITS = 128;
const SKELETON_BITS = 64;
/** More children than this count as many. */
const FEW_CHILDREN = 5;

class StructureSketches {
  private readonly sets: Int32Array;

  constructor(tree: ContentTree, naming: Naming, owner: Int32Array, childCount: Int32Array) {
    const { page, content, parent, bottom } = tree;
    const sets = new Int32Array(tree.size * WORDS);
    const add = (at: number, bits: number, hash: number): void => {
      sets[at + (((hash >>> 8) & (bits - 1)) >> 5)] |= 1 << (hash >>> 8);
    };
    const merge = (to: number, from: number, words: number): void => {
      for (let i = 0; i < words; i++) sets[to + i] |= sets[from + i];
    };
    for (let at = 1; at < page.size; at++) {
      if (content[at] === 0 || at > bottom[owner[at]]) continue;
      const base = owner[at] * WORDS;
      add(base + PATHS, SET_BITS, naming.tagPath[at]);
      add(base + NAMES, SET_BITS, naming.signature[at]);
      add(base + OWN, SKELETON_BITS, naming.kind[at]);
    }
    for (let node = tree.size - 1; node > 0; node--) {
      const base = node * WORDS;
      const up = parent[node] * WORDS;
      add(base + TWO_LAYERS, SKELETON_BITS, mix(1, Math.min(childCount[node], FEW_CHILDREN)));
      merge(base + TWO_LAYERS, base + OWN, 2);
      merge(base + THREE_LAYERS, base + OWN, 2);
      merge(up + PATHS, base + PATHS, TWO_LAYERS);
      merge(up + TWO_LAYERS, base + OWN, 2);
      merge(up + THREE_LAYERS, base + TWO_LAYERS, 2);
    }
    this.sets = sets;
  }

  /** Jaccard's index of one set of two nodes. */
  overlap(a: number, b: number, from: number, to: number): number {
    const { sets } = this;
    let both = 0;
    let either = 0;
    for (let i = a * WORDS + from, j = b * WORDS + from, left = to - from; left > 0; i++, j++, left--) {
      both += countBits(sets[i] & sets[j]);
      either += countBits(sets[i] | sets[j]);
    }
    return either === 0 ? 1 : both / either;
  }
}

/** Only this many nodes of each subtree are compared by their content. */
const MOST_NODES = 24;
const [PRICE, DATE, NUMBER] = [1 << 8, 1 << 9, 1 << 10];
const OTHER_FONTS = 0.7;
/** Names that agree make up for this share of the difference between two nodes. */
const NAMED_ALIKE = 0.3;
/** Emphasis comes and goes within one list, as where a search engine sets the query in bold. */
export const TELLING_FONTS = Font.LINK | Font.HEADING | Font.HEADER_CELL | Font.IMAGE;

/** A node's outermost tag. A run of text with emphasis counts as text. */
export const tagOf = ({ page, top, last }: ContentTree, node: number): string =>
  top[node] === last[node] ? page.name[top[node]] : TEXT;

const ratio = (a: number, b: number): number => (a < b ? a / b : b / a);

export class Similarity {
  private readonly tree: ContentTree;
  private readonly naming: Naming;
  private readonly stats: SubtreeStats;
  private readonly sketches: StructureSketches;

  constructor(tree: ContentTree, naming: Naming, owner: Int32Array, stats: SubtreeStats) {
    this.tree = tree;
    this.naming = naming;
    this.stats = stats;
    this.sketches = new StructureSketches(tree, naming, owner, stats.childCount);
  }

  /** Of the whole subtrees' markup. */
  structure(a: number, b: number): number {
    return this.sketches.overlap(a, b, PATHS, TWO_LAYERS);
  }

  /** Of the tags and classes alone, so that it holds between subtrees at different depths. */
  names(a: number, b: number): number {
    return this.sketches.overlap(a, b, NAMES, TWO_LAYERS);
  }

  /** Of the tags alone, so that it holds between striped rows. */
  tags(a: number, b: number): number {
    return this.sketches.overlap(a, b, PATHS, NAMES);
  }

  twoLayers(a: number, b: number): number {
    return this.sketches.overlap(a, b, TWO_LAYERS, THREE_LAYERS);
  }

  threeLayers(a: number, b: number): number {
    return this.sketches.overlap(a, b, THREE_LAYERS, OWN);
  }

  /** Of two occurrences. The skeleton counts as much as the rest, since a post's message can hold anything. */
  of(a: number, b: number): number {
    return (this.structure(a, b) + this.sketches.overlap(a, b, TWO_LAYERS, OWN)) / 2;
  }

  /** A row with a link and a row with a price can have the same tags, so how the text is set counts too. */
  withFonts(a: number, b: number): number {
    return this.of(a, b) * (this.stats.fonts[a] === this.stats.fonts[b] ? 1 : OTHER_FONTS);
  }

  /**
   * How well their first texts and pictures match, one by one, in kind and in length. Striped rows differ in their
   * classes and say the same kinds of thing; a row of titles and a row of details may have the same tags and do not.
   */
  content(a: number, b: number): number {
    const { tree } = this;
    const { textLength } = this.stats.running;
    const endA = Math.min(tree.end[a], a + MOST_NODES);
    const endB = Math.min(tree.end[b], b + MOST_NODES);
    let sum = 0;
    let pairs = 0;
    for (let i = a, j = b; ; i++, j++, pairs++) {
      while (i < endA && !isLeaf(tree, i)) i++;
      while (j < endB && !isLeaf(tree, j)) j++;
      if (i >= endA && j >= endB) return pairs === 0 ? 0 : sum / pairs;
      if (i >= endA || j >= endB) continue;
      const lengths = ratio(this.count(textLength, i) + 4, this.count(textLength, j) + 4);
      sum += this.kindOf(i) === this.kindOf(j) ? 0.5 + 0.5 * lengths : 0.2 * lengths;
    }
  }

  /** Of markup, names, fonts and size together, at any depth: it tells a list's members from what is between them. */
  overall(a: number, b: number): number {
    const { tree, naming, stats } = this;
    const [tag, className] = [tagOf(tree, a), naming.className[tree.top[a]].stemHash];
    const [sameTag, sameClass] = [tag === tagOf(tree, b), className === naming.className[tree.top[b]].stemHash];
    const sameFont = ((stats.firstFont[a] ^ stats.firstFont[b]) & TELLING_FONTS) === 0;
    const sameSize = ratio(this.count(stats.running.leaves, a), this.count(stats.running.leaves, b));
    const bothText = isLeaf(tree, a) && tag === TEXT && sameTag;
    const structure = bothText ? 1 : Math.max(this.of(a, b), this.names(a, b), 0.9 * this.tags(a, b));
    const alike = 0.55 * structure + 0.2 * ((+sameTag + +sameClass) / 2) + 0.1 * +sameFont + 0.15 * sameSize;
    const namedAlike = sameTag && sameClass && (className !== 0 || tag === 'li' || tag === 'article');
    return namedAlike ? alike + (1 - alike) * NAMED_ALIKE : alike;
  }

  private count(running: Int32Array, node: number): number {
    return running[this.tree.end[node]] - running[node];
  }

  private kindOf(leaf: number): number {
    const { running, fonts } = this.stats;
    if (this.count(running.prices, leaf) > 0) return fonts[leaf] | PRICE;
    if (this.count(running.dates, leaf) > 0) return fonts[leaf] | DATE;
    return fonts[leaf] | (2 * this.count(running.digits, leaf) > this.count(running.textLength, leaf) ? NUMBER : 0);
  }
}
