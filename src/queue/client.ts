// Sends pages through the queue, and waits for their results.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { constants, gzip } from 'node:zlib';
import { within } from '../engine/concurrency.ts';
import { type PageOutcome, Problem } from '../engine/problem.ts';
import type { ExtractRequest } from '../engine/request.ts';
import { unusableRedis } from '../engine/storage/redis/connection.ts';
import { connect, type QueueConnection, silence } from './connection.ts';
import { dataOf } from './job-data.ts';
import type { QueueSettings } from './settings.ts';

const POLL_MS = 50;
const FULL_PAUSE_MS = 500;
/** A job that Redis has lost is sent again, up to this many times in all. */
const MOST_SENDINGS = 3;

const compress = promisify(gzip);

/** Redis holds a waiting page in memory and writes it to disk, and HTML shrinks to a fifth. */
async function compressed(request: ExtractRequest): Promise<ExtractRequest> {
  const { page } = request;
  if (page === undefined || page.encoding) return request;
  const bytes = await compress(page.bytes, { level: constants.Z_BEST_SPEED });
  return { ...request, page: { ...page, bytes, encoding: 'gzip' } };
}

/**
 * It asks after its own jobs. The queue's event stream would bring every other producer's results too, and drops
 * what a reader misses while it is cut off.
 */
export class QueueClient {
  private readonly connection: QueueConnection;
  private readonly pending = new Map<string, (result: PageOutcome | undefined) => void>();
  private readonly notify: (line: string) => void;
  private wasFull = false;
  private closed = false;

  /** Rejects if Redis cannot be reached now. Later outages are waited out, and `notify` is told of them. */
  static async open(settings: QueueSettings, notify: (line: string) => void): Promise<QueueClient> {
    let open = false;
    const connection = connect(settings, 'producer', (outage) => {
      if (open) notify(outage ? `Waiting for Redis, which cannot be reached (${outage.message}).` : 'Redis is back.');
    });
    try {
      await within(settings.redisTimeoutMs, undefined, (signal) => once(connection.redis, 'ready', { signal }));
    } catch (error) {
      connection.redis.disconnect();
      throw unusableRedis((error as Error).name === 'AbortError' ? silence(settings.redisTimeoutMs) : (error as Error));
    }
    open = true;
    // Counting them takes CLIENT LIST, which a user may be denied.
    if ((await connection.queue.getWorkersCount().catch(() => undefined)) === 0) {
      notify(`No worker is on the queue "${settings.name}" yet. The pages wait for \`skoga worker\`.`);
    }
    return new QueueClient(connection, notify);
  }

  private constructor(connection: QueueConnection, notify: (line: string) => void) {
    this.connection = connection;
    this.notify = notify;
    this.keepPolling();
  }

  /** Waits while Redis is full, and rejects where it refuses the job for another reason. */
  async extract(request: ExtractRequest): Promise<PageOutcome> {
    const { queue } = this.connection;
    const packed = await compressed(request);
    // With an id, a command that is repeated after a broken connection adds no second job.
    const jobId = randomUUID();
    for (let sendings = 0; sendings < MOST_SENDINGS; sendings++) {
      await this.add(packed, jobId);
      const result = await new Promise<PageOutcome | undefined>((resolve) => this.pending.set(jobId, resolve));
      if (result === undefined) continue;
      await queue.remove(jobId);
      return result;
    }
    return new Problem('internal', `The job vanished from Redis ${MOST_SENDINGS} times. Turn eviction off.`).body();
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.connection.queue.close();
    this.connection.redis.disconnect();
  }

  private async add(request: ExtractRequest, jobId: string): Promise<void> {
    while (!this.closed) {
      try {
        await this.connection.queue.add('extract', dataOf(request), { jobId });
        return;
      } catch (error) {
        if (!/\bOOM command/.test((error as Error).message)) throw error;
        if (!this.wasFull) this.notify('Waiting for room in Redis, which has reached its maxmemory.');
        this.wasFull = true;
        await sleep(FULL_PAUSE_MS);
      }
    }
  }

  private async keepPolling(): Promise<void> {
    while (!this.closed) {
      // A question that fails is asked again in the next round.
      await Promise.allSettled([...this.pending.keys()].map((jobId) => this.poll(jobId)));
      await sleep(POLL_MS);
    }
  }

  /** `getJob` would fetch the page along with the answer to "is it done?". */
  private async poll(jobId: string): Promise<void> {
    const { redis, queue } = this.connection;
    const fields = ['timestamp', 'finishedOn', 'returnvalue', 'failedReason'];
    const [added, finished, result, failure] = await redis.hmget(queue.toKey(jobId), ...fields);
    if (added !== null && finished === null) return;
    const failed = (): PageOutcome => new Problem('internal', `The job failed: ${failure}`).body();
    this.pending.get(jobId)?.(added === null ? undefined : (JSON.parse(result ?? 'null') ?? failed()));
    this.pending.delete(jobId);
  }
}
