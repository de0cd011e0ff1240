import { Engine } from '../../src/engine/engine.ts';
import { Problem } from '../../src/engine/problem.ts';
import { extractRequestOf } from '../../src/engine/request.ts';
import { folderStorage } from '../../src/engine/storage/storage.ts';
import { listPage, testSettings } from '../support/app.ts';

const asked = [];
const loader = {
  open: 0,
  async load(request) {
    asked.push(request);
    if (request.url.endsWith('/lost')) throw new Problem('fetch-failed', 'It is lost.');
    return { url: 'https://shop.test/moved/', page: { bytes: new TextEncoder().encode(listPage('Loaded')) } };
  },
};
const settings = testSettings({ SKOGA_WORKERS: '2' });
const engine = new Engine({ settings, models: folderStorage(settings).models, loader });
afterAll(() => engine.close());

async function firstRecord(request) {
  const { body } = await engine.run(extractRequestOf(request));
  return JSON.parse(new TextDecoder().decode(body)).regions[0].records[0];
}

test('requests run without a server, several at a time', async () => {
  const names = ['Assam', 'Bancha', 'Ceylon', 'Darjeeling', 'Earl Grey'];
  const records = await Promise.all(names.map((name) => firstRecord({ html: listPage(name) })));
  expect(records.map(({ text }) => text)).toEqual(names.map((name) => `${name} 1 $1.50`));
});

test('a page comes from the loader that it was given, which sees the options and settles the address', async () => {
  const request = { url: 'https://shop.test/tea', locale: 'en-CA', headers: { cookie: 'a=b' } };
  expect(await firstRecord(request)).toMatchObject({ title: 'Loaded 1', url: 'https://shop.test/moved/p1' });
  expect(asked).toMatchObject([request]);
  await expect(firstRecord({ url: 'https://shop.test/lost' })).rejects.toMatchObject({ code: 'fetch-failed' });
});
