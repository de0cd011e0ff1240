import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { LEXICON } from '../core/lexicon/lexicon.ts';
import type { Model, ModelFile } from '../core/models/model.ts';
import { fileOf, formatModel } from '../core/models/model-file.ts';
import { adapt } from '../core/teaching/adapt.ts';
import { unmarkedRowsIn } from '../core/teaching/dropped-rows.ts';
import type { Example } from '../core/teaching/example.ts';
import { exampleFrom } from '../core/teaching/examples/example-from.ts';
import { FIELD_KEY, type FieldValues } from '../core/teaching/examples/fields/column.ts';
import { evaluate } from '../core/teaching/metrics.ts';
import { LOSSES, type LossName } from '../core/teaching/svm/fit.ts';
import { fieldScoresOf } from '../core/teaching/taught-fields.ts';
import { CORPUS_OPTIONS, TRAINED_PARTS, type TrainedPart, train } from '../core/training/train.ts';
import { defaultModel, overShipped, readModel } from '../engine/models.ts';
import { pageText } from '../engine/pages/page-text.ts';
import { DEFAULT_MODEL_PATH } from '../engine/served-model.ts';
import { repeatable } from './command.ts';
import { readCorpus } from './corpus.ts';
import { OutputFile, overwriteFault } from './output-file.ts';
import { ProgressBar } from './progress.ts';

interface TrainFlags {
  readonly out: string;
  readonly records?: readonly string[];
  readonly sample?: readonly string[];
  readonly field?: FieldValues;
  readonly scope?: 'item';
  /** False for `--no-base`. */
  readonly base?: string | false;
  readonly general?: boolean;
  readonly only?: readonly TrainedPart[];
  readonly loss: LossName;
}

/** A key that is repeated gathers its values. `KEY=` says that the template has no such field. */
function withField(given: string, fields: FieldValues = {}): FieldValues {
  const [, key = '', value] = /^(.*?)=(.*)$/s.exec(given) ?? [];
  if (!FIELD_KEY.test(key)) throw new InvalidArgumentError('Write KEY=VALUE, such as farm="Uji Hills".');
  return { ...fields, [key]: [...(Object.hasOwn(fields, key) ? fields[key] : []), ...(value.trim() ? [value] : [])] };
}

function examplesIn(path: string, { records, sample, field, scope }: TrainFlags, base: Model | null): Example[] {
  if (statSync(path).isDirectory()) {
    if (records || sample || field)
      throw new Error(
        `${path} is a folder, whose pages bring their labels. --records, --sample and --field are for files.`,
      );
    return readCorpus(path).filter(({ labelledItem }) => !labelledItem);
  }
  try {
    const html = pageText(readFileSync(path), undefined, 'client');
    const reader = (): Model => base ?? defaultModel();
    return [exampleFrom(html, { records, samples: sample, fields: field, scope }, undefined, reader)];
  } catch (cause) {
    throw new Error(`${path}: ${(cause as Error).message}`, { cause });
  }
}

function teach(paths: readonly string[], flags: TrainFlags, bar: ProgressBar): ModelFile {
  const base = flags.base === false ? null : flags.base === undefined ? defaultModel() : readModel(flags.base);
  const examples = paths.flatMap((path) => examplesIn(path, flags, base));
  const file = adapt(examples, base, { loss: flags.loss }, (done) => bar.update('fitting the SVM', done));
  const model = overShipped(file);
  const scoreOf = (scored: Model): string => {
    const { pageF1, quiet } = evaluate(examples, scored);
    return pageF1 === null ? `quiet ${quiet}` : `pageF1 ${pageF1}`;
  };
  bar.log(`On the examples: ${base ? `${scoreOf(base)} before, ` : ''}${scoreOf(model)} after`);
  const columns = examples.flatMap(({ taught }) => taught?.columns ?? []);
  for (const { key, filled, records } of fieldScoresOf(columns, model.taught?.templates))
    bar.log(`The field ${key} is found in ${filled} of ${records} records that it was learnt from`);
  const warnings = examples.flatMap((one) => [...(one.taught?.warnings ?? []), ...unmarkedRowsIn(one, model)]);
  for (const { message } of warnings) bar.log(`warning: ${message}`);
  return file;
}

function trainGeneral(folders: readonly string[], { loss, only, out }: TrainFlags, bar: ProgressBar): ModelFile {
  const needs = only?.join() === 'keys' ? 'table' : only?.join() === 'item' ? 'item' : undefined;
  const pages = folders.flatMap((folder) => readCorpus(folder, undefined, needs));
  bar.log(`${pages.length} labelled pages`);
  const earlier = only && existsSync(out) ? JSON.parse(readFileSync(out, 'utf8')) : {};
  const kept = Object.fromEntries(TRAINED_PARTS.map((name) => [name, earlier[name]]));
  const base = (): Model => overShipped(fileOf({}, kept));
  const trained = train(pages, CORPUS_OPTIONS[loss], only, (step, done) => bar.update(step, done), base);
  // The shipped model reads the source's lexicon, so that a new word needs no training.
  const words = resolve(out) === DEFAULT_MODEL_PATH ? {} : { lexicon: LEXICON };
  return fileOf({ ...trained, ...words }, kept);
}

/** Of a folder, the pages and their labels: a model that an earlier run wrote beside them is neither. */
function* filesRead(paths: readonly string[], { base = DEFAULT_MODEL_PATH, general }: TrainFlags): Generator<string> {
  if (base !== false && !general) yield base;
  for (const path of paths) {
    yield path;
    if (!existsSync(path) || !statSync(path).isDirectory()) continue;
    for (const file of readdirSync(path, { recursive: true, encoding: 'utf8' })) {
      if (file.endsWith('.html.gz')) yield* [join(path, file), join(path, file.replace(/html\.gz$/, 'json'))];
    }
  }
}

export const trainCommand: Command = new Command('train')
  .description('Teaches a model a site from a few pages, or trains a general one from a corpus.')
  .argument('<inputs...>', 'HTML files, or folders of ID.html.gz pages with their ID.json labels')
  .requiredOption('-o, --out <file>', 'where to write the model')
  .option('-r, --records <selector>', "the files' records, as a CSS selector; repeat it for another region", repeatable)
  .addOption(
    new Option('-s, --sample <text>', 'or text from one record; give two or more')
      .argParser(repeatable)
      .conflicts('records'),
  )
  .option('-f, --field <key=value>', "a field's value in one record; repeat it for more of either", withField)
  .addOption(
    new Option('--scope <name>', 'item: the files are each about one thing, whose fields are taught')
      .choices(['item'])
      .conflicts(['records', 'sample', 'general']),
  )
  .option('--base <file>', 'the model to adapt (default: the shipped one)')
  .option('--no-base', 'train from nothing')
  .addOption(
    new Option(
      '--general',
      'train a model for unseen sites, as the shipped one was; it needs hundreds of pages',
    ).conflicts(['base', 'records', 'sample', 'field']),
  )
  .addOption(
    new Option('--only <parts...>', 'with --general: train these parts, and keep the others that --out has')
      .choices(TRAINED_PARTS)
      .implies({ general: true }),
  )
  .addOption(new Option('--loss <name>', 'what training minimises').choices(LOSSES).default('record'))
  .action(async (paths: string[], flags: TrainFlags, command: Command) => {
    const fault = await overwriteFault(flags.out, filesRead(paths, flags));
    if (fault) command.error(`error: ${fault}`);
    const file = new OutputFile(flags.out);
    const bar = new ProgressBar();
    try {
      const model = (flags.general ? trainGeneral : teach)(paths, flags, bar);
      await file.writeWhole(formatModel(model));
      bar.log(`Wrote revision ${model.revision} to ${flags.out}`);
    } finally {
      bar.clear();
    }
  });
