// All the work of a job: fetch, learn, score. It runs in a thread of its own, and stores nothing.
import type { Model } from '../../core/models/model.ts';
import { formatModel, withKeptExamples } from '../../core/models/model-file.ts';
import { adapt } from '../../core/teaching/adapt.ts';
import { unmarkedRowsIn } from '../../core/teaching/dropped-rows.ts';
import type { Example } from '../../core/teaching/example.ts';
import { f1Of, metricsOf, type PageResult, resultOf } from '../../core/teaching/metrics.ts';
import { fieldScoresOf } from '../../core/teaching/taught-fields.ts';
import type { Warning } from '../../core/types.ts';
import { defaultModel, overShipped, parseServed } from '../models.ts';
import { Problem } from '../problem.ts';
import type { ServedModel } from '../served-model.ts';
import type { Settings } from '../settings.ts';
import type { Comparison, ModelScore, TrainingResult } from '../storage/job-record.ts';
import { type KeptExample, keptHashOf } from '../storage/model-index.ts';
import type { ModelBytes } from '../storage/model-store.ts';
import { type ExampleEntry, entriesOf, exampleReader, type ReadExample } from './example-reader.ts';
import { modelLimit } from './schemas.ts';
import { joined, packExample, unpackInput } from './stored-examples.ts';

function scoreOf(results: readonly PageResult[]): ModelScore {
  const { pageF1, exact, quiet } = metricsOf(results);
  return { pageF1, exact, quiet };
}

const roundedF1 = (result: PageResult): number => Math.round(1000 * f1Of(result)) / 1000;

function compare(examples: readonly Example[], base: Model | null, model: Model): Comparison {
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

/** The progress at which the pages have been read, and the model has been learnt. */
const READ = 0.2;
const LEARNT = 0.9;

export interface LearningTask {
  readonly base: ServedModel | null;
  /** Oldest first. */
  readonly kept: readonly KeptExample[];
  readonly input: Uint8Array | undefined;
  readonly settings: Settings;
  /** One number in shared memory, from 0 to 1. A busy thread can write it, and no message has to get through. */
  readonly progress: Float32Array;
}

export interface Learnt
  extends ModelBytes,
    Pick<TrainingResult, 'base' | 'examples' | 'validation' | 'fields' | 'warnings'> {
  /** Oldest first, where the request asks to keep them. */
  readonly kept?: readonly KeptExample[];
}

export async function learn({ input, base: served, kept: stored, settings, progress }: LearningTask): Promise<Learnt> {
  const request = unpackInput(input);
  const { drop = [] } = request;
  const base = served && parseServed(served);
  const sent = entriesOf(request);
  const { own, kept } = joined(sent.slice(0, request.examples.length), stored, drop);
  const entries = [...own, ...kept, ...sent.slice(own.length)];
  if (entries.length > settings.maxTrainPages) {
    const detail = `With the kept examples the job has more than ${settings.maxTrainPages} pages. Name some in "drop", or raise SKOGA_MAX_TRAIN_PAGES.`;
    throw new Problem('too-large', detail);
  }
  if (own.length + kept.length === 0)
    throw new Problem('bad-example', 'No example is left to learn from. To forget them all, remove the model.');

  const read = exampleReader(settings, () => base ?? defaultModel());
  const pages: ReadExample[] = [];
  const warnings: Warning[] = drop
    .filter((id) => !stored.some(({ summary }) => summary.id === id))
    .map((id) => ({ code: 'unknown-example', message: `The model keeps no example ${id}, so none was dropped.` }));
  const warn = ({ place }: ExampleEntry, own: readonly Warning[] = []): unknown =>
    warnings.push(...own.map(({ code, message }) => ({ code, message: `${place}: ${message}` })));
  for (const entry of entries) {
    const page = await read(entry);
    warn(entry, page.taught?.warnings);
    progress[0] = (READ * pages.push(page)) / entries.length;
  }
  const examples = pages.slice(0, own.length + kept.length);
  const validation = pages.slice(examples.length);

  const adapted = adapt(examples, base, request.options, (done) => {
    progress[0] = READ + (LEARNT - READ) * done;
  });
  const toKeep = (): KeptExample[] => {
    const all = [...kept.map((entry) => entry.stored).reverse(), ...examples.slice(0, own.length).map(packExample)];
    return [...new Map(all.map((example) => [example.summary.id, example])).values()];
  };
  const keeping = request.add || request.keep ? toKeep() : undefined;
  const baseReference = served && `${served.name}@${served.revision}`;
  const learnt = keeping ? withKeptExamples(adapted, keptHashOf(baseReference, keeping)) : adapted;
  const model = overShipped(learnt);
  for (const [i, entry] of own.entries()) warn(entry, unmarkedRowsIn(examples[i], model));
  const file = new TextEncoder().encode(formatModel(learnt));
  if (file.length > settings.maxModelBytes) throw modelLimit(settings.maxModelBytes).tooLarge();
  return {
    revision: model.revision,
    file,
    base: baseReference,
    kept: keeping,
    examples: compare(examples, base, model),
    validation: validation.length > 0 ? compare(validation, base, model) : null,
    fields: fieldScoresOf(
      examples.flatMap(({ taught }) => taught?.columns ?? []),
      model.taught?.templates,
    ),
    warnings,
  };
}
