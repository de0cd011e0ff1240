// Jobs in Redis. Their records and inputs are keys of our own, since BullMQ knows no cancelled job, keeps a finished
// job's data, and expires a job only when another ends. BullMQ is given the ids, and decides who runs which.

import { type Job, Queue, WaitingError, Worker } from 'bullmq';
import { settledWithin } from '../../concurrency.ts';
import { asBuffer } from '../../pages/payload.ts';
import type { Settings } from '../../settings.ts';
import { formatJob, isFinished, type JobQueue, type JobRunner, type Log, parseJob } from '../job-record.ts';
import { createRedis, type RedisConnection, runScriptsWhenFull, type ScriptValue } from './connection.ts';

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

const QUEUE = 'skoga-train';
const RETRY_MS = 1000;
/** What a replica that stops waits for Redis, to hand its job back. Past it, the job's lock runs out instead. */
const HANDOVER_MS = 2000;

export function redisJobQueue(connection: RedisConnection, url: string, settings: Settings): JobQueue {
  const { trainKeepMs, trainLockMs } = settings;
  const read = (key: string): Promise<Buffer | null> => connection.call((redis) => redis.getBuffer(key));
  const script = (source: string, id: string, ...values: ScriptValue[]): Promise<boolean> =>
    connection.script(source, [recordKey(id), inputKey(id), OPEN], [id, ...values]);
  let dispatcher: { announce(): Promise<void>; close(): Promise<void> } | undefined;
  let stopped: Promise<void> | undefined;

  /** BullMQ's part: it hands each job's id to one replica, one job at a time in all, and to another when that one dies. */
  function dispatch(run: JobRunner, log: Log): NonNullable<typeof dispatcher> {
    let running: Promise<unknown> = Promise.resolve();
    // An outage is logged once, as it begins.
    const report = ({ message }: Error): unknown =>
      connection.isUp && !stopped && log.warn({ cause: message }, 'a call to the job queue failed');
    async function process(job: Job, token: string | undefined): Promise<void> {
      running = worker.isPaused() ? Promise.resolve(false) : run(job.id as string);
      if (await running) return;
      await job.moveToWait(token);
      throw new WaitingError();
    }
    // BullMQ's commands wait out an outage, so they have a connection of their own.
    const redis = createRedis(url, { maxRetriesPerRequest: null }).on('error', () => {});
    runScriptsWhenFull(redis, QUEUE);
    const queue = new Queue(QUEUE, { connection: redis, streams: { events: { maxLen: 100 } } }).on('error', () => {});
    const worker = new Worker(QUEUE, process, {
      connection: redis,
      lockDuration: trainLockMs,
      stalledInterval: Math.round(trainLockMs / 3),
      // Past its own count BullMQ would drop a job unseen. The job's record counts instead.
      maxStalledCount: Number.MAX_SAFE_INTEGER,
      runRetryDelay: RETRY_MS,
    }).on('error', report);

    /**
     * Tells BullMQ of every unfinished job. It ignores the ids that it has, so this is repeated, for the sake of a job
     * whose replica died between storing and announcing it.
     */
    async function announce(): Promise<void> {
      try {
        const ids = await connection.call((own) => own.lrange(OPEN, 0, -1));
        // A full Redis refuses this, and its jobs must still be taken up, if only to fail.
        if (ids.length > 0) await queue.setGlobalConcurrency(1).catch(report);
        for (const jobId of ids) await queue.add('train', {}, { removeOnComplete: true, removeOnFail: true, jobId });
      } catch (error) {
        report(error as Error);
      }
    }
    const reminder = setInterval(announce, trainLockMs).unref();

    async function close(): Promise<void> {
      clearInterval(reminder);
      // `close` would wait for ever on a Redis that is down, and could not be forced afterwards.
      const paused = worker.pause().catch(() => {});
      await running;
      await settledWithin(connection.isUp ? HANDOVER_MS : 0, paused);
      await Promise.allSettled([worker.close(true), queue.close()]);
      redis.disconnect();
    }
    return { announce, close };
  }

  return {
    async add(job, input, most) {
      const added = await script(ADD, job.id, formatJob(job), asBuffer(input), most);
      if (added) dispatcher?.announce();
      return added;
    },
    read: async (id) => parseJob((await read(recordKey(id)))?.toString()),
    input: async (id) => (await read(inputKey(id))) ?? undefined,
    async change(id, edit) {
      for (;;) {
        const stored = await read(recordKey(id));
        const job = parseJob(stored?.toString());
        if (!stored || !job) {
          // A job whose record is lost or damaged must not keep its place, or its input.
          await script(DISCARD, id);
          return undefined;
        }
        const changed = isFinished(job) ? undefined : edit(job);
        if (!changed) return job;
        if (await script(SWAP, id, stored, formatJob(changed), isFinished(changed) ? trainKeepMs : '')) return changed;
      }
    },
    unfinished: () => connection.call((redis) => redis.llen(OPEN)),
    async start(run, log) {
      connection.onChange = (outage) =>
        outage ? log.warn({ cause: outage.message }, 'Redis cannot be reached') : log.info('Redis is back');
      if (connection.outage) connection.onChange(connection.outage);
      dispatcher = dispatch(run, log);
      dispatcher.announce();
    },
    async stop() {
      stopped ??= dispatcher?.close();
      await stopped;
    },
  };
}
