// Φ(x): a page in a model's terms.
import { binOf } from '../../classifier/feature.ts';
import { NONE } from '../../dom/page.ts';
import type { FeatureSpace } from './features/space.ts';
import { type Tokens, tokensOf } from './features/tokens.ts';
import { SCORE_FLOOR, type ScoredPage } from './node-scores.ts';
import { type PrunedTree, prune } from './pruned-tree.ts';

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
