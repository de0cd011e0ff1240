// Trains a general model, for sites that it has not seen, from a corpus.
import { type Model, modelOf } from '../models/model.ts';
import { fileOf } from '../models/model-file.ts';
import type { Parts } from '../models/parts.ts';
import type { FitOptions, LossName } from '../teaching/svm/fit.ts';
import { fitClueClassifier } from './clue-training.ts';
import { trainNextLink } from './fields/next-link.ts';
import { trainRoles } from './fields/roles.ts';
import { trainItem } from './item.ts';
import { trainJson } from './json-lists.ts';
import { trainKeyRanker } from './keys/train.ts';
import { trainPageType } from './page-type.ts';
import { trainRecords } from './record-training.ts';
import type { CorpusExample } from './training-set.ts';

export const CORPUS_OPTIONS: Record<LossName, FitOptions> = {
  record: { loss: 'record', C: 30, epsilon: 0.02, passes: 20 },
  region: { loss: 'region', C: 5, epsilon: 0.5, passes: 12 },
};

/** Says what training is about to do, and how much of it is done, from 0 to 1. */
export type Progress = (step: string, done: number) => void;

/** `sofar` has the parts that were trained before this one. */
type PartTrainer<Part> = (
  examples: readonly CorpusExample[],
  options: FitOptions,
  report: Progress,
  sofar: () => Model,
) => Part | undefined;

/** Only `keys` depends on other parts. A trainer gives nothing where the corpus has no labels for its part. */
const TRAINERS: { readonly [Name in Exclude<keyof Parts, 'taught' | 'lexicon'>]: PartTrainer<Parts[Name]> } = {
  roles: trainRoles,
  nextLink: trainNextLink,
  json: trainJson,
  item: trainItem,
  pageType: trainPageType,
  clue: fitClueClassifier,
  records: trainRecords,
  keys: (examples, _options, _report, sofar) => trainKeyRanker(examples, sofar),
};

export type TrainedPart = keyof typeof TRAINERS;
export const TRAINED_PARTS = Object.keys(TRAINERS) as readonly TrainedPart[];
/** The other parts learn nothing from the pages about one thing. */
const ITEM_READERS: readonly TrainedPart[] = ['item', 'pageType'];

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
