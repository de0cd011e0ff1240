// What a finished job reports.

import type { Model } from '../../core/models/model.ts';
import { resultOf } from '../../core/teaching/evaluate.ts';
import type { Example } from '../../core/teaching/example.ts';
import { f1Of, metricsOf, type PageResult } from '../../core/teaching/metrics.ts';
import type { Comparison, Score } from '../storage/job-record.ts';

function scoreOf(results: readonly PageResult[]): Score {
  const { pageF1, exact, quiet } = metricsOf(results);
  return { pageF1, exact, quiet };
}

const roundedF1 = (result: PageResult): number => Math.round(1000 * f1Of(result)) / 1000;

export function compare(examples: readonly Example[], base: Model | null, model: Model): Comparison {
  const before = base && examples.map((example) => resultOf(example, base));
  const after = examples.map((example) => resultOf(example, model));
  return {
    before: before && scoreOf(before),
    after: scoreOf(after),
    pages: after.map((result, i) => ({
      records: result.expected,
      before: before && roundedF1(before[i]),
      after: roundedF1(result),
    })),
  };
}
