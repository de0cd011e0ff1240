// A page's candidate lists, with what several of their features read. Long lists are judged on a sample.
import { children, commonAncestor } from '../../../dom/page.ts';
import { mix } from '../../../hashing.ts';
import type { Run } from '../../records/records.ts';
import type { DecodedPage, Proposal } from '../decode.ts';
import type { Context } from '../features/context.ts';
import type { NodeScores } from '../node-scores.ts';
import { prunedAmong } from '../pruning.ts';
import { alternativesTo, ORIGINS } from './alternatives.ts';

const SAMPLE_SIZE = 24;

/** Evenly spread, with the first and the last. */
export const sampleOf = <Item>(items: readonly Item[]): readonly Item[] =>
  items.length <= SAMPLE_SIZE
    ? items
    : Array.from({ length: SAMPLE_SIZE }, (_, i) => items[Math.round((i * (items.length - 1)) / (SAMPLE_SIZE - 1))]);

export class Candidate {
  readonly context: Context;
  readonly scores: NodeScores;
  readonly runs: readonly Run[];
  /** A bit for each of `ORIGINS` that gave it. */
  origins = 0;
  /** The decoder's region, where it is one. */
  proposal: Proposal | undefined;
  /** The longest of the decoder's regions that it overlaps, or is. */
  decoded: Candidate | undefined;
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
  /** The other candidates that share text with it, and those that do not. */
  readonly overlapping = new Map<Candidate, number>();
  readonly apart: Candidate[] = [];

  constructor(context: Context, scores: NodeScores, runs: readonly Run[]) {
    const { tree, stats } = context;
    this.context = context;
    this.scores = scores;
    this.runs = runs;
    this.sample = sampleOf(runs);
    this.recordScores = this.sample.map((run) => run.reduce((sum, node) => sum + scores.record[node], 0) / run.length);
    this.lengths = this.sample.map((run) => this.within(stats.running.textLength, run));
    this.score = this.recordScores.reduce((sum, score) => sum + score) / this.sample.length;
    const last = runs[runs.length - 1];
    [this.from, this.middle, this.to] = [runs[0][0], runs[runs.length >> 1][0], tree.end[last[last.length - 1]]];
    this.root = commonAncestor(tree, tree.parent[this.from], tree.parent[last[0]]);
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

  sharedText({ runs, from, to }: Candidate): number {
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

/** A page of many small regions has no main list among them but for its longest. */
const MOST_PROPOSALS = 24;
/** A list is not ranked where fewer of its records are expected than this share of the likeliest list's. */
const LEAST_SHARE = 0.3;

export function candidatesOf(page: DecodedPage, scores: NodeScores): Candidate[] {
  const { context } = page;
  const known = new Map<number, Candidate>();
  const candidateFor = (runs: readonly Run[]): Candidate => {
    const key = runs.reduce((hash, run) => mix(mix(hash, run[0]), run.length), 0);
    const candidate = known.get(key) ?? new Candidate(context, scores, runs);
    known.set(key, candidate);
    return candidate;
  };
  for (const proposal of page.proposals.toSorted((a, b) => b.runs.length - a.runs.length).slice(0, MOST_PROPOSALS))
    Object.assign(candidateFor(proposal.runs), { proposal, origins: 1 });
  for (const [origin, whole] of alternativesTo(page, scores)) {
    const pruned = prunedAmong(page, whole);
    const runs = whole.filter((run) => !pruned.has(run));
    // The root of the page can be no region.
    if (runs.length > 0 && commonAncestor(context.tree, context.tree.parent[runs[0][0]], runs[runs.length - 1][0]) > 0)
      candidateFor(runs).origins |= 1 << ORIGINS.indexOf(origin);
  }
  const most = Math.max(...Array.from(known.values(), ({ expected }) => expected));
  const least = LEAST_SHARE * most;
  const candidates = [...known.values()].filter(({ proposal, expected }) => proposal || expected >= least);
  candidates.forEach((a, i) => {
    for (const b of candidates.slice(0, i)) {
      const shared = a.sharedText(b);
      for (const [one, other] of [
        [a, b],
        [b, a],
      ]) {
        if (shared > 0) one.overlapping.set(other, shared);
        else one.apart.push(other);
      }
    }
  });
  for (const list of candidates) {
    const decoded = [list, ...list.overlapping.keys()].filter(({ proposal }) => proposal);
    [list.decoded] = decoded.sort((a, b) => b.textLength - a.textLength);
  }
  return candidates;
}
