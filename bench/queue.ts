// npm run bench -- queue [FOLDER] [--quick] [--pin] [--only speed|failures]
// Workers on a Redis of their own: two against one, and 5,000 pages through a killed worker and a restarted Redis,
// with a model that one of two replicas trained.
// The first is a time on the clock, so it needs a quiet machine. --pin keeps each worker to a core of its own.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { readPages } from './load/service.ts';
import { median, result } from './measuring.ts';
import { freePort, type Process, startRedis, startSkoga, stop, until } from './queue/fleet.ts';
import { answeringModel, trainModel } from './queue/replicas.ts';

const BATCH = 100;
const WARM_UP_ROUNDS = 2;

const { values, positionals } = parseArgs({
  options: { quick: { type: 'boolean' }, pin: { type: 'boolean' }, only: { type: 'string' } },
  allowPositionals: true,
});
const pages = readPages(positionals[0] ?? '../shared/corpus/dev', values.quick ? 5 : 1).map((page) =>
  gzipSync(page).toString('base64'),
);
const port = await freePort();
const SKOGA_REDIS_URL = `redis://127.0.0.1:${port}`;
let server = await startRedis(port);
const redis = new Redis(SKOGA_REDIS_URL, { maxRetriesPerRequest: null }).on('error', () => {});

const urlOf = (n: number): string => `https://pages.test/${n}`;
const finishedIn = (queue: Queue): Promise<number> => queue.getJobCountByTypes('completed', 'failed');

async function openQueue(name: string, workers: number): Promise<{ queue: Queue; workers: Process[] }> {
  // Long enough to keep every event, which is how results are counted.
  const queue = new Queue(name, { connection: redis, streams: { events: { maxLen: 100_000 } } }).on('error', () => {});
  const start = (_: unknown, core: number): Promise<Process> =>
    startSkoga('worker', { SKOGA_REDIS_URL, SKOGA_QUEUE: name }, values.pin ? core : undefined);
  return { queue, workers: await Promise.all(Array.from({ length: workers }, start)) };
}

/** As a crawler would, with no job options. The workers begin when all are in. Gives the jobs' ids. */
async function fill(queue: Queue, count: number, model = 'default'): Promise<string[]> {
  await queue.pause();
  const ids: string[] = [];
  while (ids.length < count) {
    const batch = Array.from({ length: Math.min(BATCH, count - ids.length) }, (_, i) => {
      const n = ids.length + i;
      return {
        name: 'page',
        data: { url: urlOf(n), model, htmlBase64: pages[n % pages.length], contentEncoding: 'gzip' },
      };
    });
    for (const { id } of await queue.addBulk(batch)) ids.push(id as string);
  }
  await queue.resume();
  return ids;
}

async function pagesASecond(queue: Queue): Promise<number> {
  await fill(queue, pages.length);
  const started = performance.now();
  await until(async () => (await finishedIn(queue)) === pages.length);
  const rate = pages.length / ((performance.now() - started) / 1000);
  await queue.clean(0, 0, 'completed');
  await queue.trimEvents(0);
  return rate;
}

async function speed(): Promise<void> {
  const [one, two] = [await openQueue('one', 1), await openQueue('two', 2)];
  for (let i = 0; i < WARM_UP_ROUNDS; i++) {
    // Each of two workers sees half of a round, and needs as many pages to warm up as the single one.
    for (const { queue } of [one, two, two]) await pagesASecond(queue);
  }
  const rounds: { one: number; two: number }[] = [];
  for (let i = 0; i < (values.quick ? 3 : 5); i++) {
    rounds.push({ one: await pagesASecond(one.queue), two: await pagesASecond(two.queue) });
  }
  const cpuSeconds = async ({ said: origin }: Process): Promise<number> =>
    Number(/^process_cpu_seconds_total (.+)$/m.exec(await (await fetch(`${origin}/metrics`)).text())?.[1]);
  const before = await cpuSeconds(one.workers[0]);
  await pagesASecond(one.queue);
  const cpuMs = (1000 * ((await cpuSeconds(one.workers[0])) - before)) / pages.length;
  await Promise.all([...one.workers, ...two.workers].map((worker) => stop(worker, 'SIGTERM')));

  const rate = (name: 'one' | 'two'): string => median(rounds.map((round) => round[name])).toFixed(0);
  const gain = median(rounds.map((round) => round.two / round.one));
  const kind = `workers of one thread${values.pin ? ', each kept to one core' : ''}`;
  console.log(`${pages.length} pages, gzipped, the median of ${rounds.length} rounds; ${kind}`);
  console.log(`A worker's CPU time, all of its threads: ${cpuMs.toFixed(1)} ms a page`);
  console.log(
    `Pages a second: ${rate('one')} with one worker, ${rate('two')} with two, ${gain.toFixed(2)} times (at least 1.5): ${result(gain >= 1.5)}`,
  );
}

/** How often each job completed or failed. */
async function endingsOf(queue: Queue): Promise<Map<string, number>> {
  const endings = new Map<string, number>();
  for (let from = '-'; ; ) {
    const events = await redis.xrange(queue.toKey('events'), from, '+', 'COUNT', BATCH);
    if (events.length === 0) return endings;
    for (const [id, [, event, , jobId]] of events) {
      if (event === 'completed' || event === 'failed') endings.set(jobId, (endings.get(jobId) ?? 0) + 1);
      from = `(${id}`;
    }
  }
}

async function failures(): Promise<void> {
  const count = values.quick ? 300 : 5000;
  const { queue, workers } = await openQueue('failures', 2);
  const replicas = await Promise.all([1, 2].map(() => startSkoga('serve', { SKOGA_REDIS_URL })));
  const model = await trainModel(replicas[0]);
  const shared = (await answeringModel(replicas[1])) === model;
  console.log(`A model trained through one replica answers from the other at once: ${result(shared)}`);
  const ids = await fill(queue, count, model);
  const started = performance.now();
  await until(async () => (await finishedIn(queue)) >= count / 4);
  await stop(workers[0], 'SIGKILL');
  await until(async () => (await finishedIn(queue)) >= count / 2);
  await stop(server, 'SIGKILL');
  server = await startRedis(port);
  await until(async () => (await finishedIn(queue)) >= count);
  const seconds = (performance.now() - started) / 1000;

  const endings = await endingsOf(queue);
  let [right, takenOver, resultBytes] = [0, 0, 0];
  for (const [n, id] of ids.entries()) {
    const job = await queue.getJob(id);
    const { url, model: name, revision } = job?.returnvalue ?? {};
    if (endings.get(id) === 1 && url === urlOf(n) && `${name}@${revision}` === model) right++;
    if (job?.stalledCounter) takenOver++;
    resultBytes += Buffer.byteLength(JSON.stringify(job?.returnvalue ?? ''));
  }
  const jobKb = pages.reduce((sum, page) => sum + page.length, 0) / pages.length / 1000;
  console.log(
    `A waiting page takes ${jobKb.toFixed(0)} KB, and a result ${(resultBytes / count / 1000).toFixed(0)} KB`,
  );
  console.log(`One of two workers got SIGKILL at a quarter, and Redis at half: ${takenOver} pages were taken over`);
  console.log(
    `${right} of ${count} pages ended once, with their own answer, in ${seconds.toFixed(0)} s: ${result(right === count && takenOver > 0)}`,
  );
  const retrained = await trainModel(replicas[1], 'aside li');
  await sleep(1000);
  const recovered = retrained !== model && (await answeringModel(replicas[0])) === retrained;
  console.log(`After the restart, a new revision reaches the other replica within a second: ${result(recovered)}`);
}

if (values.only !== 'failures') await speed();
if (values.only !== 'speed') await failures();
process.exit();
