// Sorts the content tree's nodes into classes that recur (Table I's occurrences, and their page-wide kin), and sums up
// each.
import { type PageAnalysis, textLengthOf } from '../../../analysis/page-analysis.ts';
import { NONE } from '../../../dom/page.ts';
import { countBits, mix, Numbering } from '../../../hashing.ts';

/** The similarity from which two siblings are occurrences of one thing. The paper's 0.6 was for another feature. */
const OCCURRENCE = 0.55;
/** A node is compared with this many earlier classes at most, which keeps a long run of unlike siblings linear. */
const REPRESENTATIVES = 12;

/** Classes of nodes. `of` and `next` are by node, the rest by class. */
export class Classes {
  readonly of: Int32Array;
  /** The class's next member in document order, or `NONE`. */
  readonly next: Int32Array;
  readonly first: Int32Array;
  readonly last: Int32Array;
  readonly count: Int32Array;
  readonly textLength: Int32Array;
  readonly size: number;

  constructor(analysis: PageAnalysis, of: Int32Array, size: number) {
    this.of = of;
    this.size = size;
    this.next = new Int32Array(of.length).fill(NONE);
    [this.first, this.last, this.count, this.textLength] = Array.from({ length: 4 }, () => new Int32Array(size));
    for (let node = 0; node < of.length; node++) {
      const id = of[node];
      if (this.count[id]++ === 0) this.first[id] = node;
      else this.next[this.last[id]] = node;
      this.last[id] = node;
      this.textLength[id] += textLengthOf(analysis, node);
    }
  }

  /** The size of the node's class. */
  countOf(node: number): number {
    return this.count[this.of[node]];
  }

  /** The mean of a value over each class. */
  means(values: ArrayLike<number>): Float32Array {
    const sums = new Float32Array(this.size);
    for (let node = 0; node < values.length; node++) sums[this.of[node]] += values[node];
    for (let id = 0; id < this.size; id++) sums[id] /= this.count[id];
    return sums;
  }
}

/** Siblings that are alike. */
export function siblingGroups(analysis: PageAnalysis): Classes {
  const { tree, similarity } = analysis;
  const of = new Int32Array(tree.size);
  let size = 1;
  // The first member of each recent class, the latest used in front.
  const representatives = new Int32Array(REPRESENTATIVES);
  for (let parent = 0; parent < tree.size; parent++) {
    let known = 0;
    for (let node = parent + 1; node < tree.end[parent]; node = tree.end[node]) {
      let best = NONE;
      let bestSimilarity = OCCURRENCE;
      for (let i = 0; i < known && bestSimilarity < 1; i++) {
        const alike = similarity.of(node, representatives[i]);
        if (alike <= bestSimilarity) continue;
        best = i;
        bestSimilarity = alike;
      }
      const representative = best === NONE ? node : representatives[best];
      of[node] = best === NONE ? size++ : of[representative];
      if (best === NONE && known < REPRESENTATIVES) known++;
      const freed = best === NONE ? known - 1 : best;
      for (let i = freed; i > 0; i--) representatives[i] = representatives[i - 1];
      representatives[0] = representative;
    }
  }
  return new Classes(analysis, of, size);
}

/** Nodes with equal keys. `expected` is about how many keys there are. */
export function classesBy(
  analysis: PageAnalysis,
  key: (node: number) => number,
  expected = analysis.tree.size,
): Classes {
  const { size } = analysis.tree;
  const numbering = new Numbering(expected);
  const of = new Int32Array(size);
  for (let node = 0; node < size; node++) of[node] = numbering.add(key(node));
  return new Classes(analysis, of, numbering.size);
}

/** Neighbours that are alike as pairs. A pair goes by its second node. */
export function siblingPairs(analysis: PageAnalysis, groups: Classes): Classes {
  const { previous } = analysis.tree;
  return classesBy(analysis, (node) =>
    mix(groups.of[node], previous[node] === NONE ? NONE : groups.of[previous[node]]),
  );
}

/**
 * Nodes anywhere on the page whose page nodes have equal keys. A chain goes by its commonest element, so that the only
 * cell of a grid's last row counts among the cells.
 */
export function relatives(analysis: PageAnalysis, keys: Int32Array): Classes {
  const { page, content, top, bottom } = analysis.tree;
  const numbering = new Numbering();
  const counts = new Int32Array(page.size);
  const ids = new Int32Array(page.size);
  for (let at = 0; at < page.size; at++) {
    if (content[at] === 0) continue;
    ids[at] = numbering.add(keys[at]);
    counts[ids[at]]++;
  }
  const keyOf = (node: number): number => {
    let best = top[node];
    for (let at = best + 1; at <= bottom[node]; at++) {
      // The text at a chain's foot is as common as text is, and says nothing of the chain.
      if (content[at] !== 0 && page.end[at] > at + 1 && counts[ids[at]] > counts[ids[best]]) best = at;
    }
    return keys[best];
  };
  return classesBy(analysis, keyOf, numbering.size);
}

/** The indexes of the greatest values above 0, the greatest first. */
export function leadersOf(values: ArrayLike<number>, leaders: number): number[] {
  const top: number[] = [];
  for (let id = 0; id < values.length; id++) {
    const value = values[id];
    if (value <= 0 || (top.length === leaders && value <= values[top[leaders - 1]])) continue;
    let place = Math.min(top.length, leaders - 1);
    for (; place > 0 && values[top[place - 1]] < value; place--) top[place] = top[place - 1];
    top[place] = id;
  }
  return top;
}

/**
 * Each class's place by a value, the greatest being 0. Places past the leaders, and classes of value 0, are all last.
 */
function ranks(values: ArrayLike<number>, leaders = 8): Uint8Array {
  const rank = new Uint8Array(values.length).fill(leaders);
  leadersOf(values, leaders).forEach((id, place) => {
    rank[id] = place;
  });
  return rank;
}

/** How much like a record a node looks on its own: varied, of some size, and not boilerplate. Large ones bin off. */
export function recordScores({ tree: { size, end }, stats }: PageAnalysis, boilerplate: Uint8Array): Float32Array {
  const { textLength, repeatedLength, leaves } = stats.running;
  const recordScore = new Float32Array(size);
  for (let node = 1; node < size; node++) {
    const past = end[node];
    const fresh = textLength[past] - textLength[node] - 0.7 * (repeatedLength[past] - repeatedLength[node]);
    const variety = Math.min(countBits(stats.fonts[node]), leaves[past] - leaves[node], 4);
    recordScore[node] = Math.sqrt(fresh) * variety * (boilerplate[node] ? 0.2 : 1);
  }
  return recordScore;
}

/** A set of classes with what their members have in common. All by class. */
export class Profile {
  readonly classes: Classes;
  /** Its members' record score, discounted where they are unlike. 0 for a class of one. */
  readonly recordScore: Float32Array;
  readonly highestScore: number;
  readonly lengthRank: Uint8Array;
  readonly scoreRank: Uint8Array;
  /** The mean similarity of a member to the next. */
  readonly cohesion: Float32Array;
  /** The mean distance of a member's text length from the mean, relative to it. */
  readonly spread: Float32Array;
  /** The share of members whose first link is not the next one's. */
  readonly distinctLinks: Float32Array;
  private readonly end: Int32Array;
  private readonly totals = new Map<Int32Array, Float32Array>();
  private readonly shares = new Map<Int32Array, Float32Array>();

  constructor({ tree, stats, similarity }: PageAnalysis, classes: Classes, nodeScores: Float32Array) {
    const { firstLink } = stats;
    const { textLength } = stats.running;
    this.classes = classes;
    this.end = tree.end;
    this.recordScore = new Float32Array(classes.size);
    this.cohesion = new Float32Array(classes.size);
    this.spread = new Float32Array(classes.size);
    this.distinctLinks = new Float32Array(classes.size);
    const recurringLength = new Float32Array(classes.size);
    let highest = 1e-9;
    for (let id = 0; id < classes.size; id++) {
      const count = classes.count[id];
      if (count === 1) continue;
      let recordScore = 0;
      let spread = 0;
      let cohesion = 0;
      let distinct = 0;
      for (let node = classes.first[id]; node !== NONE; node = classes.next[node]) {
        recordScore += nodeScores[node];
        spread += Math.abs((textLength[tree.end[node]] - textLength[node]) / classes.textLength[id] - 1 / count);
        const next = classes.next[node];
        if (next === NONE) continue;
        cohesion += similarity.of(node, next);
        if (firstLink[node] !== firstLink[next]) distinct++;
      }
      recurringLength[id] = classes.textLength[id];
      this.spread[id] = spread;
      this.cohesion[id] = cohesion / (count - 1);
      this.distinctLinks[id] = distinct / (count - 1);
      this.recordScore[id] = (recordScore * this.cohesion[id]) / (1 + spread);
      highest = Math.max(highest, this.recordScore[id]);
    }
    this.highestScore = highest;
    this.lengthRank = ranks(recurringLength);
    this.scoreRank = ranks(this.recordScore);
  }

  /** Sums over a class when first asked, since most classes are never asked about. */
  private sum(known: Map<Int32Array, Float32Array>, running: Int32Array, id: number, most: number): number {
    let sums = known.get(running);
    if (sums === undefined) {
      sums = new Float32Array(this.classes.size).fill(NONE);
      known.set(running, sums);
    }
    if (sums[id] === NONE) {
      let sum = 0;
      for (let node = this.classes.first[id]; node !== NONE; node = this.classes.next[node]) {
        sum += Math.min(most, running[this.end[node]] - running[node]);
      }
      sums[id] = sum;
    }
    return sums[id];
  }

  /** How many of something, given as a running total, the class's members hold together. */
  total(running: Int32Array, id: number): number {
    return this.sum(this.totals, running, id, 2 ** 30);
  }

  /** The share of the class's members that hold one. */
  holding(running: Int32Array, id: number): number {
    return this.sum(this.shares, running, id, 1) / this.classes.count[id];
  }
}
