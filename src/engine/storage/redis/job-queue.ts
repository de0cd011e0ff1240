// Jobs in Redis. Their records and inputs are keys of our own, since BullMQ knows no cancelled job, keeps a finished
// job's data, and expires a job only when another ends. BullMQ is given the ids, and decides who runs which.

import { type Job, Queue, WaitingError, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { settledWithin } from '../../concurrency.ts';
import { asBuffer } from '../../pages/payload.ts';
import {
  formatJob,
  isFinished,
  type JobEdit,
  type JobQueue,
  type JobRecord,
  type JobRunner,
  type Log,
  parseJob,
} from '../job-record.ts';
import { createRedis, type RedisConnection, runScriptsWhenFull } from './connection.ts';

/** The ids of the unfinished jobs, oldest first. */
const OPEN = 'skoga:jobs';
const recordKey = (id: string): string => `skoga:job:${id}`;
const inputKey = (id: string): string => `skoga:job:${id}:input`;

const ADD = `
local id, record, input, most = unpack(ARGV)
if redis.call('EXISTS', KEYS[1]) == 1 then return 1 end
if redis.call('LLEN', KEYS[3]) >= tonumber(most) then return 0 end
redis.call('MSET', KEYS[1], record, KEYS[2], input)
redis.call('RPUSH', KEYS[3], id)
return 1`;

// A time to keep it says that the job has ended. Deleting comes first, which lets the script run in a full Redis.
const SWAP = `
local id, expected, record, keep = unpack(ARGV)
if redis.call('GET', KEYS[1]) ~= expected then return 0 end
if keep == '' then
  redis.call('SET', KEYS[1], record)
else
  redis.call('DEL', KEYS[2])
  redis.call('LREM', KEYS[3], 0, id)
  redis.call('SET', KEYS[1], record, 'PX', keep)
end
return 1`;

const DISCARD = `
redis.call('DEL', KEYS[1], KEYS[2])
return redis.call('LREM', KEYS[3], 0, ARGV[1])`;

interface RedisJobOptions {
  readonly url: string;
  readonly keepMs: number;
  readonly lockMs: number;
}

export class RedisJobQueue implements JobQueue {
  private readonly connection: RedisConnection;
  private readonly options: RedisJobOptions;
  private dispatcher: Dispatcher | undefined;

  constructor(connection: RedisConnection, options: RedisJobOptions) {
    this.connection = connection;
    this.options = options;
  }

  async add(job: JobRecord, input: Uint8Array, most: number): Promise<boolean> {
    const added = await this.script(ADD, job.id, formatJob(job), asBuffer(input), most);
    if (added) this.dispatcher?.announce();
    return added;
  }

  async read(id: string): Promise<JobRecord | undefined> {
    return parseJob((await this.stored(id))?.toString());
  }

  async input(id: string): Promise<Uint8Array | undefined> {
    return (await this.connection.call((redis) => redis.getBuffer(inputKey(id)))) ?? undefined;
  }

  async change(id: string, edit: JobEdit): Promise<JobRecord | undefined> {
    for (;;) {
      const stored = await this.stored(id);
      const job = parseJob(stored?.toString());
      if (!stored || !job) {
        // A job whose record is lost or damaged must not keep its place, or its input.
        await this.script(DISCARD, id);
        return undefined;
      }
      const changed = isFinished(job) ? undefined : edit(job);
      if (!changed) return job;
      const keep = isFinished(changed) ? this.options.keepMs : '';
      if (await this.script(SWAP, id, stored, formatJob(changed), keep)) return changed;
    }
  }

  unfinished(): Promise<number> {
    return this.connection.call((redis) => redis.llen(OPEN));
  }

  async start(run: JobRunner, log: Log): Promise<void> {
    const { connection } = this;
    connection.onChange = (outage) =>
      outage ? log.warn({ cause: outage.message }, 'Redis cannot be reached') : log.info('Redis is back');
    if (connection.outage) connection.onChange(connection.outage);
    const openIds = (): Promise<string[]> => connection.call((redis) => redis.lrange(OPEN, 0, -1));
    this.dispatcher = new Dispatcher({ ...this.options, run, openIds, log, isUp: () => connection.isUp });
  }

  async stop(): Promise<void> {
    await this.dispatcher?.stop();
  }

  private stored(id: string): Promise<Buffer | null> {
    return this.connection.call((redis) => redis.getBuffer(recordKey(id)));
  }

  private async script(source: string, id: string, ...values: (string | number | Buffer)[]): Promise<boolean> {
    return (
      (await this.connection.call((redis) =>
        redis.eval(source, 3, recordKey(id), inputKey(id), OPEN, id, ...values),
      )) === 1
    );
  }
}

const QUEUE = 'skoga-train';
const RETRY_MS = 1000;
/** What a replica that stops waits for Redis, to hand its job back. Past it, the job's lock runs out instead. */
const HANDOVER_MS = 2000;

interface DispatcherOptions {
  readonly url: string;
  readonly lockMs: number;
  readonly run: JobRunner;
  readonly openIds: () => Promise<string[]>;
  readonly isUp: () => boolean;
  readonly log: Log;
}

/** BullMQ's part: it hands each job's id to one replica, one job at a time in all, and to another when that one dies. */
export class Dispatcher {
  private readonly options: DispatcherOptions;
  private readonly redis: Redis;
  private readonly queue: Queue;
  private readonly worker: Worker;
  private readonly reminder: NodeJS.Timeout;
  private running: Promise<unknown> = Promise.resolve();
  private stopped: Promise<void> | undefined;

  constructor(options: DispatcherOptions) {
    const { url, lockMs } = options;
    this.options = options;
    // BullMQ's commands wait out an outage, so they have a connection of their own.
    this.redis = createRedis(url, { maxRetriesPerRequest: null });
    runScriptsWhenFull(this.redis, QUEUE);
    const connection = this.redis;
    this.queue = new Queue(QUEUE, { connection, streams: { events: { maxLen: 100 } } });
    this.worker = new Worker(QUEUE, (job, token) => this.process(job, token), {
      connection,
      lockDuration: lockMs,
      stalledInterval: Math.round(lockMs / 3),
      // Past its own count BullMQ would drop a job unseen. The job's record counts instead.
      maxStalledCount: Number.MAX_SAFE_INTEGER,
      runRetryDelay: RETRY_MS,
    });
    this.redis.on('error', () => {});
    this.queue.on('error', () => {});
    this.worker.on('error', (error) => this.report(error));
    this.reminder = setInterval(() => this.announce(), lockMs).unref();
    this.announce();
  }

  /**
   * Tells BullMQ of every unfinished job. It ignores the ids that it has, so this is repeated, for the sake of a job
   * whose replica died between storing and announcing it.
   */
  async announce(): Promise<void> {
    try {
      const ids = await this.options.openIds();
      if (ids.length === 0) return;
      // A full Redis refuses this, and its jobs must still be taken up, if only to fail.
      await this.queue.setGlobalConcurrency(1).catch((error) => this.report(error));
      const opts = { removeOnComplete: true, removeOnFail: true };
      for (const jobId of ids) await this.queue.add('train', {}, { ...opts, jobId });
    } catch (error) {
      this.report(error as Error);
    }
  }

  stop(): Promise<void> {
    this.stopped ??= this.close();
    return this.stopped;
  }

  private async close(): Promise<void> {
    clearInterval(this.reminder);
    // `close` would wait for ever on a Redis that is down, and could not be forced afterwards.
    const paused = this.worker.pause();
    paused.catch(() => {});
    await this.running;
    await settledWithin(this.options.isUp() ? HANDOVER_MS : 0, paused);
    await Promise.allSettled([this.worker.close(true), this.queue.close()]);
    this.redis.disconnect();
  }

  private async process(job: Job, token: string | undefined): Promise<void> {
    const running = this.worker.isPaused() ? Promise.resolve(false) : this.options.run(job.id as string);
    this.running = running;
    if (await running) return;
    await job.moveToWait(token);
    throw new WaitingError();
  }

  /** An outage is logged once, by the job queue. */
  private report({ message }: Error): void {
    if (this.options.isUp() && !this.stopped)
      this.options.log.warn({ cause: message }, 'a call to the job queue failed');
  }
}
