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
import type { LearningTask, Learnt, Start } from './learning.ts';
import { jobTooSlow } from './limits.ts';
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

/** A job's end is recorded as soon as the store allows, since until then it holds up the others. */
function recordEnd(
  { shutdown, log }: JobContext,
  id: string,
  record: () => Promise<JobRecord | undefined>,
): Promise<JobRecord | undefined> {
  return retryingStore(shutdown, record, ({ message }) =>
    log.error({ job: id, cause: message }, "a job's end cannot be recorded"),
  );
}

function claimed(job: JobRecord): JobRecord {
  const crashes = job.crashes + Number(job.status === 'running');
  return { ...job, status: 'running', progress: 0, startedAt: new Date().toISOString(), runs: job.runs + 1, crashes };
}

class JobRun {
  private readonly context: JobContext;
  private readonly job: JobRecord;
  /** Aborts when the job is no longer this run's, or the service stops. */
  private readonly halt = new AbortController();

  constructor(context: JobContext, job: JobRecord) {
    this.context = context;
    this.job = job;
  }

  /** False if the job has to run again. */
  async run(): Promise<boolean> {
    const { settings, shutdown, log, onEnd } = this.context;
    const halt = (): void => this.halt.abort();
    shutdown.addEventListener('abort', halt);
    if (shutdown.aborted) halt();
    let end: Partial<JobRecord>;
    try {
      const result = await within(settings.trainTimeoutMs, this.halt.signal, (signal) => this.work(signal));
      end = { ...ended('done'), progress: 1, result };
    } catch (error) {
      const problem = asProblem(error);
      if (problem.code === 'internal' && !this.halt.signal.aborted)
        log.error({ job: this.job.id, err: error }, 'a job failed');
      end = this.halt.signal.aborted
        ? { status: 'queued', progress: 0 }
        : { ...ended('failed'), error: problem.body() };
    } finally {
      shutdown.removeEventListener('abort', halt);
    }
    const recorded = await recordEnd(this.context, this.job.id, () => this.update(end));
    if (recorded?.finishedAt) onEnd(recorded);
    return recorded?.status !== 'queued';
  }

  private async work(signal: AbortSignal): Promise<TrainingResult> {
    const { models, jobs } = this.context.storage;
    const { id, name, activate, crashes } = this.job;
    if (crashes >= MOST_CRASHES) {
      throw new Problem(
        'internal',
        `The service died ${crashes} times while it ran this job. Send it with fewer pages.`,
        {
          retryable: false,
        },
      );
    }
    const input = await retryingStore(signal, () => jobs.input(id));
    for (;;) {
      const { buildsOn, ...start } = await retryingStore(signal, () => startOf(this.job, models));
      const { revision, file, base, kept, ...scores } = await this.learn({ input, ...start }, signal);

      await retryingStore(signal, () => this.update({ saving: true }));
      this.halt.signal.throwIfAborted();
      const provenance = { source: 'trained', base, examples: kept, job: id, buildsOn } as const;
      try {
        const added = await retryingStore(signal, () => models.add(name, { revision, file }, provenance, activate));
        return { revision, base, previous: added.previous, activated: activate, ...scores };
      } catch (error) {
        if (!isProblem(error, 'conflict')) throw error;
      }
      // The name was changed meanwhile, so the job learns again on top of that change.
      await retryingStore(signal, () => this.update({ saving: this.job.saving }));
    }
  }

  private async learn(material: Pick<LearningTask, 'input' | 'base' | 'kept'>, signal: AbortSignal): Promise<Learnt> {
    const { settings, thread } = this.context;
    const progress = new Float32Array(new SharedArrayBuffer(Float32Array.BYTES_PER_ELEMENT));
    // An outage of the store costs only the report.
    const report = (): unknown => this.update({ progress: Math.round(100 * progress[0]) / 100 }).catch(() => {});
    const reporter = setInterval(report, REPORT_EVERY_MS);
    const options = { timeoutMs: settings.trainTimeoutMs, signal };
    try {
      return await thread.use((pool) => pool.run('learn', { ...material, settings, progress }, options));
    } catch (error) {
      throw signal.aborted || isProblem(error, 'extract-timeout') ? jobTooSlow(settings.trainTimeoutMs) : error;
    } finally {
      clearInterval(reporter);
    }
  }

  /** Gives the changed job. Halts the run, and changes nothing, if the job is no longer its own. */
  private async update(change: Partial<JobRecord>): Promise<JobRecord | undefined> {
    let changed: JobRecord | undefined;
    const stored = await this.context.storage.jobs.change(this.job.id, (job) => {
      changed = job.status === 'running' && job.runs === this.job.runs ? { ...job, ...change } : undefined;
      return changed;
    });
    if (changed && stored === changed) return changed;
    this.halt.abort();
    return undefined;
  }
}

/** For a job whose start the store refuses to record. An end takes less room, since the input goes. */
async function failUnclaimed(context: JobContext, id: string, problem: Problem): Promise<boolean> {
  const end = { ...ended('failed'), error: problem.body() };
  const fail = (): Promise<JobRecord | undefined> => context.storage.jobs.change(id, (job) => ({ ...job, ...end }));
  try {
    const job = await recordEnd(context, id, fail);
    if (job?.error === end.error) context.onEnd(job);
    return true;
  } catch {
    return false;
  }
}

/** Never rejects. False if the job was interrupted, and has to run again. */
export async function runJob(context: JobContext, id: string): Promise<boolean> {
  const { storage, shutdown, log } = context;
  try {
    const job = await retryingStore(shutdown, () => storage.jobs.change(id, claimed));
    return job?.status === 'running' ? await new JobRun(context, job).run() : true;
  } catch (err) {
    if (isProblem(err, 'store-unavailable') && !shutdown.aborted) return failUnclaimed(context, id, err);
    log.error({ job: id, err }, 'a job was left unfinished');
    if (!shutdown.aborted) await sleep(RETRY_MS);
    return false;
  }
}
