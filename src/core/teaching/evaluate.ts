import type { Model } from '../models/model.ts';
import { segment } from '../segment/segment.ts';
import type { Example } from './example.ts';
import { type Metrics, matcherOf, metricsOf, type PageResult } from './metrics.ts';

export const resultOf = (example: Example, model: Model): PageResult =>
  matcherOf(example)(segment(example.analysis, model).regions);

/** How well a model finds the examples' records. */
export function evaluate(examples: readonly Example[], model: Model): Metrics {
  return metricsOf(examples.map((example) => resultOf(example, model)));
}
