// BullMQ's worker, which takes the jobs and holds their locks.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, type JobJson, Worker } from 'bullmq';
import type { QueueConnection } from './connection.ts';
import { parseData } from './job-data.ts';
import type { Processor } from './processor.ts';
import { redactingBackend } from './retention.ts';
import type { QueueSettings } from './settings.ts';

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
