import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { settledWithin } from '../engine/concurrency.ts';
import {
  createRedis,
  type OutageListener,
  runScriptsWhenFull,
  watchOutages,
} from '../engine/storage/redis/connection.ts';
import type { QueueSettings } from './settings.ts';

const HEARTBEAT_MS = 1000;

export interface QueueConnection {
  readonly redis: Redis;
  readonly queue: Queue;
  /** Whether Redis answers now. One that is frozen, or behind a cut network, closes no connection. */
  answers(): Promise<boolean>;
}

export const silence = (timeoutMs: number): Error => new Error(`no answer in ${timeoutMs} ms`);

/** Commands wait out an outage, however long. */
export function connect(
  { redisUrl, redisTimeoutMs, name }: QueueSettings,
  role: 'producer' | 'worker',
  onChange: OutageListener,
): QueueConnection {
  const redis = createRedis(redisUrl, { maxRetriesPerRequest: null });
  if (role === 'worker') runScriptsWhenFull(redis, name);
  const report = watchOutages(redis, onChange);
  // Opening a queue would otherwise reset the length of its event stream, which a producer may have chosen.
  const queue = new Queue(name, { connection: redis, skipMetasUpdate: true });
  // It repeats the connection's errors.
  queue.on('error', () => {});

  // One question at a time, so that none pile up during a silence.
  let asked: Promise<boolean> | undefined;
  async function answers(): Promise<boolean> {
    if (redis.status !== 'ready') return false;
    const ping = (): Promise<void> =>
      Promise.allSettled([redis.ping()]).then(() => {
        asked = undefined;
      });
    asked ??= settledWithin(redisTimeoutMs, ping());
    const hasAnswered = await asked;
    if (redis.status === 'ready') report(hasAnswered ? undefined : silence(redisTimeoutMs));
    return hasAnswered;
  }
  setInterval(answers, HEARTBEAT_MS).unref();
  return { redis, queue, answers };
}
