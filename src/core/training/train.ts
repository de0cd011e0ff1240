// Trains a general model, for sites that it has not seen, from a corpus.
//
// Each stage learns from what the stage before says of sites that it did not train on, since that is what it will be
// given in use: the SVM from classifiers trained without the page's fold, the ranker from an SVM fitted without it,
// and the region classifier from a ranker trained without it.
import { type Model, modelOf } from '../models/model.ts';
import { fileOf } from '../models/model-file.ts';
import type { Parts } from '../models/parts.ts';
import { decode } from '../segment/skoga/decode.ts';
import { STACKED_FEATURES } from '../segment/skoga/features/catalogue.ts';
import { Context } from '../segment/skoga/features/context.ts';
import { type Candidate, candidatesOf } from '../segment/skoga/lists/candidates.ts';
import { rank } from '../segment/skoga/lists/ranking.ts';
import { type NodeScores, scoreNodes } from '../segment/skoga/node-scores.ts';
import { featureMatrixOf } from '../segment/skoga/scorer.ts';
import { FeatureSpace, Svm } from '../segment/skoga/svm.ts';
import { hasRecordLabels } from '../teaching/example.ts';
import { type FitOptions, fitWeights, type LossName, sampleOf } from '../teaching/svm/fit.ts';
import { fitClueClassifier } from './clue-training.ts';
import { trainNextLink } from './fields/next-link.ts';
import { trainRoles } from './fields/roles.ts';
import { trainItem } from './item.ts';
import { trainJson } from './json/lists.ts';
import { trainKeyRanker } from './keys/train.ts';
import { fitRanker, fitRegionClassifier, rankingExampleOf, regionExamplesOf } from './list-training.ts';
import { type CorpusExample, FOLDS, type TrainingPage, trainingSetOf } from './training-set.ts';
import { classifierTrainer } from './tree-training.ts';

export const CORPUS_OPTIONS: Record<LossName, FitOptions> = {
  record: { loss: 'record', C: 30, epsilon: 0.02, passes: 20 },
  region: { loss: 'region', C: 5, epsilon: 0.5, passes: 12 },
};

/** Says what training is about to do, and how much of it is done, from 0 to 1. */
export type Progress = (step: string, done: number) => void;

function trainRecords(examples: readonly CorpusExample[], options: FitOptions, report?: Progress): Parts['records'] {
  const folds = Array.from({ length: FOLDS }, (_, fold) => fold);
  const steps = 3 * FOLDS + 6;
  let step = 0;
  const begin = (name: string): void => report?.(name, step++ / steps);

  begin('augmenting the pages');
  const trainingSet = trainingSetOf(examples.filter(hasRecordLabels));
  begin(`measuring the nodes of ${trainingSet.length} pages`);
  const classifiersWithout = classifierTrainer(trainingSet);
  const heldOut = folds.map((fold) => {
    begin(`training node classifiers without fold ${fold + 1}`);
    return classifiersWithout(fold);
  });
  begin('training the node classifiers');
  const nodeClassifiers = classifiersWithout();

  begin('describing the pages');
  const space = new FeatureSpace(STACKED_FEATURES);
  // The classifiers are surer of made pages than of real ones, and an SVM that saw those would trust them too much.
  const real = trainingSet.filter(({ isReal }) => isReal);
  const samples = real.map(({ analysis, gold, fold }) => {
    const page = scoreNodes(new Context(analysis), heldOut[fold]);
    return sampleOf(page.context, featureMatrixOf(page, space), gold);
  });
  const fitted = (without?: number): Float64Array => {
    const kept = samples.flatMap((sample, i) => (sample && real[i].fold !== without ? [sample] : []));
    return fitWeights(space, kept, new Float64Array(space.dimension), options);
  };
  const decoders = folds.map((fold) => {
    begin(`fitting the SVM without fold ${fold + 1}`);
    return new Svm(space, fitted(fold));
  });

  const candidatesIn = ({ analysis, fold }: TrainingPage): Candidate[] => {
    const page = scoreNodes(new Context(analysis), heldOut[fold]);
    return candidatesOf(decode(page, decoders[fold]), page.scores as NodeScores);
  };
  begin('describing the candidate lists');
  const rankings = trainingSet.map((page) => rankingExampleOf(page, candidatesIn(page)));
  const regionExamples = folds.flatMap((fold) => {
    begin(`training the ranker without fold ${fold + 1}`);
    const ranker = fitRanker(rankings.filter((_, i) => trainingSet[i].fold !== fold));
    return trainingSet.flatMap((page) => {
      return page.fold === fold ? regionExamplesOf(page, rank(candidatesIn(page), ranker)) : [];
    });
  });
  begin('fitting the SVM and the list classifiers');
  const listClassifiers = { ranker: fitRanker(rankings), ...fitRegionClassifier(regionExamples) };
  return { svm: new Svm(space, fitted()), nodeClassifiers, listClassifiers };
}

/** `sofar` has the parts that were trained before this one. */
type Trainer<Part> = (
  examples: readonly CorpusExample[],
  options: FitOptions,
  report: Progress,
  sofar: () => Model,
) => Part | undefined;

/** Only `keys` depends on other parts. A trainer gives nothing where the corpus has no labels for its part. */
const TRAINERS: { readonly [Name in Exclude<keyof Parts, 'taught' | 'lexicon'>]: Trainer<Parts[Name]> } = {
  roles: trainRoles,
  nextLink: trainNextLink,
  json: trainJson,
  item: trainItem,
  clue: fitClueClassifier,
  records: trainRecords,
  keys: (examples, _options, _report, sofar) => trainKeyRanker(examples, sofar),
};

export type TrainedPart = keyof typeof TRAINERS;
export const TRAINED_PARTS = Object.keys(TRAINERS) as readonly TrainedPart[];
/** The other parts learn nothing from the pages about one thing. */
const ITEM_READERS: readonly TrainedPart[] = ['item'];

/** `base` has the parts that are not trained here. */
export function train(
  examples: readonly CorpusExample[],
  options: FitOptions,
  names: readonly TrainedPart[] = TRAINED_PARTS,
  report?: Progress,
  base?: () => Model,
): Partial<Parts> {
  const parts: Partial<Parts> = {};
  const sofar = (): Model => modelOf(fileOf(parts), base);
  TRAINED_PARTS.filter((name) => names.includes(name)).forEach((name, i) => {
    report?.(`training the part "${name}"`, i / names.length);
    const progress: Progress = (step, done) => report?.(step, (i + done) / names.length);
    const given = examples.filter(({ labelledItem }) => !labelledItem || ITEM_READERS.includes(name));
    Object.assign(parts, { [name]: TRAINERS[name](given, options, progress, sofar) });
  });
  return parts;
}
