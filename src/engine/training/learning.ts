// All the work of a job: fetch, learn, score. It runs in a thread of its own, and stores nothing.

import { formatModel } from '../../core/models/model-file.ts';
import { adapt } from '../../core/training/adapt.ts';
import type { Example } from '../../core/training/example.ts';
import type { ServedModel } from '../served-model.ts';
import type { Settings } from '../settings.ts';
import type { TrainingResult } from '../storage/job-record.ts';
import type { ModelFile } from '../storage/model-store.ts';
import { parseServed } from '../workers/parse-served.ts';
import { ExampleReader, entriesOf } from './example-reader.ts';
import { unpackInput } from './input.ts';
import { modelTooLarge } from './limits.ts';
import { compare } from './result.ts';

/** The progress at which the pages have been read, and the model has been learnt. */
const READ = 0.2;
const LEARNT = 0.9;

export interface LearningTask {
  readonly input: Uint8Array | undefined;
  readonly base: ServedModel | null;
  readonly settings: Settings;
  /** One number in shared memory, from 0 to 1. A busy thread can write it, and no message has to get through. */
  readonly progress: Float32Array;
}

export type Learnt = ModelFile & Pick<TrainingResult, 'examples' | 'validation'>;

export async function learn({ input, base: served, settings, progress }: LearningTask): Promise<Learnt> {
  const request = unpackInput(input);
  const base = served && parseServed(served);
  const entries = entriesOf(request);
  const reader = new ExampleReader(settings);
  const pages: Example[] = [];
  for (const entry of entries) {
    pages.push(await reader.read(entry));
    progress[0] = (READ * pages.length) / entries.length;
  }
  const examples = pages.slice(0, request.examples.length);
  const validation = pages.slice(request.examples.length);

  const model = adapt(examples, base, request.options, (done) => {
    progress[0] = READ + (LEARNT - READ) * done;
  });
  const file = new TextEncoder().encode(formatModel(model));
  if (file.length > settings.maxModelBytes) throw modelTooLarge(settings.maxModelBytes);
  return {
    revision: model.revision,
    file,
    examples: compare(examples, base, model),
    validation: validation.length > 0 ? compare(validation, base, model) : null,
  };
}
