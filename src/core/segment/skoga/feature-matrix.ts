// Φ(x): a page in a model's terms.

import { levelOf } from '../../classifier/feature.ts';
import { NONE } from '../../dom/page.ts';
import type { Context } from './features/context.ts';
import type { FeatureSpace } from './features/space.ts';
import { type Marks, marksOf } from './features/tokens.ts';
import { type Shortlist, shortlistOf } from './pruned-tree.ts';

/** A node with lower log odds than these is not worth decoding. */
const POSSIBLE = -5.5;

export interface Description {
  readonly tree: Shortlist;
  /** A row a node, with a level for each measure of the space. */
  readonly levels: Uint8Array;
  /** Node `n` has the marks whose weights start at `marks[i]`, for `i` from `markStart[n]` up to `markStart[n + 1]`. */
  readonly markStart: Int32Array;
  readonly marks: Int32Array;
  /** By outline node: 1 where the model was taught that records stand among its children. */
  readonly taught: Uint8Array;
}

function taughtNodes(size: number, { taught }: FeatureSpace, marks?: Marks): Uint8Array {
  const found = new Uint8Array(size);
  if (marks === undefined) return found;
  const isTaught = marks.names.map((name) => taught.has(name));
  for (let node = 1; node < size; node++) {
    for (let i = marks.start[node]; i < marks.start[node + 1]; i++) if (isTaught[marks.ids[i]]) found[node] = 1;
  }
  return found;
}

function knownMarks(tree: Shortlist, space: FeatureSpace, all?: Marks): Pick<Description, 'markStart' | 'marks'> {
  const markStart = new Int32Array(tree.size + 1);
  if (all === undefined) return { markStart, marks: new Int32Array() };
  const offsets = all.names.map((name) => space.markOffsets.get(name) ?? NONE);
  const marks: number[] = [];
  tree.nodes.forEach((node, at) => {
    for (let i = all.start[node]; i < all.start[node + 1]; i++) {
      if (offsets[all.ids[i]] !== NONE) marks.push(offsets[all.ids[i]]);
    }
    markStart[at + 1] = marks.length;
  });
  return { markStart, marks: Int32Array.from(marks) };
}

export function describe(context: Context, space: FeatureSpace): Description {
  const { outline, outlook } = context;
  const marks = space.markOffsets.size + space.taught.size > 0 ? marksOf(context.survey) : undefined;
  const taught = taughtNodes(outline.size, space, marks);
  const opened = taught.slice();
  for (let node = 1; node < outline.size; node++) {
    if (outlook === undefined || outlook.record[node] > POSSIBLE) opened[outline.parent[node]] = 1;
  }
  const tree = shortlistOf(outline, opened);
  const width = space.measures.length;
  const levels = new Uint8Array(tree.size * width);
  space.measures.forEach(({ scale, of }, i) => {
    for (let at = 1; at < tree.size; at++) levels[at * width + i] = levelOf(scale, of(context, tree.nodes[at]));
  });
  return { tree, levels, taught, ...knownMarks(tree, space, marks) };
}
