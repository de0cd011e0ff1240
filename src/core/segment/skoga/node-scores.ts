// Beyond the paper: the forests' odds that each node is a record or part of one, and how those odds stand against the
// odds of the nodes round it. The SVM takes them as features.
import { isLeaf } from '../../analysis/content-tree.ts';
import { chanceOf, type Forest, Readings } from '../../classifier/boosted-trees.ts';
import { NONE } from '../../dom/page.ts';
import type { Context } from './features/context.ts';
import { standIns } from './score-cache.ts';

export interface Forests {
  /** A few coarse trees that rule out most nodes. */
  readonly sieve: Forest<Context>;
  /** Whether a node that passes is REC-S, REC-B or REC-I. */
  readonly record: Forest<Context>;
  /** Whether such a node is REC-I. */
  readonly continuation: Forest<Context>;
}

/** The log odds of a node that is ruled out. */
export const RULED_OUT = -9;
export const SIEVE_FLOOR = -6;
/** The trees that remain are skipped once the odds leave this range, and so is all that is inside a certain record. */
const SETTLED_NO = -5.5;
const CERTAIN = 3.5;
/** Below these odds of being a record's part, it does not matter which part. */
const UNLIKELY = -4.5;

/** All by node, except where a class is named. Odds are logarithms. */
export class Outlook {
  readonly record: Float32Array;
  readonly continuation: Float32Array;
  /** The highest odds of an ancestor, and of a descendant. */
  readonly above: Float32Array;
  readonly below: Float32Array;
  /** The children's odds, averaged by mass. */
  readonly children: Float32Array;
  /** The mass of the descendants that are expected to be records. */
  readonly covered: Float32Array;
  /** By group, by class of cousins and by class of namesakes: the mean odds. */
  readonly groups: Float32Array;
  readonly cousins: Float32Array;
  readonly namesakes: Float32Array;
  readonly groupContinuation: Float32Array;
  /** By class of cousins: how many records it is expected to hold, the larger counting for more. */
  readonly promise: Float32Array;
  /** The class of cousins with the most promise. */
  readonly favourite: number;
  /** The highest mean odds of a class of cousins. */
  readonly highest: number;

  constructor(context: Context, forests: Forests) {
    const { outline } = context;
    const { size, parent, end, previous } = outline;
    const odds = (): Float32Array => new Float32Array(size).fill(RULED_OUT);
    const record = odds();
    const continuation = odds();
    const readings = new Readings(context, forests.sieve.known);
    const standInFor = standIns(context);
    for (let node = 1; node < size; node = record[node] > CERTAIN ? end[node] : node + 1) {
      const standIn = standInFor(node);
      if (standIn !== node) {
        record[node] = record[standIn];
        continuation[node] = continuation[standIn];
        continue;
      }
      if (forests.sieve.score(readings, node, SIEVE_FLOOR) < SIEVE_FLOOR) continue;
      record[node] = Math.max(RULED_OUT, forests.record.score(readings, node, SETTLED_NO, CERTAIN));
      if (previous[node] !== NONE && record[node] > UNLIKELY) {
        continuation[node] = forests.continuation.score(readings, node, SETTLED_NO, CERTAIN);
      }
    }
    this.record = record;
    this.continuation = continuation;
    this.above = odds();
    this.below = odds();
    this.children = new Float32Array(size);
    this.covered = new Float32Array(size);
    const cousins = context.cousins.classes;
    this.promise = new Float32Array(cousins.size);
    for (let node = 1; node < size; node++) this.above[node] = Math.max(this.above[parent[node]], record[parent[node]]);
    for (let node = size - 1; node > 0; node--) {
      const up = parent[node];
      const mass = context.mass(node);
      const chance = record[node] === RULED_OUT ? 0 : chanceOf(record[node]);
      if (isLeaf(outline, node)) this.children[node] = RULED_OUT;
      this.children[up] += (record[node] * mass) / context.mass(up);
      this.below[up] = Math.max(this.below[up], this.below[node], record[node]);
      this.covered[up] += Math.max(this.covered[node], chance * mass);
      this.promise[cousins.of[node]] += chance * Math.sqrt(mass);
    }
    this.groups = context.groups.classes.means(record);
    this.cousins = cousins.means(record);
    this.namesakes = context.namesakes.means(record);
    this.groupContinuation = context.groups.classes.means(continuation);
    this.favourite = placeOfGreatest(this.promise);
    this.highest = this.cousins[placeOfGreatest(this.cousins)];
  }
}

function placeOfGreatest(values: Float32Array): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}
