// The lists that compete to be a page's main one, with what several of their features read. Long lists are judged on a sample.
import { children } from '../../../dom/page.ts';
import { mix } from '../../../hashing.ts';
import type { Run } from '../../records/records.ts';
import type { DecodedPage } from '../decode.ts';
import type { Context } from '../features/context.ts';
import { type Grouping, rootOf } from '../labels.ts';
import type { NodeScores } from '../node-scores.ts';
import { alternativesTo, ORIGINS } from './alternatives.ts';
import { type Doubts, doubtsAmong } from './doubts.ts';

const SAMPLE_SIZE = 24;

/** Evenly spread, with the first and the last. */
export const sampleWithEnds = <Item>(items: readonly Item[]): readonly Item[] =>
  items.length <= SAMPLE_SIZE
    ? items
    : Array.from({ length: SAMPLE_SIZE }, (_, i) => items[Math.round((i * (items.length - 1)) / (SAMPLE_SIZE - 1))]);

export class Contender implements Grouping {
  readonly context: Context;
  readonly scores: NodeScores;
  readonly runs: readonly Run[];
  /** A bit for each of `ORIGINS` that gave it. */
  origins = 0;
  /** Whether it is one of the decoder's regions. */
  isDecoded = false;
  /** Where it has doubted records, their doubts. */
  doubts: Doubts | undefined;
  /** The longest of the decoder's regions that it overlaps, or is. */
  decoded: Contender | undefined;
  readonly sample: readonly Run[];
  /** By record of the sample: the mean score of its parts, and its text length. */
  readonly recordScores: readonly number[];
  readonly lengths: readonly number[];
  readonly score: number;
  readonly root: number;
  /** The first node of the first record and of the middle one, and the end of the last. */
  readonly from: number;
  readonly middle: number;
  readonly to: number;
  readonly parents: number;
  /** The records' siblings that are in none of them. */
  readonly leftOut: readonly number[];
  readonly textLength: number;
  /** The sum of the roots of the records' lengths, and the same by the chance that each part is one. */
  readonly size: number;
  readonly expected: number;
  /** The other contenders that share text with it, and those that do not. */
  readonly overlapping = new Map<Contender, number>();
  readonly apart: Contender[] = [];

  constructor(context: Context, scores: NodeScores, runs: readonly Run[]) {
    const { tree, stats } = context;
    this.context = context;
    this.scores = scores;
    this.runs = runs;
    this.sample = sampleWithEnds(runs);
    this.recordScores = this.sample.map((run) => run.reduce((sum, node) => sum + scores.record[node], 0) / run.length);
    this.lengths = this.sample.map((run) => this.within(stats.running.textLength, run));
    this.score = this.recordScores.reduce((sum, score) => sum + score) / this.sample.length;
    const last = runs[runs.length - 1];
    [this.from, this.middle, this.to] = [runs[0][0], runs[runs.length >> 1][0], tree.end[last[last.length - 1]]];
    this.root = rootOf(tree, runs);
    const parents = new Set<number>();
    const isPart = new Uint8Array(this.to - this.from);
    let [textLength, size, expected] = [0, 0, 0];
    for (const run of runs) {
      const length = this.within(stats.running.textLength, run);
      textLength += length;
      size += Math.sqrt(length);
      parents.add(tree.parent[run[0]]);
      for (const node of run) {
        isPart[node - this.from] = 1;
        expected += scores.expected[node];
      }
    }
    [this.textLength, this.size, this.expected, this.parents] = [textLength, size, expected, parents.size];
    const isLeftOut = (node: number): boolean => node < this.from || node >= this.to || !isPart[node - this.from];
    this.leftOut = [...parents].flatMap((parent) => children(tree, parent).filter(isLeftOut));
  }

  /** How many of something, given as a running total, a record holds. */
  within(running: Int32Array, run: Run): number {
    return running[this.context.tree.end[run[run.length - 1]]] - running[run[0]];
  }

  sharedText({ runs, from, to }: Contender): number {
    if (to <= this.from || this.to <= from) return 0;
    const { end } = this.context.tree;
    const { textLength } = this.context.stats.running;
    let shared = 0;
    for (let i = 0, j = 0; i < this.runs.length && j < runs.length; ) {
      const [a, b] = [this.runs[i], runs[j]];
      const [endA, endB] = [end[a[a.length - 1]], end[b[b.length - 1]]];
      shared += Math.max(0, textLength[Math.min(endA, endB)] - textLength[Math.max(a[0], b[0])]);
      if (endA <= endB) i++;
      else j++;
    }
    return shared;
  }
}

/** Tells each list how it stands to the others. */
function compared(lists: readonly Contender[]): readonly Contender[] {
  lists.forEach((a, i) => {
    for (const b of lists.slice(0, i)) {
      const shared = a.sharedText(b);
      if (shared > 0) {
        a.overlapping.set(b, shared);
        b.overlapping.set(a, shared);
      } else {
        a.apart.push(b);
        b.apart.push(a);
      }
    }
  });
  for (const list of lists) {
    const decoded = [list, ...list.overlapping.keys()].filter(({ isDecoded }) => isDecoded);
    [list.decoded] = decoded.sort((a, b) => b.textLength - a.textLength);
  }
  return lists;
}

/** A page of many small regions has no main list among them but for its longest. */
const MOST_DECODED = 24;
/**
 * A list is not ranked where fewer of its records are expected than this share of the likeliest list's, unless the
 * nodes on its path are more likely records than not.
 */
const LEAST_SHARE = 0.3;

/** A list with a second copy of itself says nothing that it does not say alone. */
const isDoubled = (runs: readonly Run[], doubts: Doubts | undefined): boolean =>
  2 * runs.filter((run) => doubts?.get(run) === 'copy').length >= runs.length;

const keyOf = (runs: readonly Run[]): number => runs.reduce((hash, run) => mix(mix(hash, run[0]), run.length), 0);
const longestOf = (lists: readonly (readonly Run[])[]): (readonly Run[])[] =>
  lists.toSorted((a, b) => b.length - a.length).slice(0, MOST_DECODED);

/** The decoder's lists and the alternatives to them, each with and without its doubted records. */
export function contendersOf(page: DecodedPage, scores: NodeScores): readonly Contender[] {
  const { context } = page;
  const known = new Map<number, Contender>();
  let least = 0;
  const add = (runs: readonly Run[], origins: number, doubts?: Doubts): Contender => {
    const key = keyOf(runs);
    const list = known.get(key) ?? Object.assign(new Contender(context, scores, runs), { doubts });
    known.set(key, list);
    list.origins |= origins;
    if (!list.doubts) least = Math.max(least, LEAST_SHARE * list.expected);
    return list;
  };
  for (const runs of longestOf(page.decoded.map(({ runs }) => runs))) add(runs, 1).isDecoded = true;
  for (const runs of longestOf(page.labelled))
    if (runs.some((run) => page.doubts.has(run)) && !isDoubled(runs, page.doubts)) add(runs, 1, page.doubts);
  const isWorthRanking = (runs: readonly Run[], expected: number): boolean =>
    expected >= least || scores.samePath[context.samePath.classes.of[runs[0][0]]] > 0;
  // The root of the page can be no region.
  const isList = (runs: readonly Run[]): boolean => runs.length > 0 && rootOf(context.tree, runs) > 0;
  for (const [origin, runs] of alternativesTo(page, scores)) {
    let expected = 0;
    for (const run of runs) for (const node of run) expected += scores.expected[node];
    if (runs.length === 0 || !isWorthRanking(runs, expected)) continue;
    const bit = 1 << ORIGINS.indexOf(origin);
    const same = known.get(keyOf(runs));
    const doubts = same && !same.doubts ? undefined : doubtsAmong(page, [runs]);
    const undoubted = doubts?.size ? runs.filter((run) => !doubts.has(run)) : runs;
    if (isList(undoubted)) add(undoubted, bit);
    if (undoubted !== runs && isList(runs) && !isDoubled(runs, doubts)) add(runs, bit, doubts);
  }
  return compared([...known.values()].filter((list) => list.isDecoded || isWorthRanking(list.runs, list.expected)));
}
