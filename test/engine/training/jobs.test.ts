import { expectProblem, metric, testSite, until } from '../../support/app.ts';
import { CARDS, describeEachStore, heldPage, SHORT_LOCK, STORIES } from '../../support/training.ts';

const site = testSite();

describeEachStore((deployment) => {
  /** Submits a job that runs until its page is released. */
  async function running(service, name = 'shop') {
    const page = heldPage(site);
    const id = await service.submit(name, [page.example]);
    await until(() => page.asked > 0);
    return { id, page };
  }

  test('jobs run one after another, each on the model that the last left, while pages are served', async () => {
    const service = await deployment.app();
    await service.train('shop', [CARDS]);
    const first = await running(service);
    const second = await service.submit('shop', [STORIES], { base: 'shop' });
    expect([(await service.job(first.id)).status, (await service.job(second)).status]).toEqual(['running', 'queued']);
    expect([await service.records('shop'), await metric(service, 'skoga_train_open_jobs')]).toEqual([6, 2]);
    first.page.release();
    const [a, b] = [await service.ended(first.id), await service.ended(second)];
    expect([b.result.base, await service.records('shop')]).toEqual([`shop@${a.result.revision}`, 4]);
    await until(async () => (await metric(service, 'skoga_train_jobs_total{status="done"}')) === 3);
  });

  test('progress shows while a job runs', async () => {
    const service = await deployment.app();
    const id = await service.submit('shop', [STORIES, heldPage(site).example]);
    await until(async () => (await service.job(id)).progress > 0);
    expect(await service.job(id)).toMatchObject({ status: 'running', progress: 0.1, finishedAt: null });
  });

  test('a cancelled job stops, stores nothing, and makes way for the next', async () => {
    const service = await deployment.app();
    const { id, page } = await running(service);
    const queued = await service.submit('queued', [STORIES]);
    const next = await service.submit('next', [STORIES]);
    for (const cancelled of [queued, id, id]) {
      expect((await service.call('DELETE', `/train/${cancelled}`)).json()).toMatchObject({
        status: 'cancelled',
        result: null,
      });
    }
    expect((await service.ended(next)).status).toBe('done');
    await until(() => page.open === 0);
    expect((await service.job(id)).status).toBe('cancelled');
    expect((await service.call('GET', '/models')).json().models.map(({ name }) => name)).toEqual(['default', 'next']);
    expectProblem(await service.call('DELETE', `/train/${next}`), 409, 'conflict', 'has ended as "done"');
  });

  test('a full queue refuses jobs, however many come at once, until one ends', async () => {
    const service = await deployment.app({ SKOGA_MAX_TRAIN_JOBS: '2' });
    const { id } = await running(service);
    const post = () => service.call('POST', '/train', { name: 'more', examples: [STORIES] });
    const answers = await Promise.all([post(), post(), post()]);
    expect(answers.map(({ statusCode }) => statusCode).sort()).toEqual([202, 503, 503]);
    const refused = await post();
    expectProblem(refused, 503, 'overloaded', '2 training jobs are queued or running');
    expect(refused.headers['retry-after']).toBe('5');
    await service.call('DELETE', `/train/${id}`);
    expect((await post()).statusCode).toBe(202);
  });

  test('a job fails past its time limit', async () => {
    const service = await deployment.app({ SKOGA_TRAIN_TIMEOUT_MS: '300' });
    const job = await service.train('shop', [heldPage(site).example]);
    expect(job).toMatchObject({ status: 'failed', error: { code: 'train-timeout', retryable: false } });
  });

  test('a job whose base has gone fails', async () => {
    const service = await deployment.app();
    await service.train('base', [CARDS]);
    const { page } = await running(service);
    const id = await service.submit('heir', [STORIES], { base: 'base' });
    await service.call('DELETE', '/models/base');
    page.release();
    expect((await service.ended(id)).error.code).toBe('unknown-model');
  });

  test('a job that has ended keeps no page or credential, and logs none', async () => {
    const log = [];
    const service = await deployment.app({ LOG_LEVEL: 'trace' }, { logStream: { write: (line) => log.push(line) } });
    const { id, page } = await running(service);
    const url = `${site.serve((response) => response.writeHead(403).end())}?key=hush`.replace('//', '//me:hush@');
    const failing = await service.submit('other', [{ url, records: 'li' }]);
    const inputs = async () => Object.keys(await deployment.dump()).filter((key) => key.endsWith('input'));
    expect(await inputs()).toHaveLength(2);
    page.release();
    expect([(await service.ended(id)).status, (await service.ended(failing)).status]).toEqual(['done', 'failed']);
    expect(await inputs()).toEqual([]);
    expect(JSON.stringify([await deployment.dump(), log])).not.toContain('hush');
    expect(log.join('')).toContain(`"job":"${id}","model":"shop","status":"done"`);
  });

  test('a finished job expires, an unfinished one does not, and the model stays', async () => {
    const service = await deployment.app({ SKOGA_TRAIN_KEEP_MS: '100' });
    const done = await service.submit('shop', [STORIES]);
    const { id } = await running(service, 'other');
    await until(async () => (await service.job(done)).code === 'not-found');
    await until(async () => !Object.keys(await deployment.dump()).some((key) => key.includes(done)));
    expect([(await service.job(id)).status, await service.records('shop')]).toEqual(['running', 4]);
  });

  test('on SIGTERM the running job may finish, and the queued one waits for the next start', async () => {
    const service = await deployment.process({ SKOGA_DRAIN_TIMEOUT_MS: '100000' });
    const { id, page } = await running(service);
    const next = heldPage(site);
    const queued = await service.submit('next', [next.example]);
    const exited = service.end('SIGTERM');
    await until(async () => (await service.call('GET', '/ready')).statusCode === 503);
    expectProblem(await service.call('POST', '/train', {}), 503, 'overloaded', 'shutting down');
    page.release();
    expect([await exited, next.asked]).toEqual([0, 0]);
    next.release();
    const restarted = await deployment.app();
    expect([(await restarted.job(id)).status, (await restarted.ended(queued)).status]).toEqual(['done', 'done']);
    expect([page.asked, await restarted.records('shop')]).toEqual([1, 4]);
  });

  test('a job that outlasts the drain goes back to the queue, as often as it takes', async () => {
    const first = await deployment.process({ ...SHORT_LOCK, SKOGA_DRAIN_TIMEOUT_MS: '0' });
    const { id, page } = await running(first);
    expect(await first.end('SIGTERM')).toBe(0);
    for (const asked of [2, 3]) {
      const { app } = await deployment.app(SHORT_LOCK);
      await until(() => page.asked === asked);
      await app.close();
    }
    page.release();
    expect((await (await deployment.app(SHORT_LOCK)).ended(id)).status).toBe('done');
  });

  test('after kill -9 the running and the queued job resume', async () => {
    const service = await deployment.process(SHORT_LOCK);
    const { id, page } = await running(service);
    const queued = await service.submit('next', [STORIES]);
    await service.end('SIGKILL');
    page.release();
    const restarted = await deployment.app(SHORT_LOCK);
    const [a, b] = [await restarted.ended(id), await restarted.ended(queued)];
    expect([a.status, b.status, await restarted.records('shop')]).toEqual(['done', 'done', 4]);
    expect(a.finishedAt <= b.startedAt).toBe(true);
  });

  test('a job under which the service dies three times reports that it failed', async () => {
    let service = await deployment.process(SHORT_LOCK);
    const { id, page } = await running(service);
    for (const asked of [1, 2, 3]) {
      await until(() => page.asked === asked);
      await service.end('SIGKILL');
      service = await deployment.process(SHORT_LOCK);
    }
    expect(await service.ended(id)).toMatchObject({
      status: 'failed',
      error: { detail: expect.stringContaining('died 3 times') },
    });
  });
});
