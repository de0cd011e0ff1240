// Each subtree keeps small bit sets of what it is made of, merged upward, so that two compare in constant time. The
// paper's tree matching (RST) is quadratic.
import { countBits, mix } from '../hashing.ts';
import type { ContentTree } from './content-tree.ts';
import type { Naming } from './naming.ts';

// A node's sets, as ranges of 32-bit words.
export const PATHS = 0; // tag paths in the whole subtree
export const NAMES = 4; // tags with their classes in the whole subtree, at whatever depth
export const TWO_LAYERS = 8; // the skeletons
export const THREE_LAYERS = 10;
export const OWN = 12;
const WORDS = 14;
const SET_BITS = 128;
const SKELETON_BITS = 64;
/** More children than this count as many. */
const FEW_CHILDREN = 5;

export class StructureSketches {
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
