import { brokenRule } from '../../../../src/core/segment/skoga/labels.ts';
import { jointFeatures } from '../../../../src/core/segment/skoga/scorer.ts';
import { best, buildLattice, secondBest } from '../../../../src/core/segment/skoga/viterbi.ts';
import { LABEL_NAMES } from '../../../../src/core/types.ts';
import { seeded } from '../../../support/random.ts';
import { allLabellings, randomProblem, space } from '../../../support/random-trees.ts';

test('the best and second-best labellings equal enumeration, under random masks', () => {
  const random = seeded(1);
  const seen = [0, 0, 0];
  for (let round = 0; round < 3000; round++) {
    const { tree, scorer, scoreOf, pick } = randomProblem(random);
    const allowed = Uint8Array.from({ length: tree.size }, () => (random() < 0.3 ? pick(256) | pick(256) : 255));
    const permitted = (labels) => labels.every((label, node) => allowed[node] & (1 << label));
    const scores = allLabellings(tree)
      .filter(permitted)
      .map(scoreOf)
      .sort((a, b) => b - a);
    const lattice = buildLattice(scorer, { allowed });
    const found = [best(lattice), secondBest(lattice)].filter(Boolean);
    expect(found).toHaveLength(Math.min(2, scores.length));
    seen[found.length]++;
    found.forEach(({ labels, score }, place) => {
      expect(score).toBeCloseTo(scores[place], 8);
      expect(scoreOf(labels)).toBeCloseTo(score, 8);
      expect(brokenRule(tree, labels)).toBeUndefined();
      expect(permitted(labels)).toBe(true);
    });
    if (found.length === 2) expect(found[0].labels.join()).not.toBe(found[1].labels.join());
  }
  expect(Math.min(...seen)).toBeGreaterThan(100);
});

test('the difference of two joint feature vectors needs only the nodes that differ', () => {
  const random = seeded(2);
  for (let round = 0; round < 300; round++) {
    const { tree, matrix, pick } = randomProblem(random);
    const all = allLabellings(tree);
    const [a, b] = [all[pick(all.length)], all[pick(all.length)]];
    const ofB = jointFeatures(space, matrix, b);
    const expected = jointFeatures(space, matrix, a).map((count, i) => count - ofB[i]);
    expect(jointFeatures(space, matrix, a, b).join()).toBe(expected.join());
  }
});

// The root, its child, and that child's two children.
const tree = { parent: Int32Array.of(-1, 0, 1, 1), end: Int32Array.of(4, 4, 3, 4) };

test.each([
  ['OTHNOD REGION REC-B REC-I', undefined],
  ['OTHNOD REGION REGNOT REC-S', undefined],
  ['OTHNOD REGION REGION REC-S', 'BK1'],
  ['OTHNOD SUBREG REC-S REC-S', 'BK2'],
  ['OTHNOD OTHNOD REC-S OTHNOD', 'BK3'],
  ['OTHNOD OTHNOD REC-B REC-I', 'BK4'],
  ['OTHNOD OTHNOD REC-I OTHNOD', 'BK5'],
  ['OTHNOD OTHNOD REGNOT OTHNOD', 'BK6'],
  ['OTHNOD REGION RECCMP REC-S', 'BK7'],
  ['OTHNOD REGION OTHNOD REC-S', 'BK8'],
  ['REGION SUBREG REC-S REC-S', 'the root is OTHNOD'],
  ['OTHNOD REGION REGNOT REGNOT', 'a region holds a record'],
  ['OTHNOD REGION REC-S REC-I', 'a REC-B and its REC-I stand together'],
  ['OTHNOD REGION REC-S REC-B', 'a REC-B and its REC-I stand together'],
])('%s breaks %s', (names, rule) => {
  const labels = Uint8Array.from(names.split(' '), (name) => LABEL_NAMES.indexOf(name));
  expect(brokenRule(tree, labels)?.rule).toBe(rule);
});
