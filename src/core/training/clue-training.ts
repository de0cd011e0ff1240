// Trains the clue method's confidence on the lists that the built-in clues find.

import { BoostedTrees } from '../classifier/boosted-trees.ts';
import { CLUE_FEATURES, type ClueClassifier } from '../segment/clue/choice.ts';
import { listsByClues } from '../segment/clue/segment.ts';
import { hasRecordLabels } from '../teaching/example.ts';
import { f1Of, matcherOf, RIGHT_F1 } from '../teaching/metrics.ts';
import type { BoostingOptions } from './boosting.ts';
import { type FieldExample, weighted } from './fields/labels.ts';
import { fitClassifier, rowOf } from './forests.ts';

const OPTIONS: BoostingOptions = { trees: 100, leaves: 4, rate: 0.08, rows: 3000, columnShare: 0.5, ridge: 5 };

export function fitClueClassifier(examples: readonly FieldExample[]): ClueClassifier {
  const rows = weighted(examples.filter(hasRecordLabels)).flatMap((page) =>
    (['price', 'date'] as const).flatMap((clue) => {
      const found = listsByClues(page.analysis, [clue]);
      if (found.lists.length === 0) return [];
      const result = matcherOf(page)([{ records: found.lists[0].records, confidence: 1 }]);
      // An optional list is neither right nor wrong.
      if (result.right + result.wrong === 0) return [];
      return { values: rowOf(CLUE_FEATURES, found), target: Number(f1Of(result) >= RIGHT_F1), weight: page.weight };
    }),
  );
  return new BoostedTrees(fitClassifier(rows, CLUE_FEATURES.keys(), OPTIONS), CLUE_FEATURES);
}
