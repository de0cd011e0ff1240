// Sections 4.3 and 4.4: reading the best and the second-best labelling off the lattice, from the root down.
//
// Backtracking is a series of choices. The second-best labelling takes the runner-up at exactly one of them, the one
// where that loses least, and the best everywhere else. This is equations 22 to 29 in one rule, and it reaches
// changes at any depth, which equation 28 as printed does not.
import { children, NONE } from '../../dom/page.ts';
import { CHILD_LABELS, isContainer, LABEL_COUNT, type Labelling, OTHNOD, tripleSlot } from './labels.ts';
import { FINAL_STATES, forwardAt, IMPOSSIBLE, type Lattice, PREDECESSORS, STATE_LABELS } from './viterbi.ts';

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
