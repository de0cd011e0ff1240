import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expectProblem, testSite, until } from '../../support/app.ts';
import { CARDS, folderDeployment, heldPage, modelOf, STORIES } from '../../support/training.ts';

const WRITER = fileURLToPath(new URL('dying-writer.js', import.meta.url));
const IMPORTED = { source: 'imported', base: null };
const [cards, stories] = [modelOf(CARDS), modelOf(STORIES)];
const site = testSite();
const deployment = folderDeployment();
const { folder } = deployment;
const open = async () => (await deployment.storage()).models;

/** A link to itself, which not even root can read. */
function makeUnreadable(path) {
  rmSync(path, { force: true });
  symlinkSync(path, path);
}

/** Saves waiting for the lock of a dead writer to run out. */
function ageLocks() {
  const root = join(folder, 'models');
  const then = new Date(Date.now() - 11_000);
  for (const name of readdirSync(root)) if (name.startsWith('.')) utimesSync(join(root, name), then, then);
}

describe('several processes', () => {
  const activeAndAll = async () => {
    const { active, revisions } = (await (await open()).list())[1];
    return [active, revisions.map(({ revision }) => revision)];
  };

  test('that write at once lose no revision', async () => {
    const script = `
      import { text } from 'node:stream/consumers';
      import { FolderBackend } from '${new URL('../../../dist/engine/storage/folder/backend.js', import.meta.url)}';
      import { ModelStore } from '${new URL('../../../dist/engine/storage/model-store.js', import.meta.url)}';
      const [, root, writer] = process.argv;
      const models = new ModelStore(new FolderBackend(root), undefined, 1);
      console.log('ready');
      await text(process.stdin);
      for (let i = 10; i < 25; i++)
        await models.add('shop', { revision: writer.repeat(10) + i, file: Buffer.from('{}') }, ${JSON.stringify(IMPORTED)}, true);`;
    await (await open()).add('shop', cards, IMPORTED, true);
    const writers = [...'abc'].map((writer) =>
      spawn(process.execPath, ['--input-type=module', '-e', script, join(folder, 'models'), writer]),
    );
    await Promise.all(writers.map(({ stdout }) => once(stdout, 'data')));
    for (const { stdin } of writers) stdin.end();
    expect(await Promise.all(writers.map(async (writer) => (await once(writer, 'exit'))[0]))).toEqual([0, 0, 0]);
    expect((await activeAndAll())[1]).toHaveLength(46);
  });

  test('one that stalls just before it renames its index, and loses its lock, overwrites nothing', async () => {
    const models = await open();
    const other = { ...cards, revision: 'a'.repeat(12) };
    await models.add('shop', cards, IMPORTED, true);
    writeFileSync(join(folder, 'new.json'), stories.file);
    const writer = spawn(process.execPath, [WRITER, join(folder, 'models'), 6, 'stall', join(folder, 'new.json')]);
    await once(writer.stdout, 'data');
    ageLocks();
    await models.add('shop', other, IMPORTED, true);
    writer.stdin.end();
    expect((await once(writer, 'exit'))[0]).toBe(0);
    expect(await activeAndAll()).toEqual([stories.revision, [cards.revision, other.revision, stories.revision]]);
  });
});

describe('kill -9 at each step of a change', () => {
  /** What serves as "shop" after each death, and last after the change has run to its end. */
  async function outcomesOf(...action) {
    const outcomes = [];
    for (let step = 1, killed = true; killed; step++) {
      rmSync(join(folder, 'models'), { recursive: true, force: true });
      await (await open()).add('shop', cards, IMPORTED, true);
      const { signal, stderr } = spawnSync(process.execPath, [WRITER, join(folder, 'models'), step, ...action]);
      expect(String(stderr)).toBe('');
      killed = signal === 'SIGKILL';
      const models = await open();
      const { revision, code } = await models.resolve('shop').catch((problem) => problem);
      outcomes.push(revision ?? code);
      expect(await models.list()).toHaveLength(code ? 1 : 2);
      // What the death left behind does not stand in the way of the next write.
      ageLocks();
      await models.add('shop', stories, IMPORTED, true);
      expect((await (await open()).resolve('shop')).revision).toBe(stories.revision);
    }
    return outcomes;
  }

  test('leaves the old model or the new one', async () => {
    mkdirSync(folder);
    writeFileSync(join(folder, 'new.json'), stories.file);
    const outcomes = await outcomesOf('add', join(folder, 'new.json'));
    expect(outcomes).toEqual([...Array(6).fill(cards.revision), stories.revision, stories.revision]);
  });

  test('leaves the model or removes it whole', async () => {
    expect(await outcomesOf('remove')).toEqual([cards.revision, 'unknown-model', 'unknown-model']);
  });
});

test('a model that cannot be read, or a stray file, does not stop the others', async () => {
  const writer = await open();
  for (const name of ['locked', 'shop']) await writer.add(name, cards, IMPORTED, true);
  makeUnreadable(join(folder, 'models', 'locked', 'index.json'));
  writeFileSync(join(folder, 'models', 'notes.txt'), 'Not a model');
  const service = await deployment.app();
  const { models } = (await service.call('GET', '/models')).json();
  expect(models.slice(1).map(({ name, active }) => [name, active])).toEqual([
    ['locked', null],
    ['shop', cards.revision],
  ]);
  expect([await service.records('locked'), await service.records('shop')]).toEqual(['store-unavailable', 6]);
});

test('after a restart, damaged jobs do not stop the others, and one without its examples reports it', async () => {
  const first = await deployment.app();
  const page = heldPage(site);
  const ids = [];
  for (const name of ['locked', 'cut', 'emptied', 'shop']) ids.push(await first.submit(name, [page.example]));
  await until(() => page.asked > 0);
  await first.app.close();
  const [locked, cut, emptied, whole] = ids;
  const pathOf = (id, extension) => join(folder, 'jobs', `${id}.${extension}`);
  // An input may hold cookies.
  expect(statSync(pathOf(whole, 'input')).mode & 0o077).toBe(0);
  makeUnreadable(pathOf(locked, 'json'));
  writeFileSync(pathOf(cut, 'json'), '{"format": "skoga-j');
  writeFileSync(pathOf(emptied, 'input'), '');
  page.release();

  const service = await deployment.app();
  expect((await service.ended(whole)).status).toBe('done');
  expect((await service.job(emptied)).error.detail).toContain('cannot be read. Send it again');
  expect((await service.job(cut)).code).toBe('not-found');
  expect(readdirSync(join(folder, 'jobs')).filter((file) => file.startsWith(cut))).toEqual([]);
});

test('while the folder cannot be written, pages are served and training says why it cannot run', async () => {
  writeFileSync(folder, 'A file where the folder should be');
  const service = await deployment.app();
  const refused = await service.call('POST', '/train', { name: 'shop', examples: [STORIES] });
  expectProblem(refused, 503, 'store-unavailable', 'SKOGA_DATA_DIR');
  expect((await service.call('POST', '/extract', { html: CARDS.html })).statusCode).toBe(200);
  rmSync(folder);
  expect((await service.train('shop', [STORIES])).status).toBe('done');
});

test('a service that starts removes the drafts that a kill -9 left, and a reader does not', async () => {
  await (await open()).add('shop.1.tmp', cards, IMPORTED, true);
  const whole = await deployment.dump();
  const drafts = ['models/shop.1.tmp/index.json.7.tmp', 'models/.7.tmp/index.json', `jobs/${randomUUID()}.input.7.tmp`];
  for (const draft of drafts) {
    mkdirSync(dirname(join(folder, draft)), { recursive: true });
    writeFileSync(join(folder, draft), '{"form');
  }
  await (await open()).list();
  expect(drafts.filter((draft) => existsSync(join(folder, draft)))).toEqual(drafts);
  await deployment.app();
  expect(await deployment.dump()).toEqual(whole);
  expect(readdirSync(join(folder, 'models'))).toEqual(['shop.1.tmp']);
});

describe('on a full disk', () => {
  const FAILED = {
    status: 'failed',
    error: { code: 'store-unavailable', detail: expect.stringContaining('free space') },
  };

  test('a job whose model does not fit fails at once, says why, and makes way for the next', async () => {
    const service = await deployment.process({}, 'ulimit -f 16');
    const ids = [await service.submit('first', [STORIES]), await service.submit('second', [STORIES])];
    for (const id of ids) expect(await service.ended(id)).toMatchObject(FAILED);
    expect(service.log.join()).toContain('EFBIG');
    expect(Object.keys(await deployment.dump()).sort()).toEqual(ids.map((id) => `${id}.json`).sort());
    expect((await service.call('GET', '/models')).json().models).toHaveLength(1);
  });

  test('jobs end, and can be cancelled, where not even their records fit', async () => {
    const service = await deployment.app();
    const page = heldPage(site);
    const ids = [];
    for (const name of ['running', 'cancelled', 'queued']) ids.push(await service.submit(name, [page.example]));
    await until(() => page.asked > 0);
    // A folder in the place of a draft fails its write.
    for (const id of ids) mkdirSync(join(folder, 'jobs', `${id}.json.${process.pid}.tmp`));
    expect((await service.call('DELETE', `/train/${ids[1]}`)).json().status).toBe('cancelled');
    page.release();
    expect([await service.ended(ids[0]), await service.ended(ids[2])]).toMatchObject([FAILED, FAILED]);
    expect((await service.train('next', [STORIES])).status).toBe('done');
  });

  test('a revision whose index does not fit leaves nothing behind', async () => {
    const models = await open();
    mkdirSync(join(folder, 'models', 'shop', 'index.json'), { recursive: true });
    await expect(models.add('shop', cards, IMPORTED, true)).rejects.toMatchObject({ code: 'store-unavailable' });
    expect(await deployment.dump()).toEqual({});
  });
});
