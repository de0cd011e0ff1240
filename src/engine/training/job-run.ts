// One run of one job, from claiming it to recording its end. The job's record is the only thing that replicas share:
// a run learns from it that it was cancelled or taken over.

import { setTimeout as sleep } from 'node:timers/promises';
import { within } from '../concurrency.ts';
import { asProblem, isProblem, Problem } from '../problem.ts';
import { DEFAULT_MODEL_NAME, type ServedModel } from '../served-model.ts';
import type { Settings } from '../settings.ts';
import type { JobRecord, Log, TrainingResult } from '../storage/job-record.ts';
import type { ExampleList, ModelStore } from '../storage/model-store.ts';
import type { Storage } from '../storage/storage.ts';
import type { LearningTask, Learnt } from './learning.ts';
import type { TrainingThread } from './thread.ts';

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

/** What a job starts from: its base, and the kept examples that it adds to. */
interface Start extends Pick<LearningTask, 'base' | 'kept'> {
  /** Where the job builds on its own name: what that held, or null if there was no such model. */
  readonly buildsOn?: ExampleList | null;
}

async function startOf({ name, base, add }: JobRecord, models: ModelStore): Promise<Start> {
  if (!add && base !== name) return { base: await current(base, models), kept: [] };
  const list = (await models.examples(name).catch(unlessUnknown)) ?? null;
  if (!add || !list) return { base: await current(base, models), kept: [], buildsOn: list };
  return {
    base: await (add === 'kept-base' ? baseOf(list, models) : current(base, models)),
    kept: await Promise.all(list.examples.map((summary) => models.example(name, summary))),
    buildsOn: list,
  };
}

/** How often progress is recorded, which is also how soon a cancellation is noticed. */
const REPORT_EVERY_MS = 200;
const RETRY_MS = 250;
/** A job that brings its process down must not do so for ever. */
const MOST_CRASHES = 3;

export interface JobContext {
  readonly settings: Settings;
  readonly storage: Storage;
  readonly thread: TrainingThread;
  readonly log: Log;
  /** Aborts when the service can wait no longer. */
  readonly shutdown: AbortSignal;
  readonly onEnd: (job: JobRecord) => void;
}

export const ended = (status: JobRecord['status']): Pick<JobRecord, 'status' | 'finishedAt'> => ({
  status,
  finishedAt: new Date().toISOString(),
});

/** Waits out an outage of the store, until the signal aborts. With `onRefusal`, also one that is full or forbids it. */
async function retryingStore<Value>(
  signal: AbortSignal,
  call: () => Promise<Value>,
  onRefusal?: (problem: Problem) => void,
): Promise<Value> {
  for (let told = false; ; await sleep(RETRY_MS)) {
    try {
      return await call();
    } catch (error) {
      if (signal.aborted || !isProblem(error, 'store-unavailable')) throw error;
      if (!error.extras.needsRepair) continue;
      if (!onRefusal) throw error;
      if (!told) onRefusal(error);
      told = true;
    }
  }
}

function claimed(job: JobRecord): JobRecord {
  const crashes = job.crashes + Number(job.status === 'running');
  return { ...job, status: 'running', progress: 0, startedAt: new Date().toISOString(), runs: job.runs + 1, crashes };
}

/** Changes the job that a run has claimed. It halts the run, and changes nothing, if the job is no longer its own. */
type Update = (change: Partial<JobRecord>) => Promise<JobRecord | undefined>;

async function learn(
  { settings, thread }: JobContext,
  material: Pick<LearningTask, 'input' | 'base' | 'kept'>,
  update: Update,
  signal: AbortSignal,
): Promise<Learnt> {
  const progress = new Float32Array(new SharedArrayBuffer(Float32Array.BYTES_PER_ELEMENT));
  // An outage of the store costs only the report.
  const report = (): unknown => update({ progress: Math.round(100 * progress[0]) / 100 }).catch(() => {});
  const reporter = setInterval(report, REPORT_EVERY_MS);
  const timeoutMs = settings.trainTimeoutMs;
  try {
    return await thread.use((pool) => pool.run('learn', { ...material, settings, progress }, { timeoutMs, signal }));
  } catch (error) {
    const detail = `The job ran for more than ${timeoutMs} ms. Send fewer pages, or raise SKOGA_TRAIN_TIMEOUT_MS.`;
    throw signal.aborted || isProblem(error, 'extract-timeout') ? new Problem('train-timeout', detail) : error;
  } finally {
    clearInterval(reporter);
  }
}

/** Runs a job that has been claimed. Gives the way to record its end. */
async function runClaimed(context: JobContext, job: JobRecord): Promise<() => Promise<JobRecord | undefined>> {
  const { settings, storage, shutdown, log } = context;
  const [{ models, jobs }, { id, name, activate, crashes }] = [storage, job];
  /** Aborts when the job is no longer this run's, or the service stops. */
  const halted = new AbortController();
  const halt = (): void => halted.abort();
  const update: Update = async (change) => {
    let changed: JobRecord | undefined;
    const stored = await jobs.change(id, (now) => {
      changed = now.status === 'running' && now.runs === job.runs ? { ...now, ...change } : undefined;
      return changed;
    });
    if (changed && stored === changed) return changed;
    halt();
    return undefined;
  };

  async function work(signal: AbortSignal): Promise<TrainingResult> {
    const detail = `The service died ${crashes} times while it ran this job. Send it with fewer pages.`;
    if (crashes >= MOST_CRASHES) throw new Problem('internal', detail, { retryable: false });
    const input = await retryingStore(signal, () => jobs.input(id));
    for (;;) {
      const { buildsOn, ...start } = await retryingStore(signal, () => startOf(job, models));
      const { revision, file, base, kept, ...scores } = await learn(context, { input, ...start }, update, signal);

      await retryingStore(signal, () => update({ saving: true }));
      halted.signal.throwIfAborted();
      const provenance = { source: 'trained', base, examples: kept, job: id, buildsOn } as const;
      try {
        const added = await retryingStore(signal, () => models.add(name, { revision, file }, provenance, activate));
        return { revision, base, previous: added.previous, activated: activate, ...scores };
      } catch (error) {
        if (!isProblem(error, 'conflict')) throw error;
      }
      // The name was changed meanwhile, so the job learns again on top of that change.
      await retryingStore(signal, () => update({ saving: job.saving }));
    }
  }

  shutdown.addEventListener('abort', halt);
  if (shutdown.aborted) halt();
  const end = await within(settings.trainTimeoutMs, halted.signal, work).then(
    (result) => ({ ...ended('done'), progress: 1, result }),
    (err): Partial<JobRecord> => {
      if (halted.signal.aborted) return { status: 'queued', progress: 0 };
      if (asProblem(err).code === 'internal') log.error({ job: id, err }, 'a job failed');
      return { ...ended('failed'), error: asProblem(err).body() };
    },
  );
  shutdown.removeEventListener('abort', halt);
  return () => update(end);
}

/** Never rejects. False if the job was interrupted, and has to run again. */
export async function runJob(context: JobContext, id: string): Promise<boolean> {
  const { storage, shutdown, log, onEnd } = context;
  try {
    const recordEnd = await retryingStore(shutdown, () => storage.jobs.change(id, claimed)).then(
      (job) => (job?.status === 'running' ? runClaimed(context, job) : undefined),
      (error) => {
        if (!isProblem(error, 'store-unavailable') || shutdown.aborted) throw error;
        // The store refuses to record its start. An end takes less room, since the input goes.
        const end = { ...ended('failed'), error: error.body() };
        return async () => {
          const job = await storage.jobs.change(id, (now) => ({ ...now, ...end }));
          return job?.error === end.error ? job : undefined;
        };
      },
    );
    // The end is recorded as soon as the store allows, since until then the job holds up the others.
    const onRefusal = ({ message }: Problem): void =>
      log.error({ job: id, cause: message }, "a job's end cannot be recorded");
    const recorded = recordEnd && (await retryingStore(shutdown, recordEnd, onRefusal));
    if (recorded?.finishedAt) onEnd(recorded);
    return recorded?.status !== 'queued';
  } catch (err) {
    log.error({ job: id, err }, 'a job was left unfinished');
    if (!shutdown.aborted) await sleep(RETRY_MS);
    return false;
  }
}
