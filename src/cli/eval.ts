import { Command, InvalidArgumentError, Option } from 'commander';
import { extract } from '../core/extract.ts';
import type { Model } from '../core/models/model.ts';
import { fileOf } from '../core/models/model-file.ts';
import { typedPage } from '../core/sources/page-type/decision.ts';
import { hasRecordLabels, markedPageOf, pageOf } from '../core/teaching/example.ts';
import { matcherOf } from '../core/teaching/metrics.ts';
import { LOSSES, type LossName } from '../core/teaching/svm/fit.ts';
import { crossValidate } from '../core/training/cross-validation.ts';
import { fieldResultOf } from '../core/training/fields/metrics.ts';
import type { LabelledItem } from '../core/training/item.ts';
import { type ItemResult, itemMeasures, itemResultOf } from '../core/training/item-metrics.ts';
import { tableOutcomeOf } from '../core/training/keys/tables.ts';
import { CORPUS_OPTIONS, type Progress, TRAINED_PARTS, type TrainedPart, train } from '../core/training/train.ts';
import type { CorpusExample } from '../core/training/training-set.ts';
import { defaultModel, overShipped, readModel } from '../engine/models.ts';
import { type CorpusPage, readCorpus } from './corpus.ts';
import { itemOutcomeOf } from './evaluation/page-types.ts';
import { FIGURES, type Figures, formatItems, formatReport, type Outcome, reportOf } from './evaluation/report.ts';
import { formatWhy, whyOf } from './evaluation/why.ts';
import { ProgressBar } from './progress.ts';

type Floor = readonly [figure: (typeof FIGURES)[number], least: number];

interface Flags {
  readonly model?: string;
  readonly folds?: number;
  readonly goldRecords?: boolean;
  readonly items?: boolean;
  readonly only?: readonly TrainedPart[];
  readonly loss: LossName;
  readonly worst: number;
  readonly why?: string;
  readonly atLeast?: readonly Floor[];
  readonly json?: boolean;
}

const wholeNumber =
  (least: number) =>
  (text: string): number => {
    if (!/^\d+$/.test(text) || Number(text) < least)
      throw new InvalidArgumentError(`Give a whole number from ${least} up.`);
    return Number(text);
  };

function floors(text: string): Floor[] {
  return text.split(',').map((part) => {
    const [name, value] = part.split('=');
    const figure = FIGURES.find((known) => known === name);
    if (figure === undefined || !/^[01](\.\d+)?$/.test(value)) {
      throw new InvalidArgumentError(`Write it as pageF1=0.95,exact=0.8, with any of ${FIGURES.join(', ')}.`);
    }
    return [figure, Number(value)];
  });
}

function checkFloors(scores: Figures, wanted: readonly Floor[]): void {
  const missed = wanted.filter(([figure, least]) => (scores[figure] ?? -1) < least);
  if (missed.length === 0) return;
  throw new Error(
    missed.map(([figure, least]) => `${figure} is ${scores[figure] ?? 'not measured'}, under ${least}`).join('; '),
  );
}

const modelOf = ({ model }: Flags): Model => (model === undefined ? defaultModel() : readModel(model));

function outcomeOf(example: CorpusExample, model: Model, { goldRecords }: Flags): Outcome {
  const { labelledItem, url } = example;
  if (labelledItem)
    return { records: undefined, fields: {}, type: itemOutcomeOf(extract(labelledItem.html, { model, url })) };
  const isGiven = goldRecords && hasRecordLabels(example);
  const page = isGiven ? markedPageOf(example) : typedPage({ ...pageOf(example), regions: [] }, { model });
  const records = hasRecordLabels(example) ? matcherOf(example)(page.regions) : undefined;
  const table = example.wanted && !goldRecords ? tableOutcomeOf(example.wanted, example.url, model) : undefined;
  const type = records?.expected && !isGiven ? { listType: !page.noList } : undefined;
  return { records, fields: fieldResultOf(example, page, model), table, type };
}

function outcomesOn(pages: readonly CorpusPage[], flags: Flags): Outcome[] {
  const scored = (page: CorpusExample, model: Model): Outcome => outcomeOf(page, model, flags);
  if (flags.folds === undefined) {
    const model = modelOf(flags);
    return pages.map((page) => scored(page, model));
  }
  const trained = (examples: readonly CorpusExample[], report: Progress): Model => {
    const parts = flags.only ?? (flags.goldRecords ? ['roles', 'nextLink'] : undefined);
    return overShipped(fileOf(train(examples, CORPUS_OPTIONS[flags.loss], parts, report, defaultModel)));
  };
  const bar = new ProgressBar();
  try {
    return crossValidate(pages, flags.folds, trained, scored, (step, done) => bar.update(step, done));
  } finally {
    bar.clear();
  }
}

/** By group: the F1 of each field on the pages about one thing. */
function itemFigures(pages: readonly CorpusPage[], flags: Flags): Record<string, Record<string, number>> {
  const scored = ({ labelledItem, url }: CorpusExample, model: Model): ItemResult =>
    itemResultOf(labelledItem as LabelledItem, url, model);
  const trained = (examples: readonly CorpusExample[]): Model =>
    overShipped(fileOf(train(examples, CORPUS_OPTIONS[flags.loss], ['item'])));
  const model = modelOf(flags);
  const results = flags.folds
    ? crossValidate(pages, flags.folds, trained, scored)
    : pages.map((page) => scored(page, model));
  const groups = [...new Set(pages.map(({ group }) => group))].sort();
  const ofGroup = (group: string) => [
    `group ${group}`,
    itemMeasures(results.filter((_, i) => pages[i].group === group)),
  ];
  return { all: itemMeasures(results), ...Object.fromEntries(groups.map(ofGroup)) };
}

function evaluate(corpus: string, flags: Flags): void {
  const print = <Result>(result: Result, format: (result: Result) => string): void =>
    console.log(flags.json ? JSON.stringify(result, null, 2) : format(result));
  if (flags.items) {
    const pages = readCorpus(corpus, undefined, 'item').filter(({ labelledItem }) => labelledItem);
    print(itemFigures(pages, flags), formatItems);
    return;
  }
  if (flags.why !== undefined) {
    const [page] = readCorpus(corpus, flags.why);
    const model = modelOf(flags);
    print(whyOf(page, model), formatWhy);
    return;
  }
  const pages = readCorpus(corpus);
  const report = reportOf(pages, outcomesOn(pages, flags), flags.worst);
  print(report, formatReport);
  checkFloors(report.all, flags.atLeast ?? []);
}

export const evalCommand: Command = new Command('eval')
  .description('Scores a model on a folder of labelled pages.')
  .argument('<corpus>', 'folder of ID.html.gz and ID.json files')
  .option('-m, --model <file>', 'the model to score (default: the shipped one)')
  .addOption(
    new Option('--folds <count>', 'cross-validate by site instead, which trains that many models')
      .argParser(wholeNumber(2))
      .conflicts(['model', 'why']),
  )
  .addOption(new Option('--only <parts...>', 'with --folds: train only these parts').choices(TRAINED_PARTS))
  .addOption(new Option('--loss <name>', 'what those models minimise').choices(LOSSES).default('record'))
  .addOption(
    new Option('--gold-records', 'read the fields of the labelled records, and train only the field model').conflicts(
      'why',
    ),
  )
  .addOption(
    new Option('--items', 'score the fields of the pages about one thing instead').conflicts([
      'why',
      'atLeast',
      'goldRecords',
      'only',
    ]),
  )
  .option('--worst <count>', 'how many of the worst pages to list', wholeNumber(0), 10)
  .option('--why <id>', 'for one page, show what weighed most for each region, each role and each key')
  .addOption(
    new Option('--at-least <floors>', 'fail if a figure is lower, as in pageF1=0.95,exact=0.8')
      .argParser(floors)
      .conflicts('why'),
  )
  .option('--json', 'print JSON')
  .action(evaluate);
