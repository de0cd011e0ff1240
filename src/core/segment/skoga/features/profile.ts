import type { PageAnalysis } from '../../../analysis/page-analysis.ts';
import { NONE } from '../../../dom/page.ts';
import { countBits } from '../../../hashing.ts';
import { type Classes, ranks } from './occurrences.ts';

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
