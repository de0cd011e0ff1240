// How classes of siblings recur along their sequence: Table I's intervals, span and pivot score.
import { nextSibling } from '../../../analysis/content-tree.ts';
import type { PageAnalysis } from '../../../analysis/page-analysis.ts';
import { NONE } from '../../../dom/page.ts';
import type { Classes } from './occurrences.ts';

/** Table I's σ, which keeps a perfectly regular class from dividing by zero. */
const SIGMA = 0.01;
/** A class leads only if it recurs at least this often, relative to the commonest among its siblings. */
const LEADING_SHARE = 0.6;

/** By class. */
export interface Intervals {
  readonly interval: Float32Array;
  readonly variance: Float32Array;
  /** The siblings from its first occurrence to its last. */
  readonly span: Int32Array;
}

/** By node: its place among its siblings, from 0. */
export function siblingIndexes({ tree }: PageAnalysis): Int32Array {
  const index = new Int32Array(tree.size);
  for (let node = 1; node < tree.size; node++) {
    if (tree.previous[node] !== NONE) index[node] = index[tree.previous[node]] + 1;
  }
  return index;
}

export function intervalsOf(classes: Classes, index: Int32Array): Intervals {
  const interval = new Float32Array(classes.size);
  const variance = new Float32Array(classes.size);
  const span = new Int32Array(classes.size);
  for (let id = 0; id < classes.size; id++) {
    span[id] = index[classes.last[id]] - index[classes.first[id]] + 1;
    const gaps = classes.count[id] - 1;
    if (gaps === 0) continue;
    interval[id] = (span[id] - 1) / gaps;
    for (let node = classes.first[id]; classes.next[node] !== NONE; node = classes.next[node]) {
      variance[id] += (index[classes.next[node]] - index[node] - interval[id]) ** 2 / gaps;
    }
  }
  return { interval, variance, span };
}

/** By class. One that occurs once has no intervals, and so nothing to its credit. */
export function pivotScores({ tree }: PageAnalysis, groups: Classes, { variance }: Intervals): Float32Array {
  const score = new Float32Array(groups.size);
  const highest = new Float32Array(tree.size);
  for (let id = 1; id < groups.size; id++) {
    const parent = tree.parent[groups.first[id]];
    const regularity = groups.count[id] > 1 ? groups.count[id] / (variance[id] + SIGMA) : 0;
    score[id] = regularity - highest[parent];
    highest[parent] = Math.max(highest[parent], score[id]);
  }
  return score;
}

/** A sequence of siblings cut into periods, each from one occurrence of its leading class to the next. */
export interface Periods {
  /** By parent: the first class among its children to recur about as often as any, or `NONE`. */
  readonly leader: Int32Array;
  /** By node: how many siblings back the leading class last stood, or `NONE` before its first. */
  readonly phase: Int32Array;
  /** By node: the end, in document order, of the siblings from it to the next of its own class. */
  readonly segmentEnd: Int32Array;
}

export function periodsOf({ tree }: PageAnalysis, groups: Classes, { interval }: Intervals): Periods {
  const leader = new Int32Array(tree.size).fill(NONE);
  const phase = new Int32Array(tree.size).fill(NONE);
  const segmentEnd = new Int32Array(tree.size);
  const commonest = new Int32Array(tree.size);
  segmentEnd[0] = tree.size;
  for (let node = 1; node < tree.size; node++) {
    commonest[tree.parent[node]] = Math.max(commonest[tree.parent[node]], groups.countOf(node));
  }
  for (let node = 1; node < tree.size; node++) {
    const [parent, before, id] = [tree.parent[node], tree.previous[node], groups.of[node]];
    const count = groups.count[id];
    if (leader[parent] === NONE && count > 1 && (count >= LEADING_SHARE * commonest[parent] || count >= 8))
      leader[parent] = id;
    if (leader[parent] === id) phase[node] = 0;
    else if (before !== NONE && phase[before] !== NONE) phase[node] = phase[before] + 1;
    if (groups.next[node] !== NONE) {
      segmentEnd[node] = groups.next[node];
      continue;
    }
    // The last segment is taken to be as long as the others, up to a bound that keeps this linear.
    let last = node;
    for (let left = Math.min(Math.round(interval[id]), 16) - 1; left > 0 && nextSibling(tree, last) !== NONE; left--) {
      last = tree.end[last];
    }
    segmentEnd[node] = tree.end[last];
  }
  return { leader, phase, segmentEnd };
}
