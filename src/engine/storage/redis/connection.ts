// Connections to Redis: what all have in common, BullMQ's too, and the one that requests use.

import { once } from 'node:events';
import { Redis, type RedisOptions, ReplyError } from 'ioredis';
import { settledWithin } from '../../concurrency.ts';
import { storeRefusal, storeUnavailable } from '../../problem.ts';

const LONGEST_RECONNECT_MS = 1000;
/** What a Redis says while it starts, runs a long script, fails over or has no place for a client. */
const PASSING_REFUSAL = /^(?:LOADING|BUSY|READONLY|MASTERDOWN|NOREPLICAS|TRYAGAIN|ERR max number of clients)\b/;

const isLastingRefusal = (error: unknown): error is Error =>
  error instanceof ReplyError && !PASSING_REFUSAL.test((error as Error).message);

const isFailedSelect = (error: unknown): boolean =>
  error instanceof ReplyError && (error as { command?: { name: string } }).command?.name === 'select';

export const unusableRedis = ({ message }: Error): Error =>
  new Error(`Cannot use the Redis of SKOGA_REDIS_URL: ${message}`);

function guarded(redis: Redis): Redis {
  // ioredis would report it, and go on in database 0, which may be another deployment's.
  redis.on('error', (error) => isFailedSelect(error) && redis.disconnect(true));
  const [duplicate, info] = [redis.duplicate.bind(redis), redis.info.bind(redis)];
  redis.duplicate = ((options) => guarded(duplicate(options) as Redis)) as Redis['duplicate'];
  // BullMQ asks for the version, which `-@dangerous` forbids. A Redis that has such rules is at least 6.
  const assumeVersion = (error: Error): string | Promise<never> =>
    error.message.startsWith('NOPERM') ? 'redis_version:6.0.0' : Promise.reject(error);
  redis.info = (...args: unknown[]) => (args.length > 0 ? info(...(args as [])) : info().catch(assumeVersion));
  return redis;
}

/** It reconnects for ever. */
export function createRedis(url: string, options: Omit<RedisOptions, 'replyMapping'>): Redis {
  return guarded(new Redis(url, { ...options, retryStrategy: (times) => Math.min(100 * times, LONGEST_RECONNECT_MS) }));
}

/**
 * A full Redis refuses a script whose first write takes memory, and taking a job is such a script: a backlog that
 * filled it could never be worked off. It lets a script run whose first write is a deletion, even of nothing.
 */
export function runScriptsWhenFull(redis: Redis, queueName: string): void {
  const define = redis.defineCommand.bind(redis);
  redis.defineCommand = (command, script) =>
    define(command, { ...script, lua: `redis.call("DEL", "skoga:nothing:${queueName}")\n${script.lua}` });
}

/** Given the first error when an outage begins, the first refusal during it, and nothing when it ends. */
export type OutageListener = (outage?: Error) => void;

/** Returns a listener for what the connection itself does not notice. */
export function watchOutages(redis: Redis, onChange: OutageListener): OutageListener {
  let known: Error | undefined;
  const report: OutageListener = (outage) => {
    const isFirstRefusal = outage instanceof ReplyError && !(known instanceof ReplyError);
    if ((outage === undefined) === (known === undefined) && !isFirstRefusal) return;
    known = outage;
    onChange(outage);
  };
  redis.on('error', report).on('ready', () => report());
  return report;
}

export type ScriptValue = string | number | Buffer;

export class RedisConnection {
  onChange: OutageListener = () => {};
  /** The cause of the outage that lasts. */
  outage: Error | undefined;
  private readonly redis: Redis;

  private constructor(url: string, timeoutMs: number) {
    this.redis = createRedis(url, {
      enableOfflineQueue: false,
      // A write whose caller was told that it failed must not be sent again later.
      maxRetriesPerRequest: 0,
      connectTimeout: timeoutMs,
      // A cut network closes no connection.
      socketTimeout: timeoutMs,
    });
    watchOutages(this.redis, (outage) => {
      this.outage = outage;
      this.onChange(outage);
    });
  }

  /** Resolves when the first attempt to connect has ended. Rejects only where Redis refuses the database. */
  static async open(url: string, timeoutMs: number): Promise<RedisConnection> {
    const connection = new RedisConnection(url, timeoutMs);
    await settledWithin(timeoutMs, once(connection.redis, 'ready'));
    const { outage } = connection;
    if (!isFailedSelect(outage) || !isLastingRefusal(outage)) return connection;
    connection.close();
    throw unusableRedis(outage);
  }

  get isUp(): boolean {
    return this.redis.status === 'ready';
  }

  /** Throws `store-unavailable`. The error that ioredis gives holds the command's arguments, and goes no further. */
  async call<Value>(command: (redis: Redis) => Promise<Value>): Promise<Value> {
    try {
      return await command(this.redis);
    } catch (error) {
      // A refusal starts with its kind: OOM, READONLY, WRONGPASS.
      const refusal = [error, this.outage].find((cause) => cause instanceof ReplyError) as Error | undefined;
      if (!refusal) throw storeUnavailable('Redis cannot be reached.');
      const [kind] = refusal.message.split(' ');
      const cause = `Redis refuses (${kind}).${kind === 'OOM' ? ' Free some of its memory, or raise its maxmemory.' : ''}`;
      throw isLastingRefusal(error) ? storeRefusal(cause) : storeUnavailable(cause);
    }
  }

  /** Whether a Lua script returned 1. */
  async script(source: string, keys: readonly string[], values: readonly ScriptValue[]): Promise<boolean> {
    return (await this.call((redis) => redis.eval(source, keys.length, ...keys, ...values))) === 1;
  }

  close(): void {
    this.redis.disconnect();
  }
}
