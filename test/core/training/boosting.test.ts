import { BoostedTrees, chanceOf, FeatureCache } from '../../../src/core/classifier/boosted-trees.ts';
import { boost } from '../../../src/core/training/boosting.ts';
import { seeded } from '../../support/random.ts';

const columns = ['a', 'b', 'noise'].map((name, i) => ({ name, thresholds: [1, 2, 3], of: (row) => row[i] }));
const known = new Map(columns.map((column) => [column.name, column]));
const OPTIONS = { trees: 80, leaves: 6, rate: 0.3, rows: 4000, columnShare: 0.8, ridge: 1 };

function treesFor(targetOf, weightOf = () => 1, costs = {}, paidFor = undefined) {
  const random = seeded(4);
  const rows = Array.from({ length: 4000 }, () => columns.map(() => Math.floor(4 * random())));
  const table = {
    columns,
    bins: Uint8Array.from(rows.flat()),
    targets: Float32Array.from(rows, (row) => Number(targetOf(row, random))),
    weights: Float32Array.from(rows, weightOf),
  };
  return boost(table, { ...OPTIONS, ...costs }, paidFor);
}

function learn(...given) {
  const forest = new BoostedTrees(treesFor(...given), known);
  return (...row) => chanceOf(forest.score(new FeatureCache(row, known), 0));
}

test('it learns a rule that no linear model can hold', () => {
  const chance = learn(([a, b]) => a >= 2 !== b >= 1);
  expect(Math.min(chance(0, 1, 0), chance(3, 0, 2))).toBeGreaterThan(0.95);
  expect(Math.max(chance(1, 0, 1), chance(2, 3, 3))).toBeLessThan(0.05);
});

test('its odds are calibrated', () => {
  const chance = learn(([a], random) => random() < (a >= 2 ? 0.8 : 0.3));
  const mean = (a) => [0, 1, 2, 3].reduce((sum, other) => sum + chance(a, other, other), 0) / 4;
  expect(mean(3)).toBeCloseTo(0.8, 1);
  expect(mean(0)).toBeCloseTo(0.3, 1);
});

test('rows without weight teach nothing', () => {
  const chance = learn(
    ([a, , noise]) => a >= 2 !== (noise === 3),
    ([, , noise]) => Number(noise < 3),
  );
  expect(chance(3, 0, 3)).toBeGreaterThan(0.95);
});

describe('a cost', () => {
  const noisy = ([a], random) => random() < (a >= 2 ? 0.8 : 0.3);
  const testsIn = (...given) => JSON.stringify(treesFor(noisy, undefined, ...given)).match(/\w+(?=>=)/g);
  const featuresIn = (...given) => [...new Set(testsIn(...given))].sort();

  test('on features leaves out those that only fit noise, unless they are paid for', () => {
    expect(featuresIn()).toEqual(['a', 'b', 'noise']);
    expect(featuresIn({ featureCost: 0.02 })).toEqual(['a']);
    expect(featuresIn({ featureCost: 0.02 }, new Set(['b']))).toEqual(['a', 'b']);
  });

  test('on depth makes fewer tests, and keeps the rule', () => {
    expect(testsIn({ depthCost: 0.005 }).length).toBeLessThan(testsIn().length / 4);
    expect(learn(noisy, undefined, { depthCost: 0.005 })(3, 0, 0)).toBeCloseTo(0.8, 1);
  });
});
