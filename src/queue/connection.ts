import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { type OutageListener, retryStrategy, watchOutages } from '../engine/storage/redis/outages.ts';
import type { QueueSettings } from './settings.ts';

export interface QueueConnection {
  readonly redis: Redis;
  readonly queue: Queue;
}

/**
 * A full Redis refuses a script whose first write takes memory, and taking a job is such a script: a backlog that
 * filled it could never be worked off. It lets a script run whose first write is a deletion, even of nothing.
 */
function runScriptsWhenFull(redis: Redis, name: string): void {
  const define = redis.defineCommand.bind(redis);
  redis.defineCommand = (command, script) =>
    define(command, { ...script, lua: `redis.call("DEL", "skoga:nothing:${name}")\n${script.lua}` });
}

/** Commands wait out an outage, however long. */
export function connect(
  { redisUrl, name }: QueueSettings,
  role: 'producer' | 'worker',
  onChange: OutageListener,
): QueueConnection {
  const redis = new Redis(redisUrl, { maxRetriesPerRequest: null, retryStrategy });
  if (role === 'worker') runScriptsWhenFull(redis, name);
  watchOutages(redis, onChange);
  // Opening a queue would otherwise reset the length of its event stream, which a producer may have chosen.
  const queue = new Queue(name, { connection: redis, skipMetasUpdate: true });
  // It repeats the connection's errors.
  queue.on('error', () => {});
  return { redis, queue };
}
