import { brotliCompressSync, constants, deflateSync, gzipSync } from 'node:zlib';
import { archivedPages } from '../../src/cli/extract/archive/pages.ts';
import { packingOf } from '../../src/cli/extract/archive/records.ts';
import { ByteReader } from '../../src/cli/extract/byte-reader.ts';
import { decompress } from '../../src/engine/pages/decompress.ts';
import { pageLimit } from '../../src/engine/pages/payload.ts';
import { seeded } from '../support/random.ts';
import { chunked, record, response } from './archives.ts';

const PAGE = '<p>A page that is longer than one chunk of twenty bytes</p>';
const URL = 'https://shop.test/tea';
const html = { 'Content-Type': 'text/html' };

async function read(archive, { chunkBytes = 65_536, maxPageBytes = 1000 } = {}) {
  async function* chunks() {
    for (let at = 0; at < archive.length; at += chunkBytes) yield archive.subarray(at, at + chunkBytes);
  }
  const pages = [];
  const reader = new ByteReader(chunks());
  const packing = await packingOf(reader);
  if (!packing) return [{ problem: 'It is no archive.' }];
  const options = { maxPageBytes, onPageless() {} };
  for await (const { payload, problem, ...page } of archivedPages('a.warc', reader, packing, options)) {
    const text = payload && Buffer.from(decompress(payload, pageLimit(maxPageBytes), 'client')).toString();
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
  ['at its Content-Length', PAGE, { headers: { 'Content-Length': PAGE.length } }],
  [
    'as a whole range',
    PAGE,
    { status: '206 Partial', headers: { 'Content-Range': `bytes 0-${PAGE.length - 1}/${PAGE.length}` } },
  ],
  ['with a bare last chunk', chunked(PAGE).subarray(0, -4), { headers: { 'Transfer-Encoding': 'chunked' } }],
  ['as XHTML', PAGE, { headers: { 'Content-Type': 'application/xhtml+xml' } }],
  ['after an interim answer', `HTTP/1.1 200 OK\r\n\r\n${PAGE}`, { status: '103 Early Hints' }],
  ['in brotli', brotliCompressSync(PAGE), { headers: { 'Content-Encoding': 'br' } }],
  [
    'gzipped and chunked',
    chunked(gzipSync(PAGE)),
    { headers: { 'Content-Encoding': 'gzip', 'Transfer-Encoding': 'chunked' } },
  ],
  ['gzipped for transfer', chunked(gzipSync(PAGE)), { headers: { 'Transfer-Encoding': 'gzip, chunked' } }],
  ['under an unknown encoding', gzipSync(PAGE), { headers: { 'Content-Encoding': 'gzip, aws-chunked' } }],
  ['gzipped without a trailer', gzipSync(PAGE).subarray(0, -8), { headers: { 'Content-Encoding': 'gzip' } }],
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

test.each([
  ['is shorter than its Content-Length', PAGE.slice(0, 30), { headers: { 'Content-Length': PAGE.length } }],
  ['has no body at all', '', { headers: { 'Content-Length': PAGE.length } }],
  ['ends within a chunk', chunked(PAGE).subarray(0, -15), { headers: { 'Transfer-Encoding': 'chunked' } }],
  ['ends between chunks', chunked(PAGE).subarray(0, 26), { headers: { 'Transfer-Encoding': 'chunked' } }],
  [
    'is gzipped, and shorter than its Content-Length',
    gzipSync(PAGE).subarray(0, -20),
    { headers: { 'Content-Encoding': 'gzip', 'Content-Length': gzipSync(PAGE).length } },
  ],
  ['is a part of a range', PAGE.slice(0, 30), { status: '206 Partial', headers: { 'Content-Range': 'bytes 0-29/59' } }],
])('a response that %s gives its start, and the warning', async (_case, body, options) => {
  const [{ text, warning }] = await read(response(URL, body, options));
  expect([text.length < PAGE.length, PAGE.startsWith(text), warning?.code]).toEqual([true, true, 'truncated']);
});

test.each([
  [{ 'Content-Type': 'application/json' }],
  [{ 'Content-Type': 'application/vnd.api+json' }],
  [{ 'Content-Type': 'application/json', 'Content-Encoding': 'gzip', 'Content-Length': 40 }],
])('JSON under %j is a page', async (headers) => {
  const [{ text, warning }] = await read(response(URL, '[{"name":"Sencha"}]', { headers }));
  expect([text, warning]).toEqual(['[{"name":"Sencha"}]', undefined]);
});

test.each([[401], [403], [429], [500], [503]])('a response with status %d is a page that failed', async (status) => {
  const archive = response(URL, 'Not now', { status, headers: { 'Content-Type': 'text/plain' } });
  expect(await read(archive)).toMatchObject([
    { source: 'a.warc#1', problem: `The archive lacks ${URL}: the crawler was answered with status ${status}.` },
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
      { source: 'a.warc#2', problem: expect.stringContaining(`damaged from here, at byte ${page.length},`) },
    ]);
  }
});

test('an archive without pages says so', async () => {
  expect(await read(record({ 'WARC-Type': 'conversion' }, 'text'))).toEqual([
    { source: 'a.warc', problem: 'The archive holds no HTML or JSON page.' },
  ]);
});

test('a repeated Content-Type keeps its charset', async () => {
  const headers = { 'Content-Type': 'text/html; charset=koi8-r', 'content-type': 'text/html' };
  expect(await read(response(URL, PAGE, { headers }))).toMatchObject([{ charset: 'koi8-r' }]);
});

test('a page that shows a record is one page', async () => {
  const text = `<pre>\r\n\r\n${response(URL, PAGE)}</pre>`;
  expect(await read(Buffer.concat([response(URL, text), response(URL, PAGE)]))).toMatchObject([
    { text },
    { text: PAGE },
  ]);
});

const random = seeded(22);
const below = (limit) => Math.floor(random() * limit);
const noise = (length) => Buffer.from(Array.from({ length }, () => below(256)));
const textOf = (n, length = 100 + below(300)) => `<p>Page ${n}: ${noise(length).toString('hex')}</p>`;

test.each([
  ['gzip', gzipSync],
  ['br', brotliCompressSync],
  ['deflate', deflateSync],
])('a body in %s that the crawler cut short gives its start, and the warning', async (encoding, pack) => {
  const text = textOf(1, 400);
  const fields = { 'WARC-Truncated': 'length' };
  for (const [body, more] of [[pack(text)], [chunked(pack(text)), { 'Transfer-Encoding': 'chunked' }]]) {
    const [page] = await read(
      response(URL, body.subarray(0, -100), { fields, headers: { 'Content-Encoding': encoding, ...more } }),
    );
    expect(page).toMatchObject({
      text: text.slice(0, Math.max(page.text?.length, 400)),
      warning: { code: 'truncated' },
    });
  }
});

describe('damage', () => {
  const texts = Array.from({ length: 20 }, (_, n) => textOf(n));
  const records = texts.map((text) => response(URL, text));
  const members = records.map((bytes) => gzipSync(bytes));
  const outcomes = async (parts, options) =>
    (await read(Buffer.concat(parts), options)).map(({ text, problem }) => text ?? problem);
  const offsetOf = (n, parts = members) => Buffer.concat(parts.slice(0, n)).length;
  const at = (n, parts) => expect.stringContaining(`at byte ${offsetOf(n, parts)},`);
  const spoilt = (bytes, from = bytes.length >> 1) => Buffer.from(bytes).fill('#', from, from + 8);

  test.each([
    [
      'a cut 40 bytes into a member',
      [...members.slice(0, 9), members[9].subarray(0, 40)],
      [...texts.slice(0, 9), at(9)],
    ],
    ['NULs between members', members.toSpliced(9, 0, Buffer.alloc(512)), texts.toSpliced(9, 0, at(9))],
    ['a damaged member', members.with(15, spoilt(members[15])), texts.with(15, at(15))],
    ['a damaged first member', members.with(0, spoilt(members[0], 0)), texts.with(0, at(0))],
    ['a cut member before others', members.with(3, members[3].subarray(0, 200)), texts.with(3, at(3))],
    ['text after the last member', [...members, Buffer.from('Done.')], [...texts, at(20)]],
    ['a damaged header', records.with(0, spoilt(records[0], 0)), texts.with(0, at(0, records))],
    ['NULs between records', records.toSpliced(9, 0, Buffer.alloc(300_000)), texts.toSpliced(9, 0, at(9, records))],
    ['a cut record before others', records.with(3, records[3].subarray(0, 300)), texts.with(3, at(3, records))],
  ])('%s is named at its place, and costs no other page', async (_case, parts, expected) => {
    expect(await outcomes(parts)).toEqual(expected);
  });

  test('the records after it keep their numbers', async () => {
    const pages = await read(Buffer.concat(members.with(15, spoilt(members[15]))));
    expect(pages.map(({ source }) => source)).toEqual(texts.map((_, n) => `a.warc#${n + 1}`));
  });

  test('one member for the whole file gives every page up to it', async () => {
    const start = gzipSync(Buffer.concat(records.slice(0, 15)), { finishFlush: constants.Z_SYNC_FLUSH });
    for (const rest of [Buffer.alloc(0), Buffer.alloc(100, 0xff)]) {
      expect(await outcomes([start, rest])).toEqual([...texts.slice(0, 15), at(0)]);
    }
  });

  test('a long page with a wrong checksum is not given out', async () => {
    const long = gzipSync(response(URL, `<p>${'Tea '.repeat(1e6)}`));
    expect(await outcomes([spoilt(long, long.length - 8), members[1]], { maxPageBytes: 1e7 })).toEqual([
      at(0),
      texts[1],
    ]);
  });

  test.each([
    ['members', members, '\x1f\x8b\x08\x08'],
    ['records', records, 'WARC/1.1\nWARC-Type: a\nContent-Length: 99999999\n\n'],
  ])('false starts of %s, each of which runs to the end, are read in linear time', async (_case, [first], start) => {
    expect(await outcomes([first, Buffer.alloc(4e6, start, 'latin1')])).toEqual([texts[0], at(1, [first])]);
  });

  /** Each gives the range that it spoils, and what stands there instead. */
  const HARMS = {
    cut: (from, length) => [from, length, noise(0)],
    gap: (from, length) => [from, Math.min(from + 1 + below(1500), length), noise(0)],
    insertion: (from) => [from, from, below(2) ? noise(4 + below(600)) : Buffer.alloc(512)],
    overwriting: (from, length, to = Math.min(from + 1 + below(4) ** 5, length)) => [from, to, noise(to - from)],
  };

  test.each([
    ...Object.keys(HARMS).map((harm) => [harm, 'gzipped', members]),
    // Without gzip there is no checksum, so what leaves a record's length right does not show.
    ...['cut', 'gap', 'insertion'].map((harm) => [harm, 'plain', records]),
  ])(
    'after any %s in a %s archive, the intact records come out, and what is lost is reported',
    async (harm, packing, parts) => {
      const whole = Buffer.concat(parts);
      const ends = parts.map((_, n) => offsetOf(n + 1, parts));
      for (let round = 0; round < 100; round++) {
        const [from, to, instead] = HARMS[harm](below(whole.length), whole.length);
        const pages = await read(Buffer.concat([whole.subarray(0, from), instead, whole.subarray(to)]), {
          chunkBytes: 1 + below(5000),
        });
        const found = pages.flatMap(({ text }) => text ?? []);
        const isIntact = (n) => ends[n] <= from || ends[n] - parts[n].length >= to;
        const due = texts.filter((text, n) => isIntact(n) || found.includes(text));
        expect({ from, to, found: found.filter((text) => texts.includes(text)) }).toEqual({ from, to, found: due });
        if (packing === 'plain' && harm !== 'cut') continue;
        expect(found).toEqual(due);
        // Whole records can go without a trace, and a gzip header's time can change without harm.
        const isNearEdge = (offset) => [0, ...ends].some((end) => offset <= end && offset >= end - 4);
        if (found.length < texts.length && !(isNearEdge(from) && isNearEdge(to))) {
          expect({ from, to, errors: pages.length - found.length }).not.toMatchObject({ errors: 0 });
        }
      }
    },
  );
});
