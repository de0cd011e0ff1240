import { randomUUID } from 'node:crypto';
import { exampleListSchema, jobSchema } from '../../../src/server/openapi/training.ts';
import { expectProblem } from '../../support/app.ts';
import { describeEachStore, STORIES, shopPage } from '../../support/training.ts';

const hit = (n) =>
  `<div class="hit"><h3><a href="/a/${n}">Kettle ${n}</a></h3><p>It boils ${n} cups at once.</p></div>`;
const tag = (n) => `<li><a href="/t/${n}">Topic ${n}</a></li>`;
const SEARCH = `<title>Théières — 茶</title><div id="hits">${[1, 2, 3, 4, 5].map(hit).join('')}</div>
  <aside><ul class="topics">${[1, 2, 3].map(tag).join('')}</ul></aside>`;
const TOPICS = { html: SEARCH, url: 'https://me:secret@search.example/', records: '.topics li' };

const recordsOn = async (service, html, model) =>
  (await service.call('POST', '/extract', { html, model })).json().regions.flatMap(({ records }) => records);
/** The default finds 6 and 5 records. Taught, they are 4 and 3. */
const counts = async (service, model) => [
  await service.records(model),
  (await recordsOn(service, SEARCH, model)).length,
];
const listed = async (service, model) => (await service.call('GET', `/models/${model}/examples`)).json();

describeEachStore((store) => {
  test('examples are added across a restart, listed, dropped, and go back with their revision', async () => {
    const before = await store.app();
    const first = (await before.train('shops', [STORIES], { add: true })).result;
    expect(first.previous).toBeNull();
    await before.app.close();

    const service = await store.app();
    const job = await service.train('shops', [TOPICS], { add: true });
    expect(jobSchema.parse(job).result).toMatchObject({ base: first.base, previous: first.revision });
    expect(job.result.examples.pages.map(({ records }) => records)).toEqual([3, 4]);
    expect(await counts(service, 'shops')).toEqual([4, 3]);
    const list = exampleListSchema.parse(await listed(service, 'shops'));
    expect(list.examples).toMatchObject([
      { url: null, title: null, records: 4, fields: [] },
      { url: 'https://search.example/', title: 'Théières — 茶', records: 3 },
    ]);
    const [stories, topics] = list.examples.map(({ id }) => id);
    expect((await service.call('GET', `/models/shops/examples/${topics}`)).json().html).toBe(SEARCH);

    const third = (await service.train('shops', [], { add: true, drop: [stories] })).result;
    expect(await counts(service, 'shops')).toEqual([6, 3]);

    await service.call('PUT', '/models/shops/active', { revision: first.revision });
    expect((await listed(service, 'shops')).examples).toEqual([list.examples[0]]);
    const { models } = await store.storage();
    const isStored = async (summary) => (await models.example('shops', summary)).file !== undefined;
    await service.call('DELETE', `/models/shops@${job.result.revision}`);
    expect(await Promise.all(list.examples.map(isStored))).toEqual([true, true]);
    await service.call('DELETE', `/models/shops@${third.revision}`);
    expect(await Promise.all(list.examples.map(isStored))).toEqual([true, false]);
    expectProblem(await service.call('GET', `/models/shops/examples/${topics}`), 404, 'not-found', 'no such example');
  });

  test('a page that is sent again keeps its fields and records, which outlast export and import', async () => {
    const service = await store.app();
    await service.train('shops', [{ ...STORIES, fields: { story: ['Tea story 2'] } }], { add: true });
    const again = { html: STORIES.html, fields: { link: ['/read/2'] } };
    const { result } = await service.train('shops', [again], { add: true });
    expect(result.fields).toEqual(['story', 'link'].map((key) => ({ key, filled: 4, records: 4 })));
    expect((await listed(service, 'shops')).examples).toMatchObject([{ records: 4, fields: ['story', 'link'] }]);

    await service.call('PUT', '/models/copy', (await service.call('GET', '/models/shops')).body);
    await service.app.close();
    const [record] = await recordsOn(await store.app(), shopPage('Coffee'), 'copy');
    expect(record.fields).toEqual({ story: 'Coffee story 1', link: '/read/1' });
  });

  test('the kept examples count toward the limit of pages', async () => {
    const service = await store.app({ SKOGA_MAX_TRAIN_PAGES: '1' });
    await service.train('shops', [STORIES], { add: true });
    expect((await service.train('shops', [TOPICS], { add: true })).error.code).toBe('too-large');
  });

  describe('in one service', () => {
    const services = store.sharedApps(1);

    test('a plain request replaces and keeps no page, and what it taught stays when examples are added', async () => {
      const [service] = services;
      await service.train('shops', [TOPICS], { keep: true });
      const { revision } = (await service.train('shops', [STORIES])).result;
      expect(await counts(service, 'shops')).toEqual([4, 5]);
      expect(await listed(service, 'shops')).toMatchObject({ base: `shops@${revision}`, examples: [] });

      await service.train('shops', [TOPICS], { add: true });
      expect(await counts(service, 'shops')).toEqual([4, 3]);
      await service.call('DELETE', `/models/shops@${revision}`);
      await service.train('shops', [{ html: '<p>Closed today.', regions: [] }], { add: true });
      expect(await counts(service, 'shops')).toEqual([4, 3]);
    });

    test('a damaged example is named, and can be dropped', async () => {
      const [service] = services;
      await service.train('shops', [STORIES], { add: true });
      const [{ id }] = (await listed(service, 'shops')).examples;
      const { models } = await store.storage();
      const { backend } = models;
      const index = await backend.index('shops');
      await backend.commit('shops', {
        expected: index,
        index,
        added: [{ key: `${id}.example`, file: Buffer.from('?') }],
      });
      expect((await service.train('shops', [TOPICS], { add: true })).error.detail).toContain(`"drop": ["${id}"]`);
      expect((await service.train('shops', [TOPICS], { add: true, drop: [id] })).status).toBe('done');
    });

    test('a request that repeats its id is the same job', async () => {
      const [service] = services;
      const id = randomUUID();
      const ids = await Promise.all([1, 2].map(() => service.submit('shops', [STORIES], { id })));
      const job = await service.ended(id);
      expect([ids, await service.train('shops', [TOPICS], { id })]).toEqual([[id, id], job]);
      expectProblem(
        await service.call('POST', '/train', { id, name: 'other', examples: [STORIES] }),
        409,
        'conflict',
        'another model',
      );
    });
  });
});
