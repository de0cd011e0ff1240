// What the two threads of training can be asked to do: one checks requests, and the other runs jobs.

import { constants, getPriority, setPriority } from 'node:os';
import { VERSION } from '../../core/models/migrations.ts';
import { formatModel, ModelError, parseModel } from '../../core/models/model-file.ts';
import { validate } from '../checks.ts';
import { defaultModel } from '../models.ts';
import { decompress } from '../pages/decompress.ts';
import type { Payload } from '../pages/payload.ts';
import { Problem } from '../problem.ts';
import { checkJsonSize, parseJson } from '../request.ts';
import { DEFAULT_MODEL_NAME } from '../served-model.ts';
import type { Settings } from '../settings.ts';
import type { JobRecord } from '../storage/job-record.ts';
import { checkWritable, type ModelBytes } from '../storage/model-store.ts';
import { task } from '../workers/outcome.ts';
import { entriesOf, exampleReader } from './example-reader.ts';
import * as learning from './learning.ts';
import { importBodySchema, modelLimit, trainBodyLimit, trainBodySchema } from './schemas.ts';
import { packInput } from './stored-examples.ts';

interface CheckTask {
  readonly json: Payload;
  readonly settings: Settings;
}

export interface CheckedRequest extends Pick<JobRecord, 'name' | 'base' | 'add' | 'activate'> {
  readonly id?: string;
  readonly input: Uint8Array;
}

export type CheckedModel = ModelBytes & { readonly activate?: boolean };

/** Examples that are given by address are left to the job. */
async function checkedRequest({ json, settings }: CheckTask): Promise<CheckedRequest> {
  const bytes = decompress(json, trainBodyLimit(settings.maxTrainBytes), 'client');
  const request = validate(trainBodySchema, parseJson(bytes, 'Mend it.'));
  const { id, name, base = DEFAULT_MODEL_NAME, activate, examples } = request;
  checkWritable(name);
  const entries = entriesOf(request);
  if (entries.length > settings.maxTrainPages) {
    const detail = `A job may have at most ${settings.maxTrainPages} pages. Send fewer, or raise SKOGA_MAX_TRAIN_PAGES.`;
    throw new Problem('too-large', detail);
  }

  const read = exampleReader(settings, defaultModel);
  let mayHaveRecords = request.add === true;
  for (const [i, entry] of entries.entries()) {
    const isEmpty = entry.fields.html !== undefined && (await read(entry)).marking.regions.flat().length === 0;
    mayHaveRecords ||= i < examples.length && !isEmpty;
  }
  if (base === null && !mayHaveRecords) {
    throw new Problem('bad-example', 'No example has a record, so there is nothing to learn without a base model.');
  }
  const add = request.add ? (request.base === undefined ? 'kept-base' : 'given-base') : undefined;
  return { id, name, base, add, activate, input: packInput(request) };
}

/** A file of an earlier version is stored as that, since its revision is a hash of that form. */
function checkedModel({ json, settings }: CheckTask): CheckedModel {
  const bytes = decompress(json, modelLimit(settings.maxModelBytes), 'client');
  const text = new TextDecoder().decode(bytes);
  checkJsonSize(text);
  try {
    const model = parseModel(text);
    const sent = JSON.parse(text);
    const { activate } = validate(importBodySchema, sent);
    const { activate: _, ...file } = sent;
    const stored = file.version === VERSION ? formatModel(model) : JSON.stringify(file);
    return { revision: model.revision, file: new TextEncoder().encode(stored), activate };
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    throw new Problem('invalid-request', `${error.message} Send a file as GET /models/NAME gives it.`);
  }
}

export const checkTraining = task(checkedRequest, ({ input }) => input);

export const checkModel = task(checkedModel, ({ file }) => file);

export const learn = task(
  (job: learning.LearningTask) => {
    // A job yields to extraction. Only on Linux is a priority the thread's own, and not the whole process's.
    if (process.platform === 'linux') setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
    return learning.learn(job);
  },
  ({ file }) => file,
);
