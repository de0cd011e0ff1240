// Training jobs as clients see them: submitted, watched and cancelled.

import { randomUUID } from 'node:crypto';
import { Counter, Gauge, Histogram, type Registry } from 'prom-client';
import { settledWithin } from '../concurrency.ts';
import { Problem } from '../problem.ts';
import type { Settings } from '../settings.ts';
import { JOB_ID, type JobQueue, type JobRecord, type Log } from '../storage/job-record.ts';
import type { ModelSummary } from '../storage/model-store.ts';
import type { Storage } from '../storage/storage.ts';
import { ended, type JobContext, runJob } from './job-run.ts';
import type { CheckedRequest } from './tasks.ts';
import { TrainingThread } from './thread.ts';

/** A scrape is most needed when the store is down, and must not wait for it. */
const STORE_WAIT_MS = 1000;

/**
 * Training's part of /metrics. docs/deployment.md lists it.
 * Returns the function that counts a job which has ended.
 */
function trainingMetrics(registry: Registry, jobs: JobQueue): (job: JobRecord) => void {
  const registers = [registry];
  const ended = new Counter({
    name: 'skoga_train_jobs_total',
    help: 'Training jobs that this process ended, by status.',
    labelNames: ['status'],
    registers,
  });
  const duration = new Histogram({
    name: 'skoga_train_duration_seconds',
    help: 'Time that a training job ran.',
    buckets: [0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 180, 600],
    registers,
  });
  const gauge = (name: string, help: string, read: (unfinished: number | undefined) => number): void => {
    const collect = async (): Promise<void> => {
      let unfinished: number | undefined;
      const counted = jobs.unfinished().then((count) => {
        unfinished = count;
      });
      await settledWithin(STORE_WAIT_MS, counted);
      metric.set(read(unfinished));
    };
    const metric: Gauge = new Gauge({ name, help, registers, collect });
  };
  gauge('skoga_train_open_jobs', 'Training jobs that are queued or running.', (count) => count ?? Number.NaN);
  gauge('skoga_store_up', '0 while Redis does not answer.', (count) => Number(count !== undefined));

  return ({ status, startedAt, finishedAt }) => {
    ended.inc({ status });
    if (startedAt && finishedAt) duration.observe((Date.parse(finishedAt) - Date.parse(startedAt)) / 1000);
  };
}

export type JobSummary = Omit<JobRecord, 'base' | 'add' | 'activate' | 'runs' | 'crashes' | 'saving'>;

function shown({ id, name, status, progress, result, error, createdAt, startedAt, finishedAt }: JobRecord): JobSummary {
  return { id, name, status, progress, result, error, createdAt, startedAt, finishedAt };
}

const tooManyJobs = (most: number): Problem =>
  new Problem('overloaded', `${most} training jobs are queued or running. Try again when one has ended.`, {
    retryAfter: '5',
  });

const unknownJob = (): Problem =>
  new Problem('not-found', 'There is no such job. A finished job is forgotten after SKOGA_TRAIN_KEEP_MS.');

/** Its methods throw a `Problem`. */
export class Trainer {
  private readonly context: JobContext;
  private readonly shutdown = new AbortController();

  constructor(settings: Settings, storage: Storage, registry: Registry, log: Log) {
    const count = trainingMetrics(registry, storage.jobs);
    const onEnd = (job: JobRecord): void => {
      count(job);
      const { id, name, status, result, error } = job;
      // The detail of any other failure may quote a page.
      const cause = error?.code === 'store-unavailable' ? error.detail : undefined;
      log[cause ? 'error' : 'info'](
        { job: id, model: name, status, revision: result?.revision, code: error?.code, cause },
        'job',
      );
    };
    const thread = new TrainingThread(settings);
    this.context = { settings, storage, thread, log, onEnd, shutdown: this.shutdown.signal };
  }

  /** Takes up the jobs that wait, and from then on those that come. */
  start(): Promise<void> {
    return this.context.storage.jobs.start((id) => runJob(this.context, id), this.context.log);
  }

  /** Spares a client the upload of a request that could not be queued. */
  async checkRoom(): Promise<void> {
    const { storage, settings } = this.context;
    if ((await storage.jobs.unfinished()) >= settings.maxTrainJobs) throw tooManyJobs(settings.maxTrainJobs);
  }

  async submit({ id = randomUUID(), name, base, add, activate, input }: CheckedRequest): Promise<JobSummary> {
    const { storage, settings } = this.context;
    const known = await storage.jobs.read(id);
    if (known?.name === name) return this.read(id);
    if (known) throw new Problem('conflict', 'A job for another model has this "id". Choose a new one.');
    if (base !== null) await storage.models.resolve(base);
    const job: JobRecord = {
      id,
      name,
      base,
      add,
      activate,
      status: 'queued',
      progress: 0,
      result: null,
      error: null,
      createdAt: new Date().toISOString(),
      startedAt: null,
      finishedAt: null,
      runs: 0,
      crashes: 0,
      saving: false,
    };
    if (!(await storage.jobs.add(job, input, settings.maxTrainJobs))) throw tooManyJobs(settings.maxTrainJobs);
    return shown(job);
  }

  async read(id: string): Promise<JobSummary> {
    const { jobs, models } = this.context.storage;
    const job = JOB_ID.test(id) ? await jobs.read(id) : undefined;
    if (!job) throw unknownJob();
    // Whoever is told here that a job is done gets its model here, whichever replica trained it.
    if (job.status === 'done') models.expire(job.name);
    return shown(job);
  }

  async cancel(id: string): Promise<JobSummary> {
    const { storage, onEnd } = this.context;
    let cancelled: JobRecord | undefined;
    const cancel = (job: JobRecord): JobRecord | undefined => {
      cancelled = job.saving ? undefined : { ...job, ...ended('cancelled') };
      return cancelled;
    };
    const job = JOB_ID.test(id) ? await storage.jobs.change(id, cancel) : undefined;
    if (!job) throw unknownJob();
    if (job === cancelled) onEnd(job);
    if (job.status === 'cancelled') return shown(job);
    const state = job.finishedAt ? `has ended as "${job.status}"` : 'is storing its model';
    throw new Problem(
      'conflict',
      `The job ${state}, so it is too late to cancel it. Once it is done, POST /train/${id}/undo takes it back.`,
    );
  }

  /** Takes back what a job stored. Gives the model as it then is. */
  async undo(id: string): Promise<ModelSummary> {
    const { name, status, result } = await this.read(id);
    if (!result) throw new Problem('conflict', `The job is "${status}". Only one that is "done" can be undone.`);
    return this.context.storage.models.undo(name, id, result);
  }

  /** Starts no more jobs, and lets the one that runs go on for so long. */
  async drain(timeoutMs: number): Promise<void> {
    await settledWithin(timeoutMs, this.context.storage.jobs.stop());
  }

  /** A job that still runs goes back to the queue. */
  async close(): Promise<void> {
    const stopped = this.context.storage.jobs.stop();
    this.shutdown.abort();
    await stopped;
    await this.context.thread.close();
  }
}
