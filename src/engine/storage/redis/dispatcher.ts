// BullMQ's part: it hands each job's id to one replica, one job at a time in all, and to another when that one dies.
import { type Job, Queue, WaitingError, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { settledWithin } from '../../deadline.ts';
import type { JobRunner, Log } from '../job-queue.ts';
import { createRedis, runScriptsWhenFull } from './client.ts';

const QUEUE = 'skoga-train';
const RETRY_MS = 1000;
/** What a replica that stops waits for Redis, to hand its job back. Past it, the job's lock runs out instead. */
const HANDOVER_MS = 2000;

export interface DispatcherOptions {
  readonly url: string;
  readonly lockMs: number;
  readonly run: JobRunner;
  readonly openIds: () => Promise<string[]>;
  readonly isUp: () => boolean;
  readonly log: Log;
}

export class Dispatcher {
  private readonly options: DispatcherOptions;
  private readonly redis: Redis;
  private readonly queue: Queue;
  private readonly worker: Worker;
  private readonly reminder: NodeJS.Timeout;
  private running: Promise<unknown> = Promise.resolve();
  private stopped: Promise<void> | undefined;

  constructor(options: DispatcherOptions) {
    const { url, lockMs } = options;
    this.options = options;
    // BullMQ's commands wait out an outage, so they have a connection of their own.
    this.redis = createRedis(url, { maxRetriesPerRequest: null });
    runScriptsWhenFull(this.redis, QUEUE);
    const connection = this.redis;
    this.queue = new Queue(QUEUE, { connection, streams: { events: { maxLen: 100 } } });
    this.worker = new Worker(QUEUE, (job, token) => this.process(job, token), {
      connection,
      lockDuration: lockMs,
      stalledInterval: Math.round(lockMs / 3),
      // Past its own count BullMQ would drop a job unseen. The job's record counts instead.
      maxStalledCount: Number.MAX_SAFE_INTEGER,
      runRetryDelay: RETRY_MS,
    });
    this.redis.on('error', () => {});
    this.queue.on('error', () => {});
    this.worker.on('error', (error) => this.report(error));
    this.reminder = setInterval(() => this.announce(), lockMs).unref();
    this.announce();
  }

  /**
   * Tells BullMQ of every unfinished job. It ignores the ids that it has, so this is repeated, for the sake of a job
   * whose replica died between storing and announcing it.
   */
  async announce(): Promise<void> {
    try {
      const ids = await this.options.openIds();
      if (ids.length === 0) return;
      // A full Redis refuses this, and its jobs must still be taken up, if only to fail.
      await this.queue.setGlobalConcurrency(1).catch((error) => this.report(error));
      const opts = { removeOnComplete: true, removeOnFail: true };
      for (const jobId of ids) await this.queue.add('train', {}, { ...opts, jobId });
    } catch (error) {
      this.report(error as Error);
    }
  }

  stop(): Promise<void> {
    this.stopped ??= this.close();
    return this.stopped;
  }

  private async close(): Promise<void> {
    clearInterval(this.reminder);
    // `close` would wait for ever on a Redis that is down, and could not be forced afterwards.
    const paused = this.worker.pause();
    paused.catch(() => {});
    await this.running;
    await settledWithin(this.options.isUp() ? HANDOVER_MS : 0, paused);
    await Promise.allSettled([this.worker.close(true), this.queue.close()]);
    this.redis.disconnect();
  }

  private async process(job: Job, token: string | undefined): Promise<void> {
    const running = this.worker.isPaused() ? Promise.resolve(false) : this.options.run(job.id as string);
    this.running = running;
    if (await running) return;
    await job.moveToWait(token);
    throw new WaitingError();
  }

  /** An outage is logged once, by the job queue. */
  private report({ message }: Error): void {
    if (this.options.isUp() && !this.stopped)
      this.options.log.warn({ cause: message }, 'a call to the job queue failed');
  }
}
