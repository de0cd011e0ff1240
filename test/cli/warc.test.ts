import { brotliCompressSync, gzipSync } from 'node:zlib';
import { archivedPages } from '../../src/cli/extract/warc.ts';
import { decompress } from '../../src/engine/pages/decompress.ts';
import { pageLimit } from '../../src/engine/pages/payload.ts';
import { chunked, record, response } from './archives.ts';

const PAGE = '<p>A page that is longer than one chunk of twenty bytes</p>';
const URL = 'https://shop.test/tea';
const html = { 'Content-Type': 'text/html' };

async function read(archive, { chunkBytes = 65_536, maxPageBytes = 1000 } = {}) {
  async function* chunks() {
    for (let at = 0; at < archive.length; at += chunkBytes) yield archive.subarray(at, at + chunkBytes);
  }
  const pages = [];
  for await (const { payload, problem, ...page } of archivedPages('a.warc', chunks(), maxPageBytes)) {
    const text = payload && Buffer.from(decompress(payload, pageLimit(1000), 'client')).toString();
    pages.push({ ...page, text, charset: payload?.charset, problem: problem?.message });
  }
  return pages;
}

test.each([
  ['plain', PAGE, { headers: html }],
  ['without any header', PAGE, {}],
  ['with bare line feeds', PAGE, { headers: html, eol: '\n' }],
  [
    'in other letter cases',
    chunked(PAGE),
    { headers: { 'CONTENT-TYPE': 'TEXT/HTML', 'transfer-encoding': 'Chunked' } },
  ],
  ['as XHTML', PAGE, { headers: { 'Content-Type': 'application/xhtml+xml' } }],
  ['after an interim answer', `HTTP/1.1 200 OK\r\n\r\n${PAGE}`, { status: '103 Early Hints' }],
  ['in brotli', brotliCompressSync(PAGE), { headers: { 'Content-Encoding': 'br' } }],
  [
    'gzipped and chunked',
    chunked(gzipSync(PAGE)),
    { headers: { 'Content-Encoding': 'gzip', 'Transfer-Encoding': 'chunked' } },
  ],
  ['gzipped for transfer', chunked(gzipSync(PAGE)), { headers: { 'Transfer-Encoding': 'gzip, chunked' } }],
  ['decoded under its old headers', PAGE, { headers: { 'Content-Encoding': 'gzip', 'Transfer-Encoding': 'chunked' } }],
])('a page is read %s', async (_case, body, options) => {
  const page = response(URL, body, options);
  const expected = { url: URL, capturedAt: '2020-03-10T12:00:00.000Z', text: PAGE };
  for (const chunkBytes of [1, 7, 65_536]) {
    expect(await read(Buffer.concat([page, page]), { chunkBytes })).toEqual([
      { source: 'a.warc#1', ...expected },
      { source: 'a.warc#2', ...expected },
    ]);
  }
});

test('only the records that hold a page count', async () => {
  const archive = Buffer.concat([
    record({ 'WARC-Type': 'warcinfo' }, 'software: a crawler'),
    record({ 'WARC-Type': 'request', 'WARC-Target-URI': URL }, 'GET /tea HTTP/1.1\r\n\r\n'),
    response(URL, PAGE, { status: '301 Moved', headers: html }),
    response(URL, PAGE, { status: '404 Not Found', headers: html }),
    response(URL, 'x'.repeat(5000), { headers: { 'Content-Type': 'image/png' } }),
    response(URL, '', { headers: html }),
    record({ 'WARC-Type': 'response', 'WARC-Target-URI': 'dns:shop.test' }, '20200310\nshop.test. 60 IN A 192.0.2.1'),
    record({ 'WARC-Type': 'revisit', 'WARC-Target-URI': URL }, ''),
    record(
      { 'WARC-Type': 'resource', 'WARC-Target-URI': 'file:///a.html', 'Content-Type': 'text/html; charset=koi8-r' },
      PAGE,
    ),
    response(`<${URL}>`, PAGE, { fields: { 'WARC-Date': 'yesterday', 'WARC-Truncated': 'length' } }),
  ]);
  expect(await read(archive)).toEqual([
    { source: 'a.warc#9', capturedAt: '2020-03-10T12:00:00.000Z', charset: 'koi8-r', text: PAGE },
    { source: 'a.warc#10', url: URL, text: PAGE, warning: expect.objectContaining({ code: 'truncated' }) },
  ]);
});

test('a page past the limit is reported, and the next is read', async () => {
  const pages = await read(Buffer.concat([response(URL, 'x'.repeat(1001)), response(URL, PAGE)]));
  expect(pages).toMatchObject([{ problem: expect.stringContaining('at most 1000 bytes') }, { text: PAGE }]);
});

test('an archive that is cut anywhere in a record gives the pages before it, and says so', async () => {
  const page = response(URL, PAGE);
  for (let kept = 1; kept < page.length - 4; kept++) {
    expect(await read(Buffer.concat([page, page.subarray(0, kept)]))).toMatchObject([
      { text: PAGE },
      { source: 'a.warc#2', problem: expect.stringContaining('The archive cannot be read from this record on') },
    ]);
  }
});

test('an archive without pages says so', async () => {
  expect(await read(record({ 'WARC-Type': 'conversion' }, 'text'))).toEqual([
    { source: 'a.warc', problem: 'The archive holds no HTML page.' },
  ]);
});
