// Trains a general model, for sites that it has not seen, from a corpus.
//
// Each stage learns from what the stage before says of sites that it did not train on, since that is what it will be
// given in use: the SVM from forests grown without the page's fold, and the review from an SVM fitted without it.

import { makeModel } from '../models/model-file.ts';
import { describe } from '../segment/skoga/feature-matrix.ts';
import { STACKED_MEASURES } from '../segment/skoga/features/catalogue.ts';
import { Context } from '../segment/skoga/features/context.ts';
import { FeatureSpace } from '../segment/skoga/features/space.ts';
import type { Model } from '../segment/skoga/model.ts';
import { propose } from '../segment/skoga/segment.ts';
import { calibrate, outcomesOf } from './calibration.ts';
import { type FitOptions, fitWeights, type LossName, sampleOf } from './svm/fit.ts';
import { type CorpusExample, FOLDS, lessonsOf } from './training-set.ts';
import { forestGrower } from './tree-training.ts';

export const CORPUS_OPTIONS: Record<LossName, FitOptions> = {
  record: { loss: 'record', C: 80, epsilon: 0.02, passes: 20 },
  region: { loss: 'region', C: 5, epsilon: 0.5, passes: 12 },
};

/** Says what training is about to do, and how much of it is done, from 0 to 1. */
export type Report = (step: string, done: number) => void;

export function train(examples: readonly CorpusExample[], options: FitOptions, report?: Report): Model {
  const folds = Array.from({ length: FOLDS }, (_, fold) => fold);
  const steps = 2 * FOLDS + 5;
  let step = 0;
  const begin = (name: string): void => report?.(name, step++ / steps);

  begin('laying the pages out in other ways');
  const lessons = lessonsOf(examples);
  begin(`measuring the nodes of ${lessons.length} pages`);
  const grow = forestGrower(lessons);
  const heldOut = folds.map((fold) => {
    begin(`growing forests without fold ${fold + 1}`);
    return grow(fold);
  });
  begin('growing the forests');
  const forests = grow();

  begin('describing the pages');
  const space = new FeatureSpace(STACKED_MEASURES);
  // The forests are surer of made pages than of real ones, and an SVM that saw those would trust them too much.
  const real = lessons.filter(({ isReal }) => isReal);
  const samples = real.map(({ survey, truth, fold }) => {
    const context = new Context(survey, heldOut[fold]);
    return sampleOf(context, describe(context, space), truth);
  });
  const fitted = (without?: number): Float64Array => {
    const kept = samples.flatMap((sample, i) => (sample && real[i].fold !== without ? [sample] : []));
    return fitWeights(space, kept, new Float64Array(space.dimension), options);
  };
  const outcomes = folds.flatMap((fold) => {
    begin(`fitting the SVM without fold ${fold + 1}`);
    const model = makeModel({ space, weights: fitted(fold) });
    return lessons.flatMap((lesson) => {
      if (lesson.fold !== fold) return [];
      const context = new Context(lesson.survey, heldOut[fold]);
      return outcomesOf(lesson, propose(context, describe(context, model.space), model));
    });
  });
  begin('fitting the SVM');
  return makeModel({ forests, space, weights: fitted(), review: calibrate(outcomes) });
}
