// The part of the outline that the decoder searches: the children of every node that has a possible record under it.
import type { SiblingTree } from '../../analysis/content-tree.ts';
import { NONE } from '../../dom/page.ts';
import { CHILD_LABELS, type Labelling, OTHNOD } from './labels.ts';

export interface Shortlist extends SiblingTree {
  /** By node of the shortlist: its node in the outline. */
  readonly nodes: Int32Array;
}

/** `opened` is 1 for each outline node whose children must be listed. Their ancestors are opened here, in place. */
export function shortlistOf(outline: SiblingTree, opened: Uint8Array): Shortlist {
  let size = 1;
  for (let node = outline.size - 1; node > 0; node--) opened[outline.parent[node]] |= opened[node];
  for (let node = 1; node < outline.size; node++) size += opened[outline.parent[node]];
  const place = new Int32Array(outline.size);
  const nodes = new Int32Array(size);
  const parent = new Int32Array(size).fill(NONE);
  const previous = new Int32Array(size).fill(NONE);
  const end = new Int32Array(size);
  for (let node = 1, at = 1; at < size; node = opened[node] ? node + 1 : outline.end[node], at++) {
    place[node] = at;
    nodes[at] = node;
    parent[at] = place[outline.parent[node]];
    if (outline.previous[node] !== NONE) previous[at] = place[outline.previous[node]];
  }
  for (let at = size - 1; at >= 0; at--) {
    end[at] ||= at + 1;
    if (at > 0) end[parent[at]] ||= end[at];
  }
  return { size, nodes, parent, previous, end };
}

/** Labels for the whole outline. What the shortlist left out follows from the label above it. */
export function outlineLabels(outline: SiblingTree, { size, nodes, end }: Shortlist, labels: Labelling): Labelling {
  const whole = new Uint8Array(outline.size).fill(OTHNOD);
  for (let at = 0; at < size; at++) {
    whole[nodes[at]] = labels[at];
    if (end[at] === at + 1 && labels[at] !== OTHNOD) {
      whole.fill(CHILD_LABELS[labels[at]][0], nodes[at] + 1, outline.end[nodes[at]]);
    }
  }
  return whole;
}
