// The part of the content tree that the decoder searches: the children of every node that has a possible record under
// it.
import type { SiblingTree } from '../../analysis/content-tree.ts';
import { NONE } from '../../dom/page.ts';
import { CHILD_LABELS, type Labelling, OTHNOD } from './labels.ts';

export interface PrunedTree extends SiblingTree {
  /** By node of the pruned tree: its node in the content tree. */
  readonly nodes: Int32Array;
}

/** `opened` is 1 for each content node whose children must be listed. Their ancestors are opened here, in place. */
export function prune(tree: SiblingTree, opened: Uint8Array): PrunedTree {
  let size = 1;
  for (let node = tree.size - 1; node > 0; node--) opened[tree.parent[node]] |= opened[node];
  for (let node = 1; node < tree.size; node++) size += opened[tree.parent[node]];
  const place = new Int32Array(tree.size);
  const nodes = new Int32Array(size);
  const parent = new Int32Array(size).fill(NONE);
  const previous = new Int32Array(size).fill(NONE);
  const end = new Int32Array(size);
  for (let node = 1, at = 1; at < size; node = opened[node] ? node + 1 : tree.end[node], at++) {
    place[node] = at;
    nodes[at] = node;
    parent[at] = place[tree.parent[node]];
    if (tree.previous[node] !== NONE) previous[at] = place[tree.previous[node]];
  }
  for (let at = size - 1; at >= 0; at--) {
    end[at] ||= at + 1;
    if (at > 0) end[parent[at]] ||= end[at];
  }
  return { size, nodes, parent, previous, end };
}

/** Labels for the whole content tree. What the pruned tree left out follows from the label above it. */
export function expandLabels(tree: SiblingTree, { size, nodes, end }: PrunedTree, labels: Labelling): Labelling {
  const whole = new Uint8Array(tree.size).fill(OTHNOD);
  for (let at = 0; at < size; at++) {
    whole[nodes[at]] = labels[at];
    if (end[at] === at + 1 && labels[at] !== OTHNOD) {
      whole.fill(CHILD_LABELS[labels[at]][0], nodes[at] + 1, tree.end[nodes[at]]);
    }
  }
  return whole;
}
