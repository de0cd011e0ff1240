// What a job starts from: its base, and the kept examples that it adds to.
import { isProblem } from '../problem.ts';
import { DEFAULT_MODEL_NAME, type ServedModel } from '../served-model.ts';
import type { JobRecord } from '../storage/job-record.ts';
import type { KeptExample } from '../storage/kept-examples.ts';
import type { ExampleList, ModelStore } from '../storage/model-store.ts';

export interface Start {
  readonly base: ServedModel | null;
  /** Oldest first. */
  readonly kept: readonly KeptExample[];
  /** Where the job builds on its own name: what that held, or null if there was no such model. */
  readonly buildsOn?: ExampleList | null;
}

function unlessUnknown(error: unknown): undefined {
  if (isProblem(error, 'unknown-model')) return undefined;
  throw error;
}

async function current(reference: string | null, models: ModelStore): Promise<ServedModel | null> {
  if (reference === null) return null;
  // The job before this one may just have changed it, on another replica.
  models.expire(reference);
  return models.resolve(reference);
}

/** An upgrade brings another `default`. Where any other base is gone, the revision still holds what that knew. */
async function baseOf({ name, revision, base }: ExampleList, models: ModelStore): Promise<ServedModel | null> {
  const reference = base?.startsWith(`${DEFAULT_MODEL_NAME}@`) ? DEFAULT_MODEL_NAME : base;
  return current(reference, models).catch((error) => unlessUnknown(error) ?? current(`${name}@${revision}`, models));
}

export async function startOf({ name, base, add }: JobRecord, models: ModelStore): Promise<Start> {
  if (!add && base !== name) return { base: await current(base, models), kept: [] };
  const list = (await models.examples(name).catch(unlessUnknown)) ?? null;
  if (!add || !list) return { base: await current(base, models), kept: [], buildsOn: list };
  return {
    base: await (add === 'kept-base' ? baseOf(list, models) : current(base, models)),
    kept: await Promise.all(list.examples.map((summary) => models.example(name, summary))),
    buildsOn: list,
  };
}
