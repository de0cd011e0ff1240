// The connection that requests use. Nothing waits for it: while Redis is away, a call fails at once.

import { once } from 'node:events';
import { Redis, ReplyError } from 'ioredis';
import { settledWithin } from '../../deadline.ts';
import { storeUnavailable } from '../../problem.ts';
import { type OutageListener, retryStrategy, watchOutages } from './outages.ts';

export class RedisConnection {
  onChange: OutageListener = () => {};
  /** The first error of the outage that lasts. */
  outage: Error | undefined;
  private readonly redis: Redis;

  private constructor(url: string, timeoutMs: number) {
    this.redis = new Redis(url, {
      enableOfflineQueue: false,
      // A write whose caller was told that it failed must not be sent again later.
      maxRetriesPerRequest: 0,
      connectTimeout: timeoutMs,
      // A cut network closes no connection.
      socketTimeout: timeoutMs,
      retryStrategy,
    });
    watchOutages(this.redis, (outage) => {
      this.outage = outage;
      this.onChange(outage);
    });
  }

  /** Resolves when the first attempt to connect has ended, either way. */
  static async open(url: string, timeoutMs: number): Promise<RedisConnection> {
    const connection = new RedisConnection(url, timeoutMs);
    await settledWithin(timeoutMs, once(connection.redis, 'ready'));
    return connection;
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
      throw storeUnavailable(
        refusal ? `Redis refuses (${refusal.message.split(' ')[0]}).` : 'Redis cannot be reached.',
      );
    }
  }

  close(): void {
    this.redis.disconnect();
  }
}

/** ioredis would write any other view of bytes as a list of numbers. */
export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
