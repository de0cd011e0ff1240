import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { testFolder } from '../cli/running.ts';
import { until } from '../support/app.ts';
import { testRedis } from '../support/redis.ts';

/** A Redis for the enclosing block, and queues on it whose workers are processes. */
export function testFleet() {
  const folder = testFolder();
  const clients = [];
  afterAll(() => {
    for (const client of clients) client.disconnect();
  });
  const server = testRedis();

  /** A queue of its own, as a crawler opens it: with BullMQ alone, and no job options. */
  function open(settings = {}) {
    const name = `pages-${clients.length}`;
    const redis = new Redis(server.url, { maxRetriesPerRequest: null, retryStrategy: () => 50 }).on('error', () => {});
    clients.push(redis);
    const queue = new Queue(name, { connection: redis }).on('error', () => {});
    const env = { SKOGA_REDIS_URL: server.url, SKOGA_QUEUE: name, SKOGA_FETCH_ALLOW: '127.0.0.1', ...settings };
    async function finished({ id }) {
      await until(async () => (await queue.getJobState(id)) === 'completed');
      return queue.getJob(id);
    }
    return {
      redis,
      queue,
      env,
      finished,
      startWorker: (more = {}) => folder.listen('worker', { env: { ...env, ...more } }),
      resultOf: async (data, options) => (await finished(await queue.add('page', data, options))).returnvalue,
    };
  }
  return { server, folder, open };
}

export const titleOf = (result) => result.regions?.[0].records[0].title ?? result;
export const statusOf = async ({ origin }, path) => (await fetch(origin + path)).status;
