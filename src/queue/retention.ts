// What the queue keeps of a job. None of it depends on a job's options, which belong to whoever sent the job.
import { createRedisBackendFactory, type MinimalJob, type Queue, RedisQueueBackend } from 'bullmq';
import type { Redis } from 'ioredis';
import { keptOf } from './job-data.ts';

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

export const redactingBackend = createRedisBackendFactory({ Backend: RedactingBackend });

/** Removes the jobs that finished over `keepMs` ago, and the events of that time, which repeat their results. */
export async function removeExpired(queue: Queue, redis: Redis, keepMs: number): Promise<void> {
  for (const state of ['completed', 'failed'] as const) {
    while ((await queue.clean(keepMs, BATCH, state)).length === BATCH);
  }
  await redis.xtrim(queue.toKey('events'), 'MINID', Date.now() - keepMs);
}
