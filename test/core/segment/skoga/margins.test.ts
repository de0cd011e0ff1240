import { isRecordPart } from '../../../../src/core/segment/skoga/labels.ts';
import { best, buildLattice, recordMargins } from '../../../../src/core/segment/skoga/viterbi.ts';
import { seeded } from '../../../support/random.ts';
import { allLabellings, randomProblem } from '../../../support/random-trees.ts';

test("each node's margin equals enumeration", () => {
  const random = seeded(3);
  let compared = 0;
  for (let round = 0; round < 500; round++) {
    const { tree, scorer, scoreOf } = randomProblem(random);
    const lattice = buildLattice(scorer);
    const { labels, score } = best(lattice);
    const scored = allLabellings(tree).map((other) => ({ other, score: scoreOf(other) }));
    recordMargins(lattice, labels).forEach((margin, node) => {
      const differs = ({ other }) => other[node] !== labels[node] && [other[node], labels[node]].some(isRecordPart);
      const rival = Math.max(...scored.filter(differs).map((labelling) => labelling.score));
      expect(margin).toBeCloseTo(score - rival, 8);
      if (Number.isFinite(margin)) compared++;
    });
  }
  expect(compared).toBeGreaterThan(500);
});
