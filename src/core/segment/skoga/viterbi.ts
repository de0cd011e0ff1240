// Sections 4.1 and 4.2: the label-constrained hierarchical Viterbi algorithm, from the leaves up.
import type { SiblingTree } from '../../analysis/content-tree.ts';
import { children, NONE } from '../../dom/page.ts';
import {
  CHILD_LABELS,
  childSlot,
  isContainer,
  isRecordPart,
  LABEL_COUNT,
  type Labelling,
  mayFollow,
  OTHNOD,
  REC_B,
  REC_I,
  REC_S,
  RECCMP,
  REGION,
  REGNOT,
  SLOT_NAMES,
  SUBREG,
  tripleSlot,
} from './labels.ts';
import type { Scorer } from './scorer.ts';

const IMPOSSIBLE = Number.NEGATIVE_INFINITY;
export const ANY_LABEL = 0xff;
export const COST_WIDTH = SLOT_NAMES.node.length;

export interface Constraints {
  /** By node: the labels that it may take, as bits. */
  readonly allowed?: Uint8Array;
  /** By node and node slot: what taking the label adds to the score. */
  readonly costs?: Float64Array;
}

/**
 * The lattice of a region's children has a state for each label that they may take, and one more for a note that only
 * notes precede. No sequence ends there, which is how a region comes to hold a record.
 */
const STATE_LABELS: readonly number[] = [...CHILD_LABELS[REGION], REGNOT];
const STATES = STATE_LABELS.length;
const LEADING_NOTE = STATES - 1;
const NOTE = STATE_LABELS.indexOf(REGNOT);
const states = STATE_LABELS.map((_, state) => state);

/** By state: the states that may come before it. */
const PREDECESSORS: readonly (readonly number[])[] = states.map((state) =>
  states.filter((before) => {
    if (STATE_LABELS[state] === REGNOT && (state === LEADING_NOTE) !== (before === LEADING_NOTE)) return false;
    return mayFollow(STATE_LABELS[before], STATE_LABELS[state]);
  }),
);
const MAY_START = states.map((state) => state !== NOTE && mayFollow(undefined, STATE_LABELS[state]));
const FINAL_STATES = states.filter((state) => state !== LEADING_NOTE && mayFollow(STATE_LABELS[state], undefined));

/** Where a node's forward scores start, for a parent that is REGION or SUBREG. */
const forwardAt = (node: number, parentLabel: number): number => (node * 2 + parentLabel) * STATES;

export interface Lattice {
  readonly tree: SiblingTree;
  readonly scorer: Scorer;
  /**
   * By node and label: the best score of its subtree (equation 14). Only under REGION does it include the node's own
   * features; for the other labels those depend on the parent's label, and are in `forward`.
   */
  readonly inside: Float64Array;
  /** Equation 10's F̂: the best score of a node's earlier siblings and itself, by parent's label and state. */
  readonly forward: Float64Array;
}

export function buildLattice(scorer: Scorer, { allowed, costs }: Constraints = {}): Lattice {
  const { tree } = scorer.matrix;
  const inside = new Float64Array(tree.size * LABEL_COUNT);
  const forward = new Float64Array(tree.size * 2 * STATES);
  const lattice = { tree, scorer, inside, forward };
  for (let parent = tree.size - 1; parent >= 0; parent--) {
    let [outside, components, notes, last] = [0, 0, 0, NONE];
    for (let node = parent + 1; node < tree.end[parent]; node = tree.end[node]) {
      const at = node * LABEL_COUNT;
      scorer.scoreNode(node);
      if (costs)
        for (let label = 0; label < COST_WIDTH; label++) scorer.node[label] += costs[node * COST_WIDTH + label];
      inside[at + REGION] += scorer.node[REGION];
      outside += Math.max(inside[at + OTHNOD], inside[at + REGION]);
      components += inside[at + RECCMP];
      notes += inside[at + REGNOT];
      if (last !== NONE) scorer.scorePair(node);
      advance(lattice, REGION, last, node);
      advance(lattice, SUBREG, last, node);
      last = node;
    }
    const at = parent * LABEL_COUNT;
    inside[at + REGION] = bestEnding(forward, REGION, last);
    inside[at + SUBREG] = bestEnding(forward, SUBREG, last);
    inside[at + REC_S] = inside[at + REC_B] = inside[at + REC_I] = inside[at + RECCMP] = components;
    inside[at + REGNOT] = notes;
    inside[at + OTHNOD] = outside;
    if (allowed === undefined || allowed[parent] === ANY_LABEL) continue;
    for (let label = 0; label < LABEL_COUNT; label++)
      if (!(allowed[parent] & (1 << label))) inside[at + label] = IMPOSSIBLE;
  }
  return lattice;
}

/** Equations 10, 16 and 18, for one child. The scorer holds that child's scores. */
function advance({ scorer, inside, forward }: Lattice, parentLabel: number, previous: number, node: number): void {
  const from = forwardAt(previous, parentLabel);
  const to = forwardAt(node, parentLabel);
  for (let state = 0; state < STATES; state++) {
    const label = STATE_LABELS[state];
    let best = IMPOSSIBLE;
    if (previous !== NONE) {
      const predecessors = PREDECESSORS[state];
      for (let i = 0; i < predecessors.length; i++) {
        const before = predecessors[i];
        const score = forward[from + before] + scorer.pair[tripleSlot(parentLabel, STATE_LABELS[before], label)];
        if (score > best) best = score;
      }
    } else if (MAY_START[state]) best = 0;
    const own = scorer.node[label] + scorer.child[childSlot(parentLabel, label)];
    forward[to + state] = best + own + inside[node * LABEL_COUNT + label];
  }
}

function bestEnding(forward: Float64Array, parentLabel: number, last: number): number {
  let best = IMPOSSIBLE;
  if (last !== NONE)
    for (const state of FINAL_STATES) best = Math.max(best, forward[forwardAt(last, parentLabel) + state]);
  return best;
}

// Sections 4.3 and 4.4: reading the best and the second-best labelling off the lattice, from the root down.
//
// Backtracking is a series of choices. The second-best labelling takes the runner-up at exactly one of them, the one
// where that loses least, and the best everywhere else. This is equations 22 to 29 in one rule, and it reaches
// changes at any depth, which equation 28 as printed does not.

export interface Decoding {
  readonly labels: Labelling;
  readonly score: number;
}

/** An outside node comes first, so that a tie makes no region. */
const UNDER_OTHNOD = CHILD_LABELS[OTHNOD].toReversed();

class Backtrack {
  readonly labels: Labelling;
  /** The node at which the runner-up loses least, and by how much. */
  closestNode = NONE;
  closestRegret = Number.POSITIVE_INFINITY;
  private readonly lattice: Lattice;
  private readonly deviateAt: number;

  constructor(lattice: Lattice, top: number, label: number, deviateAt: number) {
    const { tree } = lattice;
    this.lattice = lattice;
    this.deviateAt = deviateAt;
    this.labels = new Uint8Array(tree.size).fill(OTHNOD);
    this.labels[top] = label;
    for (let parent = top; parent < tree.end[top]; ) {
      const own = this.labels[parent];
      if (isContainer(own)) this.labelSequence(parent);
      else if (own === OTHNOD) this.labelOutside(parent);
      else {
        this.labels.fill(CHILD_LABELS[own][0], parent + 1, tree.end[parent]);
        parent = tree.end[parent];
        continue;
      }
      parent++;
    }
  }

  private choose(node: number, options: readonly number[], scoreOf: (option: number) => number): number {
    let [best, bestScore, second, secondScore] = [NONE, IMPOSSIBLE, NONE, IMPOSSIBLE];
    for (const option of options) {
      const score = scoreOf(option);
      if (score > bestScore) {
        second = best;
        secondScore = bestScore;
        best = option;
        bestScore = score;
      } else if (score > secondScore) {
        second = option;
        secondScore = score;
      }
    }
    if (bestScore - secondScore < this.closestRegret) {
      this.closestNode = node;
      this.closestRegret = bestScore - secondScore;
    }
    return node === this.deviateAt ? second : best;
  }

  private labelOutside(parent: number): void {
    const { tree, inside } = this.lattice;
    for (let node = parent + 1; node < tree.end[parent]; node = tree.end[node]) {
      this.labels[node] = this.choose(node, UNDER_OTHNOD, (label) => inside[node * LABEL_COUNT + label]);
    }
  }

  /** Equations 20 and 21. */
  private labelSequence(parent: number): void {
    const { tree, scorer, forward } = this.lattice;
    const parentLabel = this.labels[parent];
    let node = children(tree, parent).at(-1) as number;
    let state = this.choose(node, FINAL_STATES, (final) => forward[forwardAt(node, parentLabel) + final]);
    for (;;) {
      const label = STATE_LABELS[state];
      this.labels[node] = label;
      if (tree.previous[node] === NONE) return;
      scorer.scorePair(node);
      node = tree.previous[node];
      const at = forwardAt(node, parentLabel);
      state = this.choose(
        node,
        PREDECESSORS[state],
        (before) => forward[at + before] + scorer.pair[tripleSlot(parentLabel, STATE_LABELS[before], label)],
      );
    }
  }
}

/**
 * The best labelling, or undefined where the constraints allow none. Given a node and a label, it is the best
 * labelling of that subtree with that label at its top.
 */
export function best(lattice: Lattice, top = 0, label: number = OTHNOD): Decoding | undefined {
  const score = lattice.inside[top * LABEL_COUNT + label];
  return score === IMPOSSIBLE ? undefined : { labels: new Backtrack(lattice, top, label, NONE).labels, score };
}

/** The best labelling but one, which may tie with the best, or undefined where there is no other. */
export function secondBest(lattice: Lattice): Decoding | undefined {
  const score = lattice.inside[OTHNOD];
  if (score === IMPOSSIBLE) return undefined;
  const { closestNode, closestRegret } = new Backtrack(lattice, 0, OTHNOD, NONE);
  if (closestNode === NONE) return undefined;
  return { labels: new Backtrack(lattice, 0, OTHNOD, closestNode).labels, score: score - closestRegret };
}

// For each node, the margin from the best labelling to the best one that treats the node differently as a record. It
// takes one pass down the lattice, the mirror of Viterbi's pass up.

/** By node and label: the score of the best labelling that gives the node that label. */
function maxMarginals(lattice: Lattice): Float64Array {
  const { tree, inside } = lattice;
  const best = new Float64Array(tree.size * LABEL_COUNT).fill(IMPOSSIBLE);
  best[OTHNOD] = inside[OTHNOD];
  for (let parent = 0; parent < tree.size; parent++) {
    const up = parent * LABEL_COUNT;
    let inRecord = best[up + RECCMP];
    for (let label = 0; label < LABEL_COUNT; label++)
      if (isRecordPart(label)) inRecord = Math.max(inRecord, best[up + label]);
    let last = NONE;
    for (let node = parent + 1; node < tree.end[parent]; node = tree.end[node]) {
      const at = node * LABEL_COUNT;
      const without = best[up + OTHNOD] - Math.max(inside[at + OTHNOD], inside[at + REGION]);
      best[at + OTHNOD] = without + inside[at + OTHNOD];
      best[at + REGION] = without + inside[at + REGION];
      best[at + RECCMP] = inRecord;
      best[at + REGNOT] = best[up + REGNOT];
      last = node;
    }
    if (last !== NONE) passBack(lattice, best, parent, last);
  }
  return best;
}

/** Runs back along a node's children, with the best score of all that lies outside each one's forward score. */
function passBack({ tree, scorer, inside, forward }: Lattice, best: Float64Array, parent: number, last: number): void {
  let after = new Array<number>(2 * STATES).fill(IMPOSSIBLE);
  let before = after.slice();
  for (const parentLabel of [REGION, SUBREG]) {
    const at = parent * LABEL_COUNT + parentLabel;
    if (best[at] === IMPOSSIBLE) continue;
    const outside = best[at] - bestEnding(forward, parentLabel, last);
    for (const state of FINAL_STATES) after[parentLabel * STATES + state] = outside;
  }
  for (let node = last; node !== NONE; node = tree.previous[node]) {
    scorer.scoreNode(node);
    if (tree.previous[node] !== NONE) scorer.scorePair(node);
    before.fill(IMPOSSIBLE);
    for (let parentLabel = REGION; parentLabel <= SUBREG; parentLabel++) {
      for (let state = 0; state < STATES; state++) {
        const label = STATE_LABELS[state];
        const at = node * LABEL_COUNT + label;
        const rest = after[parentLabel * STATES + state];
        best[at] = Math.max(best[at], rest + forward[forwardAt(node, parentLabel) + state]);
        const own = rest + scorer.node[label] + scorer.child[childSlot(parentLabel, label)] + inside[at];
        for (const earlier of PREDECESSORS[state]) {
          const score = own + scorer.pair[tripleSlot(parentLabel, STATE_LABELS[earlier], label)];
          if (score > before[parentLabel * STATES + earlier]) before[parentLabel * STATES + earlier] = score;
        }
      }
    }
    [after, before] = [before, after];
  }
}

/** By node. `labels` is the best labelling of a lattice without costs. */
export function recordMargins(lattice: Lattice, labels: Labelling): Float64Array {
  const best = maxMarginals(lattice);
  return Float64Array.from(labels, (own, node) => {
    let rival = IMPOSSIBLE;
    for (let label = 0; label < LABEL_COUNT; label++) {
      if (label !== own && (isRecordPart(own) || isRecordPart(label)))
        rival = Math.max(rival, best[node * LABEL_COUNT + label]);
    }
    return best[OTHNOD] - rival;
  });
}
