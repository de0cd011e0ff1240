// Small random problems for the decoder, and their solution by enumeration.

import { brokenRule, CHILD_LABELS, OTHNOD } from '../../src/core/segment/skoga/labels.ts';
import { jointFeatures, Scorer } from '../../src/core/segment/skoga/scorer.ts';
import { FeatureSpace } from '../../src/core/segment/skoga/svm.ts';

const features = ['node', 'node', 'child', 'sibling', 'triple'].map((family, i) => ({
  name: `m${i}`,
  family,
  thresholds: [1, 2],
}));
export const space = new FeatureSpace(features, ['tag:a', 'tag:b']);

function randomTree(random, size) {
  const parent = new Int32Array(size).fill(-1);
  const previous = new Int32Array(size).fill(-1);
  const end = new Int32Array(size).fill(size);
  const open = [0];
  for (let node = 1; node < size; node++) {
    while (open.length > 1 && random() < 0.55) {
      previous[node] = open.pop();
      end[previous[node]] = node;
    }
    parent[node] = open.at(-1);
    open.push(node);
  }
  return { size, parent, previous, end };
}

/** Every labelling that obeys the rules. */
export function allLabellings(tree) {
  const found = [];
  const labels = new Uint8Array(tree.size).fill(OTHNOD);
  const fill = (node) => {
    if (node === tree.size) {
      if (!brokenRule(tree, labels)) found.push(labels.slice());
      return;
    }
    for (const label of CHILD_LABELS[labels[tree.parent[node]]]) {
      labels[node] = label;
      fill(node + 1);
    }
  };
  fill(1);
  return found;
}

/** Half the problems have whole weights, so that ties are common. */
export function randomProblem(random, spread = 1) {
  const pick = (count) => Math.floor(random() * count);
  const tree = randomTree(random, 1 + pick(7));
  const offsets = [...space.tokenOffsets.values()];
  const matrix = {
    tree,
    bins: Uint8Array.from({ length: tree.size * features.length }, () => pick(3)),
    tokenStart: Int32Array.from({ length: tree.size + 1 }, (_, node) => node),
    tokens: Int32Array.from({ length: tree.size }, () => offsets[pick(2)]),
  };
  const whole = random() < 0.5;
  const weights = new Float64Array(space.dimension);
  for (const { offset, family } of space.indicators()) {
    for (let slot = 0; slot < { node: 6, child: 10, sibling: 25, triple: 50 }[family]; slot++) {
      weights[offset + slot] = spread * (whole ? pick(3) - 1 : random() * 2 - 1);
    }
  }
  const scoreOf = (labels) => jointFeatures(space, matrix, labels).reduce((sum, n, i) => sum + n * weights[i], 0);
  return { tree, matrix, scoreOf, pick, scorer: new Scorer(space, space.cumulative(weights), matrix) };
}
