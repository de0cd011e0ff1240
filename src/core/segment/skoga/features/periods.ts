// How kinds of sibling recur along their sequence: Table I's intervals, span and pivot score, and three ways to see
// where a record of several siblings begins.
import { nextSibling } from '../../../analysis/content-tree.ts';
import { type PageAnalysis, textLengthOf } from '../../../analysis/page-analysis.ts';
import { NONE } from '../../../dom/page.ts';
import { mix } from '../../../hashing.ts';
import { type Classes, classesBy } from './classes.ts';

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

// Where records are runs of siblings, each kind of part comes once a record. So the count that most parts share, the
// modal count, is the number of records, and the part that comes first at that count opens each one.

export interface Periodicity {
  /** Siblings of one tag, class and setting. They are finer than groups, in which all rows of a table may be alike. */
  readonly shapes: Classes;
  /** By parent. 0 where no child recurs. */
  readonly modalCount: Int32Array;
  /**
   * By shape: how many shapes of the modal count have their first occurrence before its first, and their last before
   * its last.
   */
  readonly opens: Uint8Array;
  readonly closes: Uint8Array;
  /** By node: how many siblings back the opening shape last stood, or `NONE`. */
  readonly phase: Int32Array;
}

const isNearMode = (count: number, modalCount: number): boolean =>
  count > 1 && Math.abs(count - modalCount) <= modalCount * 0.25;

export function periodicityOf(analysis: PageAnalysis): Periodicity {
  const { tree, naming, stats } = analysis;
  const { size, end, parent, top } = tree;
  const shapes = classesBy(analysis, (node) => {
    const start = stats.firstFont[node] * 2 + stats.startsWithDigit[node];
    const holds = Math.min(stats.childCount[node], 2) + (stats.longestLink[node] > 0 ? 4 : 0);
    return mix(mix(parent[node], naming.signature[top[node]]), start * 8 + holds);
  });
  const modalCount = new Int32Array(size);
  const opens = new Uint8Array(shapes.size);
  const closes = new Uint8Array(shapes.size);
  const phase = new Int32Array(size).fill(NONE);
  const votes = new Float32Array(size + 1);
  for (let up = 0; up < size; up++) {
    if (stats.childCount[up] < 3) continue;
    let best = 0;
    for (let node = up + 1; node < end[up]; node = end[node]) {
      const count = shapes.countOf(node);
      if (count === 1) continue;
      votes[count] += Math.sqrt(textLengthOf(analysis, node));
      if (votes[count] > votes[best]) best = count;
    }
    modalCount[up] = best;
    let [opened, closed, since] = [0, 0, NONE];
    for (let node = up + 1; node < end[up]; node = end[node]) {
      const id = shapes.of[node];
      const counted = isNearMode(shapes.count[id], best);
      votes[shapes.count[id]] = 0;
      if (shapes.first[id] === node) opens[id] = Math.min(counted ? opened++ : opened, 255);
      if (shapes.last[id] === node) closes[id] = Math.min(counted ? closed++ : closed, 255);
      if (counted && opens[id] === 0) since = 0;
      else if (since !== NONE) since++;
      phase[node] = since;
    }
  }
  return { shapes, modalCount, opens, closes, phase };
}

// Lists are often numbered by hand, and then the numbers say where each record begins.

/** A rank is followed by the next one within this many siblings. */
const MOST_PARTS = 16;

export interface RankNumbers {
  /** By parent: how many children start with a number that is one more or less than a near sibling's. */
  readonly count: Int32Array;
  /** By node: how many siblings back such a child last stood, or `NONE`. */
  readonly phase: Int32Array;
}

export function rankingOf({ tree: { size, parent, previous }, stats: { firstNumber } }: PageAnalysis): RankNumbers {
  const count = new Int32Array(size);
  const phase = new Int32Array(size).fill(NONE);
  for (let node = 1; node < size; node++) {
    if (firstNumber[node] < 2) continue;
    for (let at = previous[node], left = MOST_PARTS; at !== NONE && left > 0; at = previous[at], left--) {
      if (firstNumber[at] !== firstNumber[node] - 1) continue;
      phase[at] = phase[node] = 0;
      break;
    }
  }
  for (let node = 1; node < size; node++) {
    if (phase[node] === 0) count[parent[node]]++;
    else if (previous[node] !== NONE && phase[previous[node]] !== NONE) phase[node] = phase[previous[node]] + 1;
  }
  return { count, phase };
}
