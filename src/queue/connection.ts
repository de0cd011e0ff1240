import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import type { QueueSettings } from './settings.ts';

const LONGEST_RECONNECT_MS = 1000;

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

/** Commands wait out an outage, however long. `onChange` is given the error when one begins, and nothing when it ends. */
export function connect(
  { redisUrl, name }: QueueSettings,
  role: 'producer' | 'worker',
  onChange: (outage?: Error) => void,
): QueueConnection {
  const redis = new Redis(redisUrl, {
    maxRetriesPerRequest: null,
    retryStrategy: (times) => Math.min(100 * times, LONGEST_RECONNECT_MS),
  });
  if (role === 'worker') runScriptsWhenFull(redis, name);
  let down = false;
  redis.on('error', (error) => {
    if (!down) onChange(error);
    down = true;
  });
  redis.on('ready', () => {
    if (down) onChange();
    down = false;
  });
  // Opening a queue would otherwise reset the length of its event stream, which a producer may have chosen.
  const queue = new Queue(name, { connection: redis, skipMetasUpdate: true });
  // It repeats the connection's errors.
  queue.on('error', () => {});
  return { redis, queue };
}
