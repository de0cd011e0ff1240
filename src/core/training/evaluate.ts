import type { Model } from '../segment/skoga/model.ts';
import { segment } from '../segment/skoga/segment.ts';
import type { Example } from './example.ts';
import { judgeOf, type Scores, scoresOf, type Verdict } from './metrics.ts';

export const verdictOf = (example: Example, model: Model): Verdict =>
  judgeOf(example)(segment(example.survey, model).regions);

/** How well a model finds the examples' records. */
export function evaluate(examples: readonly Example[], model: Model): Scores {
  return scoresOf(examples.map((example) => verdictOf(example, model)));
}
