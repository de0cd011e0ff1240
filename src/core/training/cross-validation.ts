import { resultOf } from './evaluate.ts';
import type { PageResult } from './metrics.ts';
import type { FitOptions } from './svm/fit.ts';
import { type Progress, train } from './train.ts';
import { type CorpusExample, foldOf } from './training-set.ts';

/** By example: the result on a model that was trained, every stage of it, without the example's site. */
export function crossValidate(
  examples: readonly CorpusExample[],
  folds: number,
  options: FitOptions,
  report?: Progress,
): PageResult[] {
  const results = new Array<PageResult>(examples.length);
  for (let fold = 0; fold < folds; fold++) {
    const isHeldOut = ({ site }: CorpusExample): boolean => foldOf(site, folds) === fold;
    if (!examples.some(isHeldOut)) continue;
    const model = train(
      examples.filter((example) => !isHeldOut(example)),
      options,
      (step, done) => report?.(`model ${fold + 1} of ${folds}: ${step}`, (fold + done) / folds),
    );
    examples.forEach((example, i) => {
      if (isHeldOut(example)) results[i] = resultOf(example, model);
    });
  }
  return results;
}
