import type { Survey } from '../../../analysis/page-analysis.ts';
import { NONE } from '../../../dom/page.ts';
import { countBits } from '../../../hashing.ts';
import { type Classes, ranks } from './occurrences.ts';

/** How much like a record a node looks on its own: varied, of some size, and not furniture. Large ones level off. */
export function worthOfNodes({ outline: { size, end }, tally }: Survey, furniture: Uint8Array): Float32Array {
  const { mass, echoedMass, leaves } = tally.running;
  const worth = new Float32Array(size);
  for (let node = 1; node < size; node++) {
    const past = end[node];
    const fresh = mass[past] - mass[node] - 0.7 * (echoedMass[past] - echoedMass[node]);
    const variety = Math.min(countBits(tally.fonts[node]), leaves[past] - leaves[node], 4);
    worth[node] = Math.sqrt(fresh) * variety * (furniture[node] ? 0.2 : 1);
  }
  return worth;
}

/** A set of classes with what their members have in common. All by class. */
export class Profile {
  readonly classes: Classes;
  /** Its members' worth, discounted where they are unlike. 0 for a class of one. */
  readonly worth: Float32Array;
  readonly highestWorth: number;
  readonly massRank: Uint8Array;
  readonly worthRank: Uint8Array;
  /** The mean similarity of a member to the next. */
  readonly cohesion: Float32Array;
  /** The mean distance of a member's mass from the mean, relative to it. */
  readonly spread: Float32Array;
  /** The share of members whose first link is not the next one's. */
  readonly distinctLinks: Float32Array;
  private readonly end: Int32Array;
  private readonly totals = new Map<Int32Array, Float32Array>();
  private readonly shares = new Map<Int32Array, Float32Array>();

  constructor({ outline, tally, similarity }: Survey, classes: Classes, nodeWorth: Float32Array) {
    const { firstLink } = tally;
    const { mass } = tally.running;
    this.classes = classes;
    this.end = outline.end;
    this.worth = new Float32Array(classes.size);
    this.cohesion = new Float32Array(classes.size);
    this.spread = new Float32Array(classes.size);
    this.distinctLinks = new Float32Array(classes.size);
    const recurringMass = new Float32Array(classes.size);
    let highest = 1e-9;
    for (let id = 0; id < classes.size; id++) {
      const count = classes.count[id];
      if (count === 1) continue;
      let worth = 0;
      let spread = 0;
      let cohesion = 0;
      let distinct = 0;
      for (let node = classes.first[id]; node !== NONE; node = classes.next[node]) {
        worth += nodeWorth[node];
        spread += Math.abs((mass[outline.end[node]] - mass[node]) / classes.mass[id] - 1 / count);
        const next = classes.next[node];
        if (next === NONE) continue;
        cohesion += similarity.of(node, next);
        if (firstLink[node] !== firstLink[next]) distinct++;
      }
      recurringMass[id] = classes.mass[id];
      this.spread[id] = spread;
      this.cohesion[id] = cohesion / (count - 1);
      this.distinctLinks[id] = distinct / (count - 1);
      this.worth[id] = (worth * this.cohesion[id]) / (1 + spread);
      highest = Math.max(highest, this.worth[id]);
    }
    this.highestWorth = highest;
    this.massRank = ranks(recurringMass);
    this.worthRank = ranks(this.worth);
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
