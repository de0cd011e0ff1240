// Equations 2 to 8: the objective F as a sum of local scores, for the decoder, and as joint features Ψ, for training.
import type { SiblingTree } from '../../analysis/content-tree.ts';
import { binOf } from '../../classifier/feature.ts';
import { NONE } from '../../dom/page.ts';
import { type Tokens, tokensOf } from './features/tokens.ts';
import {
  CHILD_LABELS,
  childSlot,
  isContainer,
  type Labelling,
  OTHNOD,
  REGION,
  SLOT_NAMES,
  siblingSlot,
  tripleSlot,
} from './labels.ts';
import { SCORE_FLOOR, type ScoredPage } from './node-scores.ts';
import { type FeatureSpace, TOKEN_WIDTH } from './svm.ts';

// The part of the content tree that the decoder searches: the children of every node that has a possible record under
// it.

export interface PrunedTree extends SiblingTree {
  /** By node of the pruned tree: its node in the content tree. */
  readonly nodes: Int32Array;
}

/** `opened` is 1 for each content node whose children must be listed. Their ancestors are opened here, in place. */
function prune(tree: SiblingTree, opened: Uint8Array): PrunedTree {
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

// Φ(x): a page in a model's terms.

export interface FeatureMatrix {
  readonly tree: PrunedTree;
  /** A row a node, with a bin for each feature of the space. */
  readonly bins: Uint8Array;
  /**
   * Node `n` has the tokens whose weights start at `tokens[i]`, for `i` from `tokenStart[n]` up to `tokenStart[n + 1]`.
   */
  readonly tokenStart: Int32Array;
  readonly tokens: Int32Array;
  /** By content node: 1 where the model learnt from examples that records stand among its children. */
  readonly adapted: Uint8Array;
}

function adaptedNodes(size: number, { adapted }: FeatureSpace, tokens?: Tokens): Uint8Array {
  const found = new Uint8Array(size);
  if (tokens === undefined) return found;
  const isAdapted = tokens.names.map((name) => adapted.has(name));
  for (let node = 1; node < size; node++) {
    for (let i = tokens.start[node]; i < tokens.start[node + 1]; i++) if (isAdapted[tokens.ids[i]]) found[node] = 1;
  }
  return found;
}

function knownTokens(
  pruned: PrunedTree,
  space: FeatureSpace,
  all?: Tokens,
): Pick<FeatureMatrix, 'tokenStart' | 'tokens'> {
  const tokenStart = new Int32Array(pruned.size + 1);
  if (all === undefined) return { tokenStart, tokens: new Int32Array() };
  const offsets = all.names.map((name) => space.tokenOffsets.get(name) ?? NONE);
  const tokens: number[] = [];
  pruned.nodes.forEach((node, at) => {
    for (let i = all.start[node]; i < all.start[node + 1]; i++) {
      if (offsets[all.ids[i]] !== NONE) tokens.push(offsets[all.ids[i]]);
    }
    tokenStart[at + 1] = tokens.length;
  });
  return { tokenStart, tokens: Int32Array.from(tokens) };
}

export function featureMatrixOf({ context, scores }: ScoredPage, space: FeatureSpace): FeatureMatrix {
  const { tree } = context;
  const tokens = space.tokenOffsets.size + space.adapted.size > 0 ? tokensOf(context.analysis) : undefined;
  const adapted = adaptedNodes(tree.size, space, tokens);
  const opened = adapted.slice();
  for (let node = 1; node < tree.size; node++) {
    if (scores === undefined || scores.record[node] > SCORE_FLOOR) opened[tree.parent[node]] = 1;
  }
  const pruned = prune(tree, opened);
  const width = space.features.length;
  const bins = new Uint8Array(pruned.size * width);
  space.features.forEach(({ thresholds, of }, i) => {
    for (let at = 1; at < pruned.size; at++)
      bins[at * width + i] = binOf(thresholds, of(context, pruned.nodes[at], scores));
  });
  return { tree: pruned, bins, adapted, ...knownTokens(pruned, space, tokens) };
}

const [NODE, CHILD, SIBLING, TRIPLE] = [0, 1, 2, 3];
const SIBLING_WIDTH = SLOT_NAMES.sibling.length;

/** The local scores of one node at a time, by slot. */
export class Scorer {
  readonly node = new Float64Array(SLOT_NAMES.node.length);
  readonly child = new Float64Array(SLOT_NAMES.child.length);
  /** The sibling and the triple features together, by triple slot. */
  readonly pair = new Float64Array(SLOT_NAMES.triple.length);
  private readonly sibling = new Float64Array(SIBLING_WIDTH);
  /** The node whose scores `pair` has. */
  private paired = NONE;
  private readonly space: FeatureSpace;
  private readonly sums: Float64Array;
  readonly matrix: FeatureMatrix;

  /** `sums` are the weights as `FeatureSpace.cumulative` gives them. */
  constructor(space: FeatureSpace, sums: Float64Array, matrix: FeatureMatrix) {
    this.space = space;
    this.sums = sums;
    this.matrix = matrix;
  }

  /** Whether a node has the sibling and triple features of the last one scored, as most in a long list do. */
  private isAsPaired(node: number): boolean {
    const { familyStart, features } = this.space;
    const { bins } = this.matrix;
    if (this.paired === NONE) return false;
    const own = node * features.length;
    const other = this.paired * features.length;
    for (let i = familyStart[SIBLING]; i < features.length; i++) if (bins[own + i] !== bins[other + i]) return false;
    return true;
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
    if (this.isAsPaired(node)) return;
    this.paired = node;
    this.sumFamily(SIBLING, node, sibling);
    this.sumFamily(TRIPLE, node, pair);
    for (let slot = 0; slot < SIBLING_WIDTH; slot++) {
      pair[slot] += sibling[slot];
      pair[SIBLING_WIDTH + slot] += sibling[slot];
    }
  }
}

/** Adds `factor` times one node's part of Ψ to `counts`, by bin. */
function countNode(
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
