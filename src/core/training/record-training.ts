// Trains what finds the records.
//
// Each stage learns from what the stage before says of sites that it did not train on, since that is what it will be
// given in use: the SVM from classifiers trained without the page's fold, the ranker from an SVM fitted without it,
// and the list classifiers from a ranker trained without it.

import type { Parts } from '../models/parts.ts';
import { decode } from '../segment/skoga/decode.ts';
import { STACKED_FEATURES } from '../segment/skoga/features/catalogue.ts';
import { Context } from '../segment/skoga/features/context.ts';
import { type Contender, contendersOf } from '../segment/skoga/lists/contenders.ts';
import { type ListClassifiers, Ranking } from '../segment/skoga/lists/ranking.ts';
import { type NodeClassifiers, type NodeScores, scoreNodes } from '../segment/skoga/node-scores.ts';
import { featureMatrixOf } from '../segment/skoga/scorer.ts';
import { FeatureSpace, Svm } from '../segment/skoga/svm.ts';
import { hasRecordLabels } from '../teaching/example.ts';
import { type FitOptions, fitWeights, sampleOf } from '../teaching/svm/fit.ts';
import {
  fitRanker,
  fitRegionClassifier,
  type RankedPage,
  rankingExampleOf,
  regionExamplesOf,
} from './list-training.ts';
import { madeUpPageOf } from './made-up/pages.ts';
import { madeUpExample } from './made-up/writers.ts';
import { type CorpusExample, FOLDS, type TrainingPage, trainingSetOf } from './training-set.ts';
import { classifierTrainer } from './tree-training.ts';

const EACH_FOLD = Array.from({ length: FOLDS }, (_, fold) => fold);

const MADE_UP_TYPES = ['item', 'item', 'item', 'other', 'list'] as const;

interface Labeller {
  readonly svm: Svm;
  readonly nodeClassifiers: NodeClassifiers;
}

/** One that learnt without each fold, and last one that learnt from them all. */
function trainLabellers(
  pages: readonly TrainingPage[],
  options: FitOptions,
  begin: (step: string) => void,
): Labeller[] {
  const without = (fold: number): string => (fold < FOLDS ? ` without fold ${fold + 1}` : '');
  begin(`measuring the nodes of ${pages.length} pages`);
  const classifiersWithout = classifierTrainer(pages);
  const classifiers = [...EACH_FOLD, FOLDS].map((fold) => {
    begin(`training the node classifiers${without(fold)}`);
    return classifiersWithout(fold);
  });
  const space = new FeatureSpace(STACKED_FEATURES);
  // The classifiers are surer of made pages than of real ones, and an SVM that saw those would trust them too much.
  const real = pages.filter(({ isReal }) => isReal);
  const samples = real.map(({ analysis, gold, fold }) => {
    const page = scoreNodes(new Context(analysis), classifiers[fold]);
    return sampleOf(page.context, featureMatrixOf(page, space), gold);
  });
  return classifiers.map((nodeClassifiers, fold) => {
    begin(`fitting the SVM${without(fold)}`);
    const kept = samples.flatMap((sample, i) => (sample && real[i].fold !== fold ? [sample] : []));
    return {
      svm: new Svm(space, fitWeights(space, kept, new Float64Array(space.dimension), options)),
      nodeClassifiers,
    };
  });
}

function trainListClassifiers(
  pages: readonly TrainingPage[],
  labellers: readonly Labeller[],
  begin: (step: string) => void,
): ListClassifiers {
  const listsOn = ({ analysis, fold }: RankedPage): readonly Contender[] => {
    const page = scoreNodes(new Context(analysis), labellers[fold].nodeClassifiers);
    return contendersOf(decode(page, labellers[fold].svm), page.scores as NodeScores);
  };
  begin('describing the lists');
  const described = (page: RankedPage) => ({ ...rankingExampleOf(page, listsOn(page)), fold: page.fold });
  // A corpus leaves related items and teasers optional. Made-up pages teach that they are no main list.
  const madeUp = Array.from({ length: pages.length / 3 }, (_, i) => {
    const html = madeUpPageOf(MADE_UP_TYPES[i % MADE_UP_TYPES.length], i);
    return described({ ...madeUpExample(html), fold: i % FOLDS, isReal: false });
  });
  const rankings = [...pages.map(described), ...madeUp];
  const regionExamples = EACH_FOLD.flatMap((fold) => {
    begin(`training the ranker without fold ${fold + 1}`);
    const ranker = fitRanker(rankings.filter((page) => page.fold !== fold));
    return pages.flatMap((page) =>
      page.fold === fold ? regionExamplesOf(page, new Ranking(listsOn(page), ranker)) : [],
    );
  });
  begin('training the list classifiers');
  return { ranker: fitRanker(rankings), ...fitRegionClassifier(regionExamples) };
}

export function trainRecords(
  examples: readonly CorpusExample[],
  options: FitOptions,
  report?: (step: string, done: number) => void,
): Parts['records'] {
  let step = 0;
  const begin = (name: string): void => report?.(name, step++ / (3 * FOLDS + 6));
  begin('augmenting the pages');
  const pages = trainingSetOf(examples.filter(hasRecordLabels));
  const labellers = trainLabellers(pages, options, begin);
  return { ...labellers[FOLDS], listClassifiers: trainListClassifiers(pages, labellers, begin) };
}
