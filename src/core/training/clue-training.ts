// Trains the clue method's confidence on the lists that the built-in clues find.
import { BoostedTrees } from '../classifier/boosted-trees.ts';
import { CLUE_FEATURES, type ClueClassifier, KNOWN_TO_CLUE_CLASSIFIER } from '../segment/clue/choice.ts';
import { listsByClues } from '../segment/clue/segment.ts';
import { hasRecordLabels } from '../teaching/example.ts';
import { f1Of, matcherOf, RIGHT_F1 } from '../teaching/metrics.ts';
import { type BoostingOptions, boost } from './boosting.ts';
import { binned } from './dataset.ts';
import { type FieldExample, weighted } from './fields/labels.ts';

const OPTIONS: BoostingOptions = { trees: 100, leaves: 4, rate: 0.08, rows: 3000, columnShare: 0.5, ridge: 5 };

export function fitClueClassifier(examples: readonly FieldExample[]): ClueClassifier {
  const rows = weighted(examples.filter(hasRecordLabels)).flatMap((page) =>
    (['price', 'date'] as const).flatMap((clue) => {
      const found = listsByClues(page.analysis, [clue]);
      if (found.lists.length === 0) return [];
      const result = matcherOf(page)([{ records: found.lists[0].records, confidence: 1 }]);
      // An optional list is neither right nor wrong.
      if (result.right + result.wrong === 0) return [];
      const values = CLUE_FEATURES.map(({ of }) => of(found, 0));
      return { values, target: Number(f1Of(result) >= RIGHT_F1), weight: page.weight };
    }),
  );
  const data = {
    ...binned(
      [...KNOWN_TO_CLUE_CLASSIFIER.keys()],
      rows.map(({ values }) => values),
    ),
    targets: Float32Array.from(rows, ({ target }) => target),
    weights: Float32Array.from(rows, ({ weight }) => weight),
  };
  return new BoostedTrees(boost(data, OPTIONS), KNOWN_TO_CLUE_CLASSIFIER);
}
