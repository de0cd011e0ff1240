// Similarity of two subtrees in constant time. Each keeps small bit sets of what it is made of, merged upward, and
// two are compared by the overlap of those sets. The paper's tree matching (RST) is quadratic.
import { countBits, mix } from '../hashing.ts';
import type { ContentTree } from './content-tree.ts';
import type { Naming } from './naming.ts';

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

export class Similarity {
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
  private overlap(a: number, b: number, from: number, to: number): number {
    const { sets } = this;
    let both = 0;
    let either = 0;
    for (let i = a * WORDS + from, j = b * WORDS + from, left = to - from; left > 0; i++, j++, left--) {
      both += countBits(sets[i] & sets[j]);
      either += countBits(sets[i] | sets[j]);
    }
    return either === 0 ? 1 : both / either;
  }

  /** Of the whole subtrees, from 0 to 1. */
  structure(a: number, b: number): number {
    return this.overlap(a, b, PATHS, TWO_LAYERS);
  }

  /** Of the tags and classes alone, so that it holds between subtrees at different depths. */
  names(a: number, b: number): number {
    return this.overlap(a, b, NAMES, TWO_LAYERS);
  }

  /** Of the tags alone, so that it holds between striped rows. */
  tags(a: number, b: number): number {
    return this.overlap(a, b, PATHS, NAMES);
  }

  twoLayers(a: number, b: number): number {
    return this.overlap(a, b, TWO_LAYERS, THREE_LAYERS);
  }

  threeLayers(a: number, b: number): number {
    return this.overlap(a, b, THREE_LAYERS, OWN);
  }

  /** The measure of an occurrence. The skeleton counts as much as the rest, since a post's message can hold anything. */
  of(a: number, b: number): number {
    return (this.structure(a, b) + this.overlap(a, b, TWO_LAYERS, OWN)) / 2;
  }
}
