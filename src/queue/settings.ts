// The queue's own environment variables. docs/scaling.md describes each.
import { z } from 'zod';
import { type Environment, readSettings, readVariables, type SettingsOf } from '../engine/settings.ts';

const HOUR_MS = 3_600_000;
/** Enough that a thread has its next page while the last one's result travels. */
const JOBS_A_THREAD = 4;

function between(least: number, most: number): z.ZodType<number, unknown> {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.coerce.number(error).int(error).min(least, error).max(most, error);
}

const VARIABLES = {
  name: [
    'SKOGA_QUEUE',
    z
      .string()
      .regex(/^[\w.{}-]{1,100}$/, 'must be a name of up to 100 letters, digits and _.-{}')
      .default('skoga-pages'),
  ],
  concurrency: ['SKOGA_QUEUE_CONCURRENCY', between(1, 10_000).optional()],
  attempts: ['SKOGA_QUEUE_ATTEMPTS', between(1, 100).default(5)],
  backoffMs: ['SKOGA_QUEUE_BACKOFF_MS', between(1, HOUR_MS).default(2000)],
  lockMs: ['SKOGA_QUEUE_LOCK_MS', between(500, HOUR_MS).default(15_000)],
  keepMs: ['SKOGA_QUEUE_KEEP_MS', between(100, 365 * 24 * HOUR_MS).default(HOUR_MS)],
} as const;

export interface QueueSettings extends SettingsOf<typeof VARIABLES> {
  readonly redisUrl: string;
  readonly redisTimeoutMs: number;
  readonly concurrency: number;
}

export function readQueueSettings(environment: Environment): QueueSettings {
  const { redisUrl, redisTimeoutMs, workers } = readSettings(environment);
  if (redisUrl === undefined) throw new Error('The queue needs SKOGA_REDIS_URL, such as redis://127.0.0.1:6379.');
  const { concurrency = JOBS_A_THREAD * workers, ...settings } = readVariables(VARIABLES, environment);
  return { ...settings, redisUrl, redisTimeoutMs, concurrency };
}
