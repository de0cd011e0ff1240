// The queue's own environment variables. docs/scaling.md describes each.
import { z } from 'zod';
import { type Environment, readSettings, type Settings } from '../engine/settings.ts';

const HOUR_MS = 3_600_000;
/** Enough that a thread has its next page while the last one's result travels. */
const JOBS_A_THREAD = 4;

function between(least: number, most: number): z.ZodType<number, unknown> {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.coerce.number(error).int(error).min(least, error).max(most, error);
}

const environmentSchema = z.object({
  SKOGA_QUEUE: z
    .string()
    .regex(/^[\w.{}-]{1,100}$/, 'must be a name of up to 100 letters, digits and _.-{}')
    .default('skoga-pages'),
  SKOGA_QUEUE_CONCURRENCY: between(1, 10_000).optional(),
  SKOGA_QUEUE_ATTEMPTS: between(1, 100).default(5),
  SKOGA_QUEUE_BACKOFF_MS: between(1, HOUR_MS).default(2000),
  SKOGA_QUEUE_LOCK_MS: between(500, HOUR_MS).default(15_000),
  SKOGA_QUEUE_KEEP_MS: between(100, 365 * 24 * HOUR_MS).default(HOUR_MS),
});

export const QUEUE_SETTING_NAMES: readonly string[] = Object.keys(environmentSchema.shape);

export interface QueueSettings {
  readonly redisUrl: string;
  readonly name: string;
  readonly concurrency: number;
  readonly attempts: number;
  readonly backoffMs: number;
  readonly lockMs: number;
  readonly keepMs: number;
}

/** An empty variable counts as unset. The error names every variable that is wrong. */
export function readQueueSettings(environment: Environment): QueueSettings {
  const { redisUrl, workers } = readSettings(environment);
  if (redisUrl === undefined) throw new Error('The queue needs SKOGA_REDIS_URL, such as redis://127.0.0.1:6379.');
  const { data, error } = environmentSchema.safeParse(
    Object.fromEntries(QUEUE_SETTING_NAMES.map((name) => [name, environment[name] || undefined])),
  );
  if (error) throw new Error(error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`).join(' '));
  return {
    redisUrl,
    name: data.SKOGA_QUEUE,
    concurrency: data.SKOGA_QUEUE_CONCURRENCY ?? JOBS_A_THREAD * workers,
    attempts: data.SKOGA_QUEUE_ATTEMPTS,
    backoffMs: data.SKOGA_QUEUE_BACKOFF_MS,
    lockMs: data.SKOGA_QUEUE_LOCK_MS,
    keepMs: data.SKOGA_QUEUE_KEEP_MS,
  };
}

/**
 * For a process that takes pages at its own pace, `width` at once. No client waits on it, so a page may stand behind
 * slow ones for as long as they take. Fetching and extracting keep their own deadlines.
 */
export function batchSettings(settings: Settings, width: number): Settings {
  return { ...settings, maxRequests: width, maxFetches: width, requestTimeoutMs: 24 * HOUR_MS };
}
