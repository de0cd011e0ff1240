import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { jest } from '@jest/globals';
import { defaultModel } from '../../src/engine/models.ts';
import { DEFAULT_MODEL_PATH } from '../../src/engine/served-model.ts';
import * as library from '../../src/index.ts';
import { contraryModel, testFolder } from '../cli/running.ts';
import { listPage, postJson, testApp } from '../support/app.ts';

const { extract, loadModel, Refusal } = library;
const app = testApp();
const files = testFolder();

const news = `<ul>${[2, 3, 4, 5].map((n) => `<li><a href="n${n}">Harvest report ${n}</a> <span>${n} days ago</span></li>`).join('')}</ul>`;
const firstOf = ({ regions }) => regions[0].records[0];

test('the surface is small', () => {
  expect(Object.keys(library).sort()).toEqual(['Refusal', 'extract', 'follow', 'loadModel']);
});

test('it answers as the service does', async () => {
  const options = { url: 'https://shop.test/tea/', currency: 'cad', include: ['html'] };
  const answer = extract(listPage(), options);
  expect(firstOf(answer)).toMatchObject({ url: 'https://shop.test/tea/p1', price: { amount: 1.5, currency: 'CAD' } });
  expect(answer).toEqual((await postJson(app, { html: listPage(), ...options })).json());
});

test('relative dates count from the clock, or from `now`', () => {
  jest.useFakeTimers({ now: new Date('2021-06-20T12:00:00Z') });
  try {
    expect(firstOf(extract(news)).date.iso).toBe('2021-06-18');
  } finally {
    jest.useRealTimers();
  }
  expect(firstOf(extract(news, { now: new Date('2026-03-10T12:00:00Z') })).date.iso).toBe('2026-03-08');
});

test('it takes bytes in any charset, and a URL object', () => {
  const bytes = Buffer.from(listPage('Thé'), 'latin1');
  expect(firstOf(extract(bytes, { charset: 'Latin1', url: new URL('https://shop.test') }))).toMatchObject({
    title: 'Thé 1',
    url: 'https://shop.test/p1',
  });
  expect(firstOf(extract(Buffer.concat([Buffer.from('<meta charset=windows-1252>'), bytes]))).title).toBe('Thé 1');
  expect(firstOf(extract(new TextEncoder().encode(listPage('Thé')), { charset: 'utf8' })).title).toBe('Thé 1');
});

test('it uses a model from a file', () => {
  const contrary = contraryModel();
  files.write({ 'contrary.json': contrary.file });
  const answer = extract(listPage(), { model: loadModel(join(files.path, 'contrary.json')) });
  expect(answer).toMatchObject({ model: 'contrary', revision: contrary.revision });
  expect(answer.regions).not.toEqual(extract(listPage()).regions);

  copyFileSync(DEFAULT_MODEL_PATH, join(files.path, 'copy.json'));
  expect(loadModel(pathToFileURL(join(files.path, 'copy.json')))).toEqual({
    name: 'copy',
    revision: defaultModel().revision,
  });
  expect(() => loadModel(join(files.path, 'lost.json'))).toThrow(/^Cannot load the model .*lost\.json: ENOENT/);
});

test.each([
  [undefined, {}, 'The page must be its HTML, as a string or as bytes.'],
  ['https://shop.test/tea', {}, 'This is an address. Fetch the page, and call extract(html, { url }).'],
  [' \n', {}, 'The page is empty.'],
  ['<p>', 'https://shop.test', 'The options must be an object such as { url: "https://…" }.'],
  ['<p>', { baseUrl: 'a' }, 'Unknown option "baseUrl". The options are url, model, method,'],
  ['<p>', { url: 'shop.test' }, 'The option "url" must be an http or https address'],
  ['<p>', { scope: 'every' }, 'The option "scope" must be "main", "all" or "item".'],
  ['<p>', { model: 'shop.json' }, 'The option "model" must be what loadModel(path) returned.'],
  ['<p>', { now: new Date('soon') }, 'The option "now" must be an instant'],
  ['<p>', { charset: 'klingon' }, 'The option "charset" must be the name of a charset'],
  ['<p>', { maxDepth: 0 }, 'The option "maxDepth" must be a whole number, above 0.'],
  ['<p>', { method: 'clue', clues: [{ pattern: '(' }] }, "A clue's pattern cannot be read"],
])('extract(%j, %j) says what is wrong', (html, options, message) => {
  expect(() => extract(html, options)).toThrow(Refusal);
  expect(() => extract(html, options)).toThrow(
    expect.objectContaining({ code: 'invalid-request', message: expect.stringContaining(message) }),
  );
});

test.each([
  ['a PDF', Buffer.from('%PDF-1.7'), 'binary data'],
  ['MHTML', 'From: <Saved>\r\nSubject: Tea\r\n shop\r\nContent-Type: multipart/related;\r\n\r\n<p>Th=C3=A9', 'MHTML'],
])('%s is not taken for a page', (_case, page, words) => {
  expect(() => extract(page)).toThrow(
    expect.objectContaining({ code: 'not-html', message: expect.stringContaining(words) }),
  );
});

test('a page that quotes the headers of MHTML is a page', () => {
  expect(extract(`${listPage()}<pre>\nContent-Type: multipart/related</pre>`).regions[0].records).toHaveLength(5);
});

test('a page past a limit is refused', () => {
  expect(() => extract(listPage(), { maxNodes: 10 })).toThrow(expect.objectContaining({ code: 'too-complex' }));
});
