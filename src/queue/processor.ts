// One attempt at one job. A job that has run always completes: its result is the answer, or else the problem.
import { DelayedError, type Job } from 'bullmq';
import type { FastifyBaseLogger } from 'fastify';
import type { Engine } from '../engine/engine.ts';
import { retryWaitMs } from '../engine/loading/retries.ts';
import type { PageOutcome } from '../engine/outcome.ts';
import { asProblem, Problem } from '../engine/problem.ts';
import { keptOf, requestOf } from './job-data.ts';
import type { QueueMetrics } from './metrics.ts';
import type { QueueSettings } from './settings.ts';

/** Lost with this many workers, a job is more likely the cause than a bystander. */
const MOST_TAKEOVERS = 5;

export interface ProcessorParts {
  readonly settings: QueueSettings;
  readonly engine: Engine;
  readonly metrics: QueueMetrics;
  readonly log: FastifyBaseLogger;
}

/** The result is text where the job asks for CSV or NDJSON. */
export type Processor = (job: Job, token?: string) => Promise<PageOutcome | string>;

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
      const text = Buffer.from(body.buffer, body.byteOffset, body.byteLength).toString();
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
      metrics.countJob(outcome);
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
