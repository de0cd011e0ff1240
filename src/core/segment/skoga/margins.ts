// For each node, the margin from the best labelling to the best one that treats the node differently as a record. It
// takes one pass down the lattice, the mirror of Viterbi's pass up.
import { NONE } from '../../dom/page.ts';
import {
  childSlot,
  isRecordPart,
  LABEL_COUNT,
  type Labelling,
  OTHNOD,
  RECCMP,
  REGION,
  REGNOT,
  SUBREG,
  tripleSlot,
} from './labels.ts';
import {
  bestEnding,
  FINAL_STATES,
  forwardAt,
  IMPOSSIBLE,
  type Lattice,
  PREDECESSORS,
  STATE_LABELS,
  STATES,
} from './viterbi.ts';

/** By node and label: the score of the best labelling that gives the node that label. */
export function maxMarginals(lattice: Lattice): Float64Array {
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
