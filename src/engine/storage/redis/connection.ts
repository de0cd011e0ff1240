// The connection that requests use. Nothing waits for it: while Redis is away, a call fails at once.

import { once } from 'node:events';
import { type Redis, ReplyError } from 'ioredis';
import { settledWithin } from '../../deadline.ts';
import { storeRefusal, storeUnavailable } from '../../problem.ts';
import {
  createRedis,
  isFailedSelect,
  isLastingRefusal,
  type OutageListener,
  unusableRedis,
  watchOutages,
} from './client.ts';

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

  close(): void {
    this.redis.disconnect();
  }
}

/** ioredis would write any other view of bytes as a list of numbers. */
export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
