// Equations 2 to 8: the objective F as a sum of local scores, for the decoder, and as joint features Ψ, for training.
import { NONE } from '../../dom/page.ts';
import type { FeatureMatrix } from './feature-matrix.ts';
import { type FeatureSpace, TOKEN_WIDTH } from './features/space.ts';
import { childSlot, isContainer, type Labelling, REGION, SLOT_NAMES, siblingSlot, tripleSlot } from './labels.ts';

const [NODE, CHILD, SIBLING, TRIPLE] = [0, 1, 2, 3];
const SIBLING_WIDTH = SLOT_NAMES.sibling.length;

/** The local scores of one node at a time, by slot. */
export class Scorer {
  readonly node = new Float64Array(SLOT_NAMES.node.length);
  readonly child = new Float64Array(SLOT_NAMES.child.length);
  /** The sibling and the triple features together, by triple slot. */
  readonly pair = new Float64Array(SLOT_NAMES.triple.length);
  private readonly sibling = new Float64Array(SIBLING_WIDTH);
  private readonly space: FeatureSpace;
  private readonly sums: Float64Array;
  readonly matrix: FeatureMatrix;

  /** `sums` are the weights as `FeatureSpace.cumulative` gives them. */
  constructor(space: FeatureSpace, sums: Float64Array, matrix: FeatureMatrix) {
    this.space = space;
    this.sums = sums;
    this.matrix = matrix;
  }

  private sumFamily(family: number, node: number, out: Float64Array): void {
    const { sums } = this;
    const { offsets, familyStart, features } = this.space;
    const { bins } = this.matrix;
    const width = out.length;
    const row = node * features.length;
    for (let slot = 0; slot < width; slot++) out[slot] = 0;
    for (let i = familyStart[family]; i < familyStart[family + 1]; i++) {
      const bin = bins[row + i];
      if (bin === 0) continue;
      const at = offsets[i] + bin * width;
      for (let slot = 0; slot < width; slot++) out[slot] += sums[at + slot];
    }
  }

  /** Fills `node` and `child`. */
  scoreNode(node: number): void {
    const { tokenStart, tokens } = this.matrix;
    this.sumFamily(NODE, node, this.node);
    this.sumFamily(CHILD, node, this.child);
    for (let i = tokenStart[node]; i < tokenStart[node + 1]; i++) {
      for (let slot = 0; slot < TOKEN_WIDTH; slot++) this.node[slot] += this.sums[tokens[i] + slot];
    }
  }

  /** Fills `pair`, for the node and the sibling before it. */
  scorePair(node: number): void {
    const { pair, sibling } = this;
    this.sumFamily(SIBLING, node, sibling);
    this.sumFamily(TRIPLE, node, pair);
    for (let slot = 0; slot < SIBLING_WIDTH; slot++) {
      pair[slot] += sibling[slot];
      pair[SIBLING_WIDTH + slot] += sibling[slot];
    }
  }
}

/** Adds `factor` times one node's part of Ψ to `counts`, by bin. */
export function countNode(
  space: FeatureSpace,
  { tree, bins, tokenStart, tokens }: FeatureMatrix,
  labels: Labelling,
  node: number,
  factor: number,
  counts: Float64Array,
): void {
  const [label, parent] = [labels[node], labels[tree.parent[node]]];
  if (label !== REGION && !isContainer(parent)) return;
  const add = (family: number, width: number, slot: number): void => {
    for (let i = space.familyStart[family]; i < space.familyStart[family + 1]; i++) {
      counts[space.offsets[i] + bins[node * space.features.length + i] * width + slot] += factor;
    }
  };
  add(NODE, TOKEN_WIDTH, label);
  for (let i = tokenStart[node]; i < tokenStart[node + 1]; i++) counts[tokens[i] + label] += factor;
  if (label === REGION) return;
  add(CHILD, SLOT_NAMES.child.length, childSlot(parent, label));
  if (tree.previous[node] === NONE) return;
  const before = labels[tree.previous[node]];
  add(SIBLING, SIBLING_WIDTH, siblingSlot(before, label));
  add(TRIPLE, SLOT_NAMES.triple.length, tripleSlot(parent, before, label));
}

/** Ψ(x, y), less Ψ(x, other) where that is given. */
export function jointFeatures(
  space: FeatureSpace,
  matrix: FeatureMatrix,
  labels: Labelling,
  other?: Labelling,
  counts = new Float64Array(space.dimension),
): Float64Array {
  const { size, parent, previous } = matrix.tree;
  const agree = (node: number): boolean => other !== undefined && (node === NONE || labels[node] === other[node]);
  counts.fill(0);
  for (let node = 1; node < size; node++) {
    if (agree(node) && agree(parent[node]) && agree(previous[node])) continue;
    countNode(space, matrix, labels, node, 1, counts);
    if (other) countNode(space, matrix, other, node, -1, counts);
  }
  space.spread(counts);
  return counts;
}
