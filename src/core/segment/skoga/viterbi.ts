// Sections 4.1 and 4.2: the label-constrained hierarchical Viterbi algorithm, from the leaves up.
import type { SiblingTree } from '../../analysis/content-tree.ts';
import { NONE } from '../../dom/page.ts';
import {
  CHILD_LABELS,
  childSlot,
  LABEL_COUNT,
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

export const IMPOSSIBLE = Number.NEGATIVE_INFINITY;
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
export const STATE_LABELS: readonly number[] = [...CHILD_LABELS[REGION], REGNOT];
export const STATES = STATE_LABELS.length;
const LEADING_NOTE = STATES - 1;
const NOTE = STATE_LABELS.indexOf(REGNOT);
const states = STATE_LABELS.map((_, state) => state);

/** By state: the states that may come before it. */
export const PREDECESSORS: readonly (readonly number[])[] = states.map((state) =>
  states.filter((before) => {
    if (STATE_LABELS[state] === REGNOT && (state === LEADING_NOTE) !== (before === LEADING_NOTE)) return false;
    return mayFollow(STATE_LABELS[before], STATE_LABELS[state]);
  }),
);
const MAY_START = states.map((state) => state !== NOTE && mayFollow(undefined, STATE_LABELS[state]));
export const FINAL_STATES = states.filter(
  (state) => state !== LEADING_NOTE && mayFollow(STATE_LABELS[state], undefined),
);

/** Where a node's forward scores start, for a parent that is REGION or SUBREG. */
export const forwardAt = (node: number, parentLabel: number): number => (node * 2 + parentLabel) * STATES;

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

export function bestEnding(forward: Float64Array, parentLabel: number, last: number): number {
  let best = IMPOSSIBLE;
  if (last !== NONE)
    for (const state of FINAL_STATES) best = Math.max(best, forward[forwardAt(last, parentLabel) + state]);
  return best;
}
