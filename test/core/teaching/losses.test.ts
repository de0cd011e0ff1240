import { brokenRule, REGION } from '../../../src/core/segment/skoga/labels.ts';
import { recordLoss, regionLoss } from '../../../src/core/teaching/svm/losses.ts';
import { seeded } from '../../support/random.ts';
import { allLabellings, randomProblem } from '../../support/random-trees.ts';

function randomCase(random) {
  const problem = randomProblem(random, random() < 0.5 ? 1 : 0.1);
  const { tree, scoreOf, pick } = problem;
  const all = allLabellings(tree);
  // Where the gold labels score best, the second-best decoder is needed.
  const labels = random() < 0.4 ? all.reduce((a, b) => (scoreOf(b) > scoreOf(a) ? b : a)) : all[pick(all.length)];
  const textLength = new Int32Array(tree.size);
  for (let node = tree.size - 1; node > 0; node--) {
    textLength[node] ||= 1 + pick(30);
    textLength[tree.parent[node]] += textLength[node];
  }
  return { ...problem, all, textLength, gold: { labels, optional: new Uint8Array(tree.size) } };
}

test('the region loss finds the largest violation that enumeration finds', () => {
  const random = seeded(3);
  let violated = 0;
  for (let round = 0; round < 2000; round++) {
    const { tree, scorer, scoreOf, all, gold } = randomCase(random);
    const roots = [...gold.labels.keys()].filter((node) => gold.labels[node] === REGION);
    const delta = (labels) => Math.exp(roots.filter((root) => labels[root] !== REGION).length / (roots.length || 1));
    const trueScore = scoreOf(gold.labels);
    const cost = (labels) => (1 - trueScore + scoreOf(labels)) * delta(labels);
    const largest = Math.max(0, ...all.filter((labels) => labels !== gold.labels).map(cost));
    const rival = regionLoss(gold).mostViolated(scorer);
    expect(rival ? cost(rival.labels) : 0).toBeCloseTo(largest, 8);
    if (!rival) continue;
    violated++;
    expect(rival.loss).toBeCloseTo(delta(rival.labels), 12);
    expect(brokenRule(tree, rival.labels)).toBeUndefined();
  }
  expect(violated).toBeGreaterThan(500);
});

test('the record loss finds the largest violation that enumeration finds, and is least at the truth', () => {
  const random = seeded(4);
  for (let round = 0; round < 2000; round++) {
    const { tree, scorer, scoreOf, all, gold, textLength } = randomCase(random);
    const loss = recordLoss(tree, gold, textLength);
    const rival = loss.mostViolated(scorer);
    const largest = Math.max(...all.map((labels) => loss.of(labels) + scoreOf(labels)));
    expect(rival.loss / rival.scale + scoreOf(rival.labels)).toBeCloseTo(largest, 8);
    expect(brokenRule(tree, rival.labels)).toBeUndefined();
    expect(Math.min(...all.map(loss.of))).toBeCloseTo(0, 12);
    expect(loss.of(gold.labels)).toBe(0);
  }
});
