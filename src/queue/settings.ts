// The queue's own environment variables. docs/scaling.md describes each.
import { z } from 'zod';
import {
  type Environment,
  HOUR_MS,
  readSettings,
  readVariables,
  type SettingsOf,
  wholeNumber,
} from '../engine/settings.ts';

/** Enough that a thread has its next page while the last one's result travels. */
const JOBS_A_THREAD = 4;

const VARIABLES = {
  name: [
    'SKOGA_QUEUE',
    z
      .string()
      .regex(/^[\w.{}-]{1,100}$/, 'must be a name of up to 100 letters, digits and _.-{}')
      .default('skoga-pages'),
  ],
  concurrency: ['SKOGA_QUEUE_CONCURRENCY', wholeNumber(1, 10_000).optional()],
  attempts: ['SKOGA_QUEUE_ATTEMPTS', wholeNumber(1, 100).default(5)],
  backoffMs: ['SKOGA_QUEUE_BACKOFF_MS', wholeNumber(1, HOUR_MS).default(2000)],
  lockMs: ['SKOGA_QUEUE_LOCK_MS', wholeNumber(500, HOUR_MS).default(15_000)],
  keepMs: ['SKOGA_QUEUE_KEEP_MS', wholeNumber(100, 365 * 24 * HOUR_MS).default(HOUR_MS)],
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
