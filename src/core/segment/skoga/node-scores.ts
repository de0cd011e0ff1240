// Beyond the paper: the classifiers' odds that each node is a record or part of one, and how those odds stand against
// the odds of the nodes round it. The SVM takes them as features.
import { isLeaf } from '../../analysis/content-tree.ts';
import { type BoostedTrees, chanceOf, FeatureCache } from '../../classifier/boosted-trees.ts';
import { NONE } from '../../dom/page.ts';
import { mix } from '../../hashing.ts';
import type { Context } from './features/context.ts';

export interface NodeClassifiers {
  /** A few coarse trees that rule out most nodes. */
  readonly prefilter: BoostedTrees<Context>;
  /** Whether a node that passes is REC-S, REC-B or REC-I. */
  readonly record: BoostedTrees<Context>;
  /** Whether such a node is REC-I. */
  readonly continuation: BoostedTrees<Context>;
}

/** The log odds of a node that is ruled out. */
export const RULED_OUT = -9;
/** A node whose prefilter score falls below this is ruled out. */
export const PREFILTER_FLOOR = -6;
/** The remaining trees are skipped once a score leaves this range, and so is all inside a node above it. */
export const SCORE_FLOOR = -5.5;
const SCORE_CEILING = 3.5;
/** Below this score of being a record's part, it does not matter which part. */
const CONTINUATION_FLOOR = -4.5;

/** A page with what a model's node classifiers say of it. */
export interface ScoredPage {
  readonly context: Context;
  readonly scores?: NodeScores;
}

export function scoreNodes(context: Context, classifiers?: NodeClassifiers): ScoredPage {
  return { context, scores: classifiers && new NodeScores(context, classifiers) };
}

/** All by node, except where a class is named. Odds are logarithms. */
export class NodeScores {
  readonly record: Float32Array;
  readonly continuation: Float32Array;
  /** The chance that it is a record's part, times the root of its length: the larger counts for more. */
  readonly expected: Float32Array;
  /** The highest odds of an ancestor, and of a descendant. */
  readonly above: Float32Array;
  readonly below: Float32Array;
  /** The children's odds, averaged by text length. */
  readonly children: Float32Array;
  /** The text length of the descendants that are expected to be records. */
  readonly covered: Float32Array;
  /** By group, by class of same-path nodes and by class of same-class nodes: the mean odds. */
  readonly groups: Float32Array;
  readonly samePath: Float32Array;
  readonly sameClass: Float32Array;
  readonly groupContinuation: Float32Array;
  /** By class of same-path nodes: how many records it is expected to hold, the larger counting for more. */
  readonly promise: Float32Array;
  /** The class of same-path nodes with the most promise. */
  readonly favourite: number;
  /** The highest mean odds of a class of same-path nodes. */
  readonly highest: number;

  constructor(context: Context, classifiers: NodeClassifiers) {
    const { tree } = context;
    const { size, parent, end, previous } = tree;
    const odds = (): Float32Array => new Float32Array(size).fill(RULED_OUT);
    const record = odds();
    const continuation = odds();
    const cache = new FeatureCache(context, classifiers.prefilter.known);
    const cachedFor = scoreCache(context);
    // The parts of a record can look alike, and differ only in their place.
    const isAmongParts = (node: number): boolean =>
      previous[node] !== NONE && (continuation[previous[node]] > 0 || continuation[previous[previous[node]]] > 0);
    for (
      let node = 1, copied = 0;
      node < size;
      node = record[node] > SCORE_CEILING || node < copied ? end[node] : node + 1
    ) {
      const cached = isAmongParts(node) ? node : cachedFor(node);
      if (cached !== node) {
        const length = Math.min(end[node] - node, end[cached] - cached);
        record.copyWithin(node, cached, cached + length);
        continuation.copyWithin(node, cached, cached + length);
        if (length > 1) copied = end[node];
        continue;
      }
      if (classifiers.prefilter.score(cache, node, PREFILTER_FLOOR) < PREFILTER_FLOOR) continue;
      record[node] = Math.max(RULED_OUT, classifiers.record.score(cache, node, SCORE_FLOOR, SCORE_CEILING));
      if (previous[node] !== NONE && record[node] > CONTINUATION_FLOOR) {
        continuation[node] = classifiers.continuation.score(cache, node, SCORE_FLOOR, SCORE_CEILING);
      }
    }
    this.record = record;
    this.continuation = continuation;
    this.expected = new Float32Array(size);
    this.above = odds();
    this.below = odds();
    this.children = new Float32Array(size);
    this.covered = new Float32Array(size);
    const samePath = context.samePath.classes;
    this.promise = new Float32Array(samePath.size);
    for (let node = 1; node < size; node++) this.above[node] = Math.max(this.above[parent[node]], record[parent[node]]);
    for (let node = size - 1; node > 0; node--) {
      const up = parent[node];
      const textLength = context.textLength(node);
      const chance = record[node] === RULED_OUT ? 0 : chanceOf(record[node]);
      if (isLeaf(tree, node)) this.children[node] = RULED_OUT;
      this.children[up] += (record[node] * textLength) / context.textLength(up);
      this.below[up] = Math.max(this.below[up], this.below[node], record[node]);
      this.covered[up] += Math.max(this.covered[node], chance * textLength);
      this.expected[node] = chance * Math.sqrt(textLength);
      this.promise[samePath.of[node]] += chance * Math.sqrt(textLength);
    }
    this.groups = context.groups.classes.means(record);
    this.samePath = samePath.means(record);
    this.sameClass = context.sameClass.means(record);
    this.groupContinuation = context.groups.classes.means(continuation);
    this.favourite = placeOfGreatest(this.promise);
    this.highest = this.samePath[placeOfGreatest(this.samePath)];
  }
}

function placeOfGreatest(values: Float32Array): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

// Inside a list the classifiers say the same of like siblings, so one of them can stand in for the rest.

/** Only a sibling with this many others on either side shares a score. */
const DISTANCE = 2;

/**
 * Returns a function that gives the first node like this one, in shape, size and neighbours. It takes nodes in order.
 */
function scoreCache(context: Context): (node: number) => number {
  const { tree, stats, index, periodicity } = context;
  const firsts = new Map<number, number>();
  return (node) => {
    if (index[node] < DISTANCE || stats.childCount[tree.parent[node]] - index[node] <= DISTANCE) return node;
    const shape = periodicity.shapes.of;
    const setting = mix(mix(shape[node], shape[tree.previous[node]]), shape[tree.end[node]]);
    const size = mix(Math.clz32(context.textLength(node)), tree.end[node] - node);
    const key = mix(mix(setting, size), mix(context.group(node), tree.separator[node]));
    if (!firsts.has(key)) firsts.set(key, node);
    return firsts.get(key) as number;
  };
}
