import { until } from '../../support/app.ts';
import { CARDS, describeEachStore, modelOf, STORIES } from '../../support/training.ts';

const [cards, stories] = [modelOf(CARDS), modelOf(STORIES)];
const IMPORTED = { source: 'imported', base: null };
const refusal = (code, detail) => ({ code, message: expect.stringContaining(detail) });
const served = (models, reference) =>
  models.resolve(reference).then(
    ({ revision }) => revision,
    ({ code }) => code,
  );

describeEachStore(({ storage, spoil, lose }) => {
  /** Opened anew, so with nothing in memory. */
  const open = async (settings = {}) => (await storage(settings)).models;

  test('a revision serves by name and pinned, and is there for the next process', async () => {
    const models = await open();
    expect((await models.add('shop', cards, IMPORTED, true)).created).toBe(true);
    expect((await models.add('shop', stories, { source: 'trained', base: 'x@y' }, true)).created).toBe(false);
    for (const store of [models, await open()]) {
      expect(Buffer.from((await store.resolve('shop')).file)).toEqual(stories.file);
      expect(Buffer.from((await store.resolve(`shop@${cards.revision}`)).file)).toEqual(cards.file);
      expect((await store.list())[1]).toEqual({
        name: 'shop',
        active: stories.revision,
        readOnly: false,
        revisions: [
          { revision: cards.revision, createdAt: expect.any(String), source: 'imported', base: null },
          { revision: stories.revision, createdAt: expect.any(String), source: 'trained', base: 'x@y' },
        ],
      });
    }
  });

  test("another process's changes come to show", async () => {
    const [writer, reader] = [await open(), await open()];
    expect(await served(reader, 'shop')).toBe('unknown-model');
    await writer.add('shop', cards, IMPORTED, true);
    expect(await served(reader, 'shop')).toBe(cards.revision);
    await writer.add('shop', stories, IMPORTED, true);
    await until(async () => (await served(reader, 'shop')) === stories.revision);
    await writer.remove('shop');
    await until(async () => (await served(reader, `shop@${cards.revision}`)) === 'unknown-model');
  });

  test('a revision that another process has just added serves at once', async () => {
    const [writer, reader] = [await open(), await open()];
    await writer.add('shop', cards, IMPORTED, false);
    expect(await served(reader, 'shop')).toBe('unknown-model');
    await writer.add('shop', stories, IMPORTED, true);
    expect(await served(reader, `shop@${stories.revision}`)).toBe(stories.revision);
    expect(await served(reader, 'shop')).toBe(stories.revision);
  });

  test('writes at the same time lose no revision', async () => {
    const models = await open();
    const revisions = Array.from({ length: 8 }, (_, i) => `00000000000${i}`);
    await Promise.all(revisions.map((revision) => models.add('shop', { ...cards, revision }, IMPORTED, true)));
    expect((await models.list())[1].revisions.map(({ revision }) => revision).sort()).toEqual(revisions);
  });

  test('a job that stores its revision twice, after a lost answer, still knows what was active before', async () => {
    const models = await open();
    await models.add('shop', cards, IMPORTED, true);
    const trained = { source: 'trained', base: null, job: 'one', buildsOn: await models.examples('shop') };
    await models.add('shop', stories, trained, true);
    expect((await models.add('shop', stories, trained, true)).previous).toBe(cards.revision);
  });

  test('names that differ in letter case are different models', async () => {
    const models = await open();
    await models.add('Shop.TEST', cards, IMPORTED, true);
    await models.add('shop.test', stories, IMPORTED, true);
    expect((await models.list()).map(({ name, active }) => [name, active]).slice(1)).toEqual([
      ['Shop.TEST', cards.revision],
      ['shop.test', stories.revision],
    ]);
  });

  test.each([
    '..',
    '../shop',
    'a/b',
    'a\\b',
    '/tmp/x',
    '.hidden',
    '',
    'a b',
    'a:b',
    'a\0',
    'shop\n',
    'é',
    'a'.repeat(101),
  ])('the name %j is refused', async (name) => {
    const models = await open();
    await expect(models.add(name, cards, IMPORTED, true)).rejects.toMatchObject({ code: 'invalid-request' });
    await expect(models.remove(name)).rejects.toMatchObject({ code: 'invalid-request' });
    expect(await served(models, name)).toBe('unknown-model');
  });

  test.each(['shop@', 'shop@index', 'shop@../shop/index', `shop@${cards.revision}@x`, 'default@0', 'constructor'])(
    '%j names no model',
    async (reference) => {
      const models = await open();
      await models.add('shop', cards, IMPORTED, true);
      expect(await served(models, reference)).toBe('unknown-model');
    },
  );

  test('a damaged file stops only its own revision, and storing it again mends it', async () => {
    const writer = await open();
    await writer.add('other', cards, IMPORTED, true);
    await writer.add('shop', cards, IMPORTED, true);
    await writer.add('shop', stories, IMPORTED, true);
    await spoil('shop', stories.revision, stories.file.subarray(0, 100));
    const models = await open();
    await expect(models.resolve('shop')).rejects.toMatchObject(refusal('unknown-model', 'missing or damaged'));
    expect(await served(models, 'other')).toBe(cards.revision);
    await models.activate('shop', cards.revision);
    await expect(models.activate('shop', stories.revision)).rejects.toMatchObject({ code: 'unknown-model' });
    expect(await served(models, 'shop')).toBe(cards.revision);
    await models.add('shop', stories, IMPORTED, true);
    expect(await served(await open(), 'shop')).toBe(stories.revision);
  });

  test.each([
    ['cut short', '{"format": "skoga-model-in'],
    ['empty', ''],
    ['missing', undefined],
    ['not text', Buffer.from([0xff, 0xfe, 0x00])],
    ['of another shape', '{"format": "skoga-model-index", "version": 1, "revisions": 7}'],
  ])('an index that is %s loses only which revision was active', async (_case, damage) => {
    await (await open()).add('shop', cards, IMPORTED, true);
    await (damage === undefined ? lose('shop', 'index') : spoil('shop', 'index', damage));
    const models = await open();
    expect((await models.list())[1]).toMatchObject({
      active: null,
      revisions: [{ revision: cards.revision, source: 'recovered' }],
    });
    await expect(models.resolve('shop')).rejects.toMatchObject(refusal('unknown-model', 'no active revision'));
    await models.activate('shop', cards.revision);
    expect(await served(await open(), 'shop')).toBe(cards.revision);
  });

  test('a model without its index can be added to, and removed', async () => {
    const models = await open();
    for (const name of ['kept', 'removed']) {
      await models.add(name, cards, IMPORTED, true);
      await lose(name, 'index');
    }
    expect((await models.add('kept', stories, IMPORTED, true)).model.revisions).toHaveLength(2);
    await models.remove('removed');
    expect((await (await open()).list()).map(({ name }) => name)).toEqual(['default', 'kept']);
  });

  test("a later release's index is left as it is", async () => {
    const models = await open();
    await models.add('shop', cards, IMPORTED, true);
    await spoil('shop', 'index', '{"format": "skoga-model-index", "version": 2}');
    await expect(models.add('shop', stories, IMPORTED, true)).rejects.toThrow('a later release');
    expect((await models.list()).map(({ name }) => name)).toEqual(['default', 'shop']);
  });

  test('a cache with room for one file still serves two', async () => {
    const models = await open({ SKOGA_MODEL_CACHE_BYTES: '1' });
    await models.add('a', cards, IMPORTED, true);
    await models.add('b', stories, IMPORTED, true);
    const first = await models.resolve('a');
    expect(await models.resolve('a')).toBe(first);
    expect(await served(models, 'b')).toBe(stories.revision);
    expect(await models.resolve('a')).not.toBe(first);
  });

  test('requests that arrive together share one read, and reads that evict each other all end', async () => {
    const writer = await open();
    await writer.add('a', cards, IMPORTED, true);
    await writer.add('b', stories, IMPORTED, true);
    const [roomy, tight] = [await open(), await open({ SKOGA_MODEL_CACHE_BYTES: '1' })];
    expect(new Set(await Promise.all([roomy.resolve('a'), roomy.resolve('a')])).size).toBe(1);
    expect(await Promise.all(['a', 'b', 'a'].map((name) => served(tight, name)))).toEqual(
      [cards, stories, cards].map(({ revision }) => revision),
    );
  });
});
