// A queue's worker: how it takes a job, runs and counts it, and what the queue keeps of it afterwards.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  createRedisBackendFactory,
  DelayedError,
  type Job,
  type JobJson,
  type MinimalJob,
  type Queue,
  RedisQueueBackend,
  Worker,
} from 'bullmq';
import type { FastifyBaseLogger } from 'fastify';
import type { Redis } from 'ioredis';
import { Gauge } from 'prom-client';
import type { Engine } from '../engine/engine.ts';
import { retryWaitMs } from '../engine/loading/failures.ts';
import { createMetrics } from '../engine/monitoring.ts';
import { asBuffer } from '../engine/pages/payload.ts';
import { asProblem, type PageOutcome, Problem } from '../engine/problem.ts';
import type { QueueConnection } from './connection.ts';
import { keptOf, parseData, requestOf } from './job-data.ts';
import type { QueueSettings } from './settings.ts';

const STATES = ['waiting', 'prioritized', 'delayed', 'active', 'completed'] as const;
/** A scrape goes without the counts sooner than wait for a Redis that does not answer. */
const COUNT_TIMEOUT_MS = 2000;

/** A worker's /metrics: those of the service, and the queue's. docs/scaling.md lists them. */
export function queueMetrics(engine: Engine, { redis, queue }: QueueConnection) {
  const metrics = createMetrics(engine);
  const { counter, registry } = metrics;
  const attempts = counter('skoga_page_attempts_total', 'Attempts at queued pages, by outcome.', ['outcome']);
  const takeovers = counter(
    'skoga_page_takeovers_total',
    'Queued pages that this worker found abandoned, and put back.',
  );
  const jobs: Gauge = new Gauge({
    name: 'skoga_page_jobs',
    help: 'Jobs of the whole queue, by state.',
    labelNames: ['state'],
    registers: [registry],
    async collect() {
      const asked = redis.status === 'ready' ? queue.getJobCounts(...STATES).catch(() => ({})) : {};
      const counts: Record<string, number> = await Promise.race([asked, sleep(COUNT_TIMEOUT_MS, {}, { ref: false })]);
      jobs.reset();
      for (const state of STATES) if (state in counts) jobs.set({ state }, counts[state]);
    },
  });
  return { ...metrics, attempts, takeovers };
}

/** Lost with this many workers, a job is more likely the cause than a bystander. */
const MOST_TAKEOVERS = 5;

interface ProcessorParts {
  readonly settings: QueueSettings;
  readonly engine: Engine;
  readonly metrics: ReturnType<typeof queueMetrics>;
  readonly log: FastifyBaseLogger;
}

/** The result is text where the job asks for CSV or NDJSON. */
type Processor = (job: Job, token?: string) => Promise<PageOutcome | string>;

/** One attempt at one job. A job that has run always completes: its result is the answer, or else the problem. */
export function createProcessor({ settings, engine, metrics, log }: ProcessorParts): Processor {
  async function answer(job: Job, notes: object): Promise<PageOutcome | string> {
    if (job.stalledCounter >= MOST_TAKEOVERS) {
      const detail = `${MOST_TAKEOVERS} workers stopped while they held this page. See their logs and memory limits.`;
      throw new Problem('internal', detail, { retryable: false });
    }
    const request = requestOf(job.data);
    const permit = engine.admission.enter();
    try {
      permit.hold(request.page?.bytes.length ?? 0);
      const extraction = await engine.run(request, { reserve: permit.reserve, onPage: metrics.countPage });
      const { body, model, revision, pageBytes, records } = extraction;
      Object.assign(notes, { model: `${model}@${revision}`, pageBytes, records });
      const text = asBuffer(body).toString();
      if ((request.format ?? 'json') === 'json') return JSON.parse(text);
      // Rows have no room for this, and a job has no headers.
      const { ending, total, nextPage } = extraction;
      if (ending) await job.updateProgress({ ...ending, total, nextPage });
      return text;
    } finally {
      permit.leave();
    }
  }

  return async (job, token) => {
    const startedAt = performance.now();
    // A takeover starts a job again, and is no failed attempt.
    const attempt = job.attemptsStarted - job.stalledCounter;
    const notes: Record<string, unknown> = { jobId: job.id, attempt, url: keptOf(job.data).url?.split(/[?#]/)[0] };
    const report = (outcome: 'answered' | 'retried' | 'problem'): void => {
      metrics.attempts.inc({ outcome });
      log[notes.err ? 'error' : 'info']({ ...notes, outcome, ms: Math.round(performance.now() - startedAt) }, 'job');
    };
    try {
      const result = await answer(job, notes);
      report('answered');
      return result;
    } catch (error) {
      const problem = asProblem(error);
      metrics.countProblem(problem.code);
      Object.assign(notes, { code: problem.code, err: problem.code === 'internal' ? error : undefined });
      const waitMs = retryWaitMs(problem, attempt, settings);
      report(waitMs === undefined ? 'problem' : 'retried');
      if (waitMs === undefined) return problem.body();
      // BullMQ's own retries follow the options that the job was sent with, which are usually none.
      await job.moveToDelayed(Date.now() + waitMs, token);
      throw new DelayedError();
    }
  };
}

// What the queue keeps of a job. None of it depends on a job's options, which belong to whoever sent the job.

/** Redis serves nobody else while it removes one batch. */
const BATCH = 500;

type Finishing = Parameters<RedisQueueBackend['moveToFinishedArgs']>;

/**
 * Replaces a job's data in the same script that finishes the job. As a step before it, a crash between the two would
 * have the job run again without its cookie. As a step after it, the cookie would stay.
 */
class RedactingBackend extends RedisQueueBackend {
  protected override moveToFinishedArgs(...finishing: Finishing): ReturnType<RedisQueueBackend['moveToFinishedArgs']> {
    const [job, value, field, keep, state, token, timestamp, fetchNext, fields] = finishing;
    const redacted = { ...fields, data: JSON.stringify(keptOf(job.data)) };
    return super.moveToFinishedArgs(
      job as MinimalJob,
      value,
      field,
      keep,
      state,
      token,
      timestamp,
      fetchNext,
      redacted,
    );
  }
}

const redactingBackend = createRedisBackendFactory({ Backend: RedactingBackend });

/** Removes the jobs that finished over `keepMs` ago, and the events of that time, which repeat their results. */
export async function removeExpired(queue: Queue, redis: Redis, keepMs: number): Promise<void> {
  for (const state of ['completed', 'failed'] as const) {
    while ((await queue.clean(keepMs, BATCH, state)).length === BATCH);
  }
  await redis.xtrim(queue.toKey('events'), 'MINID', Date.now() - keepMs);
}

const RETRY_MS = 1000;

export class Consumer extends Worker {
  private readonly backOff: (ms: number) => Promise<void>;

  constructor(
    { name, concurrency, lockMs }: QueueSettings,
    { redis }: QueueConnection,
    run: Processor,
    backOff: (ms: number) => Promise<void> = sleep,
  ) {
    const options = {
      connection: redis,
      autorun: false,
      concurrency,
      lockDuration: lockMs,
      stalledInterval: Math.round(lockMs / 3),
      // Past its own count BullMQ would fail a job with no result. The processor counts instead.
      maxStalledCount: Number.MAX_SAFE_INTEGER,
      runRetryDelay: RETRY_MS,
    };
    super(name, run, options, redactingBackend);
    this.backOff = backOff;
  }

  /** BullMQ would throw on data that is not JSON, with the job already active: it would stall for ever. */
  protected override createJob(stored: JobJson, jobId: string): Job {
    return Object.assign(super.createJob({ ...stored, data: '{}' }, jobId), { data: parseData(stored.data) });
  }

  /** BullMQ pauses after a broken connection, but would ask a Redis that refuses (READONLY, MISCONF) without a break. */
  protected override async moveToActive(token: string, name?: string): Promise<Job> {
    try {
      return await super.moveToActive(token, name);
    } catch (error) {
      await this.backOff(RETRY_MS);
      throw error;
    }
  }
}
