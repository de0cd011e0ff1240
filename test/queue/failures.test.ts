import { text } from 'node:stream/consumers';
import { Consumer } from '../../src/queue/consumer.ts';
import { response } from '../cli/archives.ts';
import { listPage, testSite, until } from '../support/app.ts';
import { describeWith } from '../support/programs.ts';
import { statusOf, testFleet, titleOf } from './fleet.ts';

const numbers = (count) => Array.from({ length: count }, (_, n) => n);

describeWith('redis-server')('the queue', () => {
  const { server, folder, open } = testFleet();
  const site = testSite();

  test('ends each page with one result, although a worker is killed and Redis is restarted', async () => {
    const { redis, queue, startWorker } = open({ SKOGA_QUEUE_LOCK_MS: '3000' });
    // The site holds back its first visitors, so that each blow falls while pages are in progress.
    const held = [];
    const url = site.serve((reply, request) => {
      const answer = () => reply.end(listPage(`Tea${request.url.split('?')[1]}`));
      return held.length < 8 ? held.push(answer) : answer();
    });
    const jobs = await queue.addBulk(numbers(60).map((n) => ({ name: 'page', data: { url: `${url}?${n}` } })));
    const [killed, survivor] = await Promise.all([startWorker(), startWorker()]);
    await until(() => held.length === 8);

    killed.kill('SIGKILL');
    await server.stop('SIGKILL');
    await until(async () => (await statusOf(survivor, '/ready')) === 503);
    expect([await statusOf(survivor, '/health'), await statusOf(survivor, '/metrics')]).toEqual([200, 200]);
    for (const answer of held) answer();
    await server.start();

    await until(async () => (await queue.getJobCountByTypes('completed', 'failed')) === 60);
    const ended = await Promise.all(jobs.map(({ id }) => queue.getJob(id)));
    expect(ended.map(({ returnvalue }) => titleOf(returnvalue))).toEqual(numbers(60).map((n) => `Tea${n} 1`));
    expect(ended.filter(({ stalledCounter }) => stalledCounter > 0).length).toBeGreaterThanOrEqual(4);
    const events = await redis.xrange(queue.toKey('events'), '-', '+');
    expect(events.filter(([, fields]) => fields[1] === 'completed')).toHaveLength(60);
    expect(await statusOf(survivor, '/ready')).toBe(200);
  });

  test('`extract --queue` sends few pages at once, sends again what Redis lost, and leaves no job behind', async () => {
    const { redis, queue, env, startWorker } = open();
    const headers = { 'Content-Type': 'text/html; charset=latin1' };
    const page = (n) => response(`https://shop.test/${n}/`, Buffer.from(listPage(`Thé${n}`), 'latin1'), { headers });
    folder.write({ 'crawl/a.warc': Buffer.concat(numbers(20).map(page)), 'crawl/b.html': '%PDF-1.7' });
    const command = folder.start(['extract', 'crawl', '--queue', '--concurrency', '4'], { env });
    const [stdout, stderr] = [text(command.stdout), text(command.stderr)];

    await until(async () => (await queue.getWaitingCount()) >= 4);
    await redis.flushall();
    await server.restart();
    await until(async () => (await queue.getWaitingCount()) >= 4);
    expect(await queue.getWaitingCount()).toBe(4);
    await startWorker();

    const pages = JSON.parse(await stdout);
    expect(pages.map((result) => result.problem?.code ?? titleOf(result))).toEqual([
      ...numbers(20).map((n) => `Thé${n} 1`),
      'not-html',
    ]);
    expect(pages[7].regions[0].records[0].url).toBe('https://shop.test/7/p1');
    expect(await stderr).toMatch(/^No worker is on the queue .*21 pages, 1 failed, 100 records/s);
    expect([await command.exited, await queue.getJobCountByTypes('completed', 'waiting')]).toEqual([1, 0]);
  });

  test('a Redis that is full is worked off, and the command waits for room in it', async () => {
    const { redis, queue, env, startWorker, finished } = open();
    const backlog = await queue.add('page', { html: listPage('Waiting') });
    await redis.config('SET', 'maxmemory', '1');
    try {
      const command = folder.start(['extract', '--queue'], { env });
      command.stdin.end(listPage('Late'));
      let said = '';
      command.stderr.on('data', (chunk) => (said += chunk));
      await until(() => said.includes('Waiting for room in Redis'));
      await startWorker();
      expect(titleOf((await finished(backlog)).returnvalue)).toBe('Waiting 1');
      await backlog.remove();
      await redis.config('SET', 'maxmemory', '0');
      expect(titleOf(JSON.parse(await text(command.stdout)))).toBe('Late 1');
    } finally {
      await redis.config('SET', 'maxmemory', '0');
    }
  });

  test('a worker pauses between its questions to a Redis that refuses them, and then goes on', async () => {
    const { redis, queue, finished } = open();
    const job = await queue.add('page', {});
    const pauses = [];
    const pause = (ms) => new Promise((end) => pauses.push({ ms, end }));
    const settings = { name: queue.name, concurrency: 1, lockMs: 3_600_000 };
    const consumer = new Consumer(settings, { redis }, async () => 'done', pause).on('error', () => {});
    await redis.config('SET', 'min-replicas-to-write', '1');
    try {
      consumer.run();
      for (const count of [1, 2]) {
        await until(() => pauses.length >= count);
        expect(pauses.map(({ ms }) => ms)).toEqual(Array(count).fill(1000));
        if (count === 1) pauses[0].end();
      }
    } finally {
      await redis.config('SET', 'min-replicas-to-write', '0');
    }
    pauses[1].end();
    expect((await finished(job)).returnvalue).toBe('done');
    await consumer.close();
  });

  test.each([['serve'], ['worker'], ['extract', '--queue']])(
    '`%s` does not start on a database that Redis lacks',
    async (...args) => {
      const env = { SKOGA_REDIS_URL: `${server.url}/16`, PORT: '0' };
      expect(await folder.run(args, { env, input: listPage() })).toMatchObject({
        status: 1,
        stderr: expect.stringMatching(/SKOGA_REDIS_URL.*DB index is out of range/),
      });
    },
  );

  describe('for a user who may not run every command', () => {
    async function restricted(...rules) {
      const opened = open();
      await opened.redis.acl('SETUSER', opened.queue.name, 'on', '>tea', '~*', '&*', '+@all', ...rules);
      const env = { ...opened.env, SKOGA_REDIS_URL: server.url.replace('//', `//${opened.queue.name}:tea@`) };
      return { ...opened, env, extract: () => folder.run(['extract', '--queue'], { env, input: listPage() }) };
    }

    test.each(['-client|list', '-@dangerous'])('works with %s', async (rule) => {
      const { env, startWorker, extract } = await restricted(rule);
      await startWorker(env);
      expect(titleOf(JSON.parse((await extract()).stdout))).toBe('Tea 1');
    });

    test('ends with the cause where it may run no script', async () => {
      const { extract } = await restricted('-@scripting');
      expect(await extract()).toMatchObject({ status: 1, stderr: expect.stringMatching(/NOPERM/) });
    });
  });

  test('while Redis is frozen a worker is not ready, and the command says so', async () => {
    const { env, startWorker, resultOf } = open({ SKOGA_REDIS_TIMEOUT_MS: '500' });
    const worker = await startWorker();
    await until(async () => (await statusOf(worker, '/ready')) === 200);
    server.freeze();
    try {
      expect([await statusOf(worker, '/ready'), await statusOf(worker, '/health')]).toEqual([503, 200]);
      await until(() => worker.log.some((line) => line.includes('the queue cannot be reached')));
      expect(await folder.run(['extract', '--queue'], { env, input: listPage() })).toMatchObject({
        status: 1,
        stderr: expect.stringContaining('no answer in 500 ms'),
      });
    } finally {
      server.thaw();
    }
    await until(async () => (await statusOf(worker, '/ready')) === 200);
    expect(titleOf(await resultOf({ html: listPage() }))).toBe('Tea 1');
  });

  test('while Redis is down the command says so at once, and a new worker waits for it', async () => {
    const { env, startWorker, resultOf } = open();
    await server.stop();
    expect(await folder.run(['extract', '--queue'], { env, input: listPage() })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^skoga: Cannot use the Redis of SKOGA_REDIS_URL: connect ECONNREFUSED/),
    });
    const [worker, stopped] = await Promise.all([startWorker(), startWorker({ SKOGA_DRAIN_TIMEOUT_MS: '100' })]);
    stopped.kill('SIGTERM');
    expect([await statusOf(worker, '/ready'), await stopped.exited]).toEqual([503, 0]);
    await server.start();
    expect(titleOf(await resultOf({ html: listPage() }))).toBe('Tea 1');
  });
});
