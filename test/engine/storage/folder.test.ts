import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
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
      // What the death left behind does not stand in the way of the next write.
      await models.add('shop', stories, IMPORTED, true);
      expect((await (await open()).resolve('shop')).revision).toBe(stories.revision);
    }
    return outcomes;
  }

  test('leaves the old model or the new one', async () => {
    mkdirSync(folder);
    writeFileSync(join(folder, 'new.json'), stories.file);
    const outcomes = await outcomesOf('add', join(folder, 'new.json'));
    expect(outcomes).toEqual([...Array(6).fill(cards.revision), stories.revision]);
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
