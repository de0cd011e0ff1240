import { randomUUID } from 'node:crypto';
import { expectProblem, metric, testSite, until } from '../../support/app.ts';
import { describeWith } from '../../support/programs.ts';
import { CARDS, heldPage, modelOf, redisDeployment, SHORT_LOCK, STORIES, shopPage } from '../../support/training.ts';

const site = testSite();
const [cards, stories] = [modelOf(CARDS), modelOf(STORIES)];

describeWith('redis-server')('two replicas, each a process', () => {
  const deployment = redisDeployment();

  /** The first runs a job whose page is held back. The second starts after that, and so cannot have taken it. */
  async function busyPair(settings = {}) {
    const runner = await deployment.process(settings);
    const page = heldPage(site);
    const id = await runner.submit('shop', [page.example]);
    await until(() => page.asked === 1);
    return { runner, other: await deployment.process(settings), id, page };
  }

  test('a model trained through one answers from the other at once, and every change reaches it', async () => {
    const [a, b] = await Promise.all([deployment.process(), deployment.process()]);
    const comesTo = (replica, records) => until(async () => (await replica.records('shop')) === records);
    expect(await b.records('shop')).toBe('unknown-model');
    const { result } = await a.train('shop', [STORIES]);
    expect([await b.records('shop'), await a.records('shop')]).toEqual([4, 4]);
    await b.call('PUT', '/models/shop', cards.file);
    await comesTo(a, 6);
    await a.call('PUT', '/models/shop/active', { revision: result.revision });
    await comesTo(b, 4);
    await b.call('DELETE', '/models/shop');
    await comesTo(a, 'unknown-model');
  });

  test('a job is watched and cancelled through the one that does not run it, and the next waits its turn', async () => {
    const { runner, other, id, page } = await busyPair();
    const next = await other.submit('next', [STORIES]);
    await other.records('default');
    expect([(await other.job(id)).status, (await runner.job(next)).status]).toEqual(['running', 'queued']);
    expect((await other.call('DELETE', `/train/${id}`)).json().status).toBe('cancelled');
    await until(() => page.open === 0);
    expect([(await runner.ended(next)).status, (await runner.job(id)).status]).toEqual(['done', 'cancelled']);
    expect(await runner.records('shop')).toBe('unknown-model');
  });

  test('a job is taken over when its machine dies', async () => {
    const { runner, other, id, page } = await busyPair(SHORT_LOCK);
    await runner.end('SIGKILL');
    page.release();
    expect([(await other.ended(id)).status, await other.records('shop')]).toEqual(['done', 4]);
  });

  test('a replica that wakes after its job was taken over changes nothing', async () => {
    const { runner, other, id, page } = await busyPair(SHORT_LOCK);
    runner.signal('SIGSTOP');
    page.release();
    const job = await other.ended(id);
    await other.call('PUT', '/models/shop', cards.file);
    runner.signal('SIGCONT');
    // The drain waits for the run in progress.
    expect(await runner.end('SIGTERM')).toBe(0);
    expect([job.status, await other.job(id)]).toEqual(['done', job]);
    expect((await other.call('GET', '/models')).json().models[1].active).toBe(cards.revision);
  });
});

describeWith('redis-server')('while Redis is down', () => {
  const deployment = redisDeployment();
  const { redis } = deployment;
  const extract = (service, model) => service.call('POST', '/extract', { html: shopPage(), model });
  const isBack = async (service) => (await metric(service, 'skoga_store_up')) === 1;

  /** A replica that has served "shop", and knows neither its second revision nor the model "other". */
  async function replica(settings) {
    const { models } = await deployment.storage();
    const add = (name, model, activate) => models.add(name, model, { source: 'imported', base: null }, activate);
    await add('shop', cards, true);
    await add('other', stories, true);
    const service = await deployment.process(settings);
    expect(await service.records('shop')).toBe(6);
    await add('shop', stories, false);
    return service;
  }

  async function expectOutage(service) {
    expect([await service.records('shop'), await service.records(`shop@${cards.revision}`)]).toEqual([6, 6]);
    for (const refused of [
      await extract(service, 'other'),
      await extract(service, `shop@${stories.revision}`),
      await service.call('POST', '/train', { name: 'new', examples: [STORIES] }),
      await service.call('GET', '/train/00000000-0000-0000-0000-000000000000'),
      await service.call('GET', '/models'),
      await service.call('PUT', '/models/new', cards.file),
    ]) {
      expectProblem(refused, 503, 'store-unavailable', 'Redis cannot be reached');
      expect(refused.headers['retry-after']).toBe('5');
    }
    expect([(await extract(service, 'default')).statusCode, (await service.inject('/ready')).statusCode]).toEqual([
      200, 200,
    ]);
    expect(await metric(service, 'skoga_store_up')).toBe(0);
  }

  async function expectRecovery(service) {
    await until(() => isBack(service));
    expect([await service.records('other'), await service.records(`shop@${stories.revision}`)]).toEqual([4, 4]);
    // The import that was refused has not been sent after all.
    expect(await service.records('new')).toBe('unknown-model');
    expect([(await service.train('new', [STORIES])).status, await service.records('new')]).toEqual(['done', 4]);
  }

  test('known models serve, the rest is refused without a wait, and all comes back with Redis', async () => {
    // A request that waited for this timeout would outlast the test.
    const service = await replica({ SKOGA_REDIS_TIMEOUT_MS: '3600000' });
    await redis.stop();
    await expectOutage(service);
    await redis.start();
    await expectRecovery(service);
    expect(service.log.filter((line) => line.includes('"Redis cannot be reached"'))).toHaveLength(1);
  });

  test('the same holds when it falls silent and closes no connection', async () => {
    const service = await replica({ SKOGA_REDIS_TIMEOUT_MS: '2000' });
    redis.freeze();
    await expectOutage(service);
    redis.thaw();
    await expectRecovery(service);
  });

  test('a replica starts, and stops on SIGTERM', async () => {
    await redis.stop();
    const [kept, stopped] = await Promise.all([deployment.process(), deployment.process()]);
    expect([(await extract(kept, 'default')).statusCode, await kept.records('shop')]).toEqual([
      200,
      'store-unavailable',
    ]);
    expect(await stopped.end('SIGTERM')).toBe(0);
    await redis.start();
    await until(() => isBack(kept));
    expect((await kept.train('shop', [STORIES])).status).toBe('done');
  });

  test('the running job and the queued one end when it is back', async () => {
    const service = await deployment.process(SHORT_LOCK);
    const page = heldPage(site);
    const ids = [await service.submit('shop', [page.example]), await service.submit('next', [STORIES])];
    await until(() => page.asked === 1);
    await redis.stop();
    page.release();
    await until(() => page.open === 0);
    await redis.start();
    for (const id of ids) expect((await service.ended(id)).status).toBe('done');
    expect([await service.records('shop'), await service.records('next')]).toEqual([4, 4]);
  });
});

describeWith('redis-server')('a Redis that refuses', () => {
  const deployment = redisDeployment();
  const { redis, withClient } = deployment;
  const FAILED = { status: 'failed', error: { code: 'store-unavailable', detail: expect.stringContaining('OOM') } };

  test('for want of memory fails the running job and the queued one, and is used again when it has room', async () => {
    const service = await deployment.process();
    const page = heldPage(site);
    const ids = [await service.submit('shop', [page.example]), await service.submit('next', [STORIES])];
    await until(() => page.asked === 1);
    await withClient((client) => client.config('SET', 'maxmemory', '1'));
    try {
      page.release();
      for (const id of ids) expect(await service.ended(id)).toMatchObject(FAILED);
    } finally {
      await withClient((client) => client.config('SET', 'maxmemory', '0'));
    }
    expect((await service.train('shop', [STORIES])).status).toBe('done');
  });

  test('once a job has filled it fails that job, which frees the room', async () => {
    const job = { id: randomUUID(), name: 'shop', base: null, status: 'queued', createdAt: '', runs: 0, crashes: 0 };
    await (await deployment.storage()).jobs.add(job, Buffer.alloc(20e6), 1);
    await withClient((client) => client.config('SET', 'maxmemory', '15mb'));
    try {
      const service = await deployment.app();
      expect(await service.ended(job.id)).toMatchObject(FAILED);
      expect((await service.train('shop', [STORIES], { base: null })).status).toBe('done');
    } finally {
      await withClient((client) => client.config('SET', 'maxmemory', '0'));
    }
  });

  test('the database, and was down at the start, has nothing written to another', async () => {
    await redis.stop();
    const service = await deployment.process({ SKOGA_REDIS_URL: `${redis.url}/16` });
    await redis.start();
    await until(() => service.log.some((line) => line.includes('DB index is out of range')));
    expectProblem(await service.call('PUT', '/models/shop', cards.file), 503, 'store-unavailable', 'Redis refuses');
    await withClient(async (client) => {
      // By then each of its connections has come and gone.
      await until(async () => /errorstat_ERR:count=\d\d/.test(await client.info('errorstats')));
      expect(await client.info('commandstats')).not.toMatch(/eval|bzpop|hget/);
      expect(await client.dbsize()).toBe(0);
    });
  });
});
