import { brotliCompressSync, gzipSync } from 'node:zlib';
import { defaultModel } from '../../../src/engine/models.ts';
import { expectProblem, metric, testApp } from '../../support/app.ts';
import { seeded } from '../../support/random.ts';

const app = testApp();
const { revision } = defaultModel();

const NUMBERS = [1, 2, 3, 4, 5];
const LIST = '/html[1]/body[1]/ul[1]';
const item = (name, n) => `<li><a href="/p${n}">${name} ${n}</a> <b>$${n}.50</b></li>`;
const list = (name = 'Tea') => `<ul>${NUMBERS.map((n) => item(name, n)).join('')}</ul>`;
const latin1 = (text) => Buffer.from(text, 'latin1');

const post = (type, payload, query = '', to = app) =>
  to.inject({ method: 'POST', url: `/extract${query}`, headers: type ? { 'content-type': type } : {}, payload });
const postJson = (fields, to = app) => post('application/json', JSON.stringify(fields), '', to);

describe('answers', () => {
  test('a JSON page gives its records', async () => {
    const response = await postJson({ html: list(), url: 'http://shop.test/a/b' });
    expect(response.statusCode).toBe(200);
    expect(response.headers['content-type']).toBe('application/json; charset=utf-8');
    expect(response.json()).toMatchObject({
      url: 'http://shop.test/a/b',
      model: 'default',
      revision,
      regions: [
        {
          xpath: LIST,
          role: 'main',
          layout: 'flat',
          confidence: expect.any(Number),
          notes: [],
          records: NUMBERS.map((n) => ({ xpaths: [`${LIST}/li[${n}]`], text: `Tea ${n} $${n}.50` })),
        },
      ],
    });
  });

  test('text/html with a query string gives the same answer as JSON', async () => {
    const posted = await post('text/html', list(), '?url=http://shop.test/&include=html&include=labels');
    const json = await postJson({ html: list(), url: 'http://shop.test/', include: ['html', 'labels'] });
    expect([posted.statusCode, posted.json()]).toEqual([200, json.json()]);
  });

  test('a page with no records is a 200 with no regions', async () => {
    const response = await post('text/html', '<h1>Closed</h1><p>We open again on Monday.</p>');
    expect([response.statusCode, response.json()]).toMatchObject([200, { url: null, regions: [] }]);
  });

  test('include=html adds markup and no labels', async () => {
    const [region] = (await post('text/html', list(), '?include=html')).json().regions;
    expect(region.records.map(({ html }) => html)).toEqual(NUMBERS.map((n) => item('Tea', n)));
    expect(region).not.toHaveProperty('labels');
  });

  test('include=labels adds labels and no markup', async () => {
    const [region] = (await post('text/html', list(), '?include=labels')).json().regions;
    expect(region.labels).toContainEqual({ xpath: LIST, label: 'REGION' });
    expect(region.labels).toContainEqual({ xpath: `${LIST}/li[2]`, label: 'REC-S' });
    expect(region.records[0]).not.toHaveProperty('html');
  });

  test('a model can be pinned to its revision', async () => {
    expect((await postJson({ html: list(), model: `default@${revision}` })).json().revision).toBe(revision);
  });
});

describe('large JSON, which a worker parses', () => {
  const padding = `<!-- ${'x'.repeat(100_000)} -->`;

  test('gives the same answer as small JSON', async () => {
    const html = `<meta charset=shift_jis>${list('茶 😀')}`;
    const [small, large] = [await postJson({ html }), await postJson({ html: html + padding })];
    expect(large.json().regions[0].records[0].text).toBe('茶 😀 1 $1.50');
    expect(large.json()).toEqual(small.json());
  });

  test('gives the same errors', async () => {
    expectProblem(await postJson({ html: padding, locale: 'x' }), 400, 'invalid-request', '"locale" must be');
    expectProblem(await post('application/json', `{"html":"${padding}`), 400, 'invalid-request', 'not valid JSON');
  });

  test('is refused unparsed when it has over a million arrays', async () => {
    expectProblem(await post('application/json', '['.repeat(1_000_001)), 422, 'too-complex', 'objects and arrays');
  });
});

describe('formats', () => {
  const ask = (query, accept) =>
    app.inject({
      method: 'POST',
      url: `/extract${query}`,
      headers: { 'content-type': 'text/html', accept },
      payload: list(),
    });

  test('NDJSON has a record a line, and the model in a header', async () => {
    const { headers, body } = await ask('?format=ndjson', 'text/csv');
    expect(headers).toMatchObject({
      'content-type': 'application/x-ndjson; charset=utf-8',
      'skoga-model': `default@${revision}`,
    });
    const lines = body.trimEnd().split('\n');
    expect(lines.map((line) => JSON.parse(line).text)).toEqual(NUMBERS.map((n) => `Tea ${n} $${n}.50`));
  });

  test('without `format`, Accept chooses', async () => {
    const { headers, body } = await ask('', 'text/csv');
    expect(headers['content-type']).toBe('text/csv; charset=utf-8');
    expect(body.trimEnd().split('\n')).toHaveLength(6);
  });
});

describe('compressed bodies', () => {
  const send = (type, encoding, payload) =>
    app.inject({
      method: 'POST',
      url: '/extract',
      headers: { 'content-type': type, 'content-encoding': encoding },
      payload,
    });

  test.each([
    ['text/html', 'gzip', gzipSync(list())],
    ['application/json', 'br', brotliCompressSync(JSON.stringify({ html: list() }))],
  ])('%s in %s gives its records', async (type, encoding, payload) => {
    expect((await send(type, encoding, payload)).json().regions[0].records).toHaveLength(5);
  });

  test('an unknown or damaged encoding is named', async () => {
    expectProblem(await send('text/html', 'zstd', list()), 415, 'unsupported-media-type', '"zstd"');
    expectProblem(await send('text/html', 'gzip', list()), 400, 'invalid-request', 'not valid "gzip"');
  });
});

test('a page gives the same records with other line ends, letter case or a byte order mark', async () => {
  const clean = list().replaceAll('</li>', '</li>\n').replaceAll(' <b>', '\n<b>');
  const { regions } = (await post('text/html', clean)).json();
  expect(regions[0].records).toHaveLength(5);
  const upperCase = clean.replace(/<\/?\w+|href/g, (name) => name.toUpperCase());
  for (const html of [clean.replaceAll('\n', '\r\n'), clean.replaceAll('\n', '\r'), upperCase, `\uFEFF${clean}`]) {
    expect((await post('text/html', html)).json().regions).toEqual(regions);
    expect((await postJson({ html })).json().regions).toEqual(regions);
  }
});

test('a table of 50,000 rows and 10 columns comes back whole', async () => {
  const names = ['Tea', 'Origin', 'Grade', 'Harvest', 'Weight', 'Price', 'Stock', 'Rating', 'Lot', 'Seller'];
  const cells = (n) => [
    `<a href="/tea/${n}">Tea ${n}</a>`,
    'Assam',
    'Leaf',
    2020,
    '100 g',
    `$${n % 90}.50`,
    n % 40,
    4.5,
    n,
    'Tea Co',
  ];
  const rows = Array.from({ length: 50_000 }, (_, n) => `<tr><td>${cells(n).join('<td>')}`);
  const response = await post(
    'text/html',
    `<h1>Teas</h1><table><thead><tr><th>${names.join('<th>')}<tbody>${rows.join('')}</table>`,
  );
  expect(response.json().regions[0].records.length).toBe(50_000);
});

describe('charsets', () => {
  const JAPANESE = '<meta charset=shift_jis>';
  test.each([
    ['a legacy charset in the header', 'text/html; charset=iso-8859-1', latin1(list('Joe\x92s \x80')), 'Joe’s €'],
    ['a quoted charset over a meta', 'Text/HTML; Charset="UTF-8"', JAPANESE + list('茶'), '茶'],
    ['a charset in meta only', 'text/html', latin1(JAPANESE + list('\x92\x83')), '茶'],
    ['a JSON string, never decoded again', 'application/json', JSON.stringify({ html: JAPANESE + list('茶') }), '茶'],
    ['no charset at all', 'text/html', list('café'), 'café'],
    ['a charset that does not exist', 'text/html; charset=tea', list('café'), 'café'],
    ['UTF-16 with a byte order mark', 'text/html', Buffer.from(`\uFEFF${list('café')}`, 'utf16le'), 'café'],
    ['a stray NUL', 'text/html', `\0${list()}`, 'Tea'],
  ])('%s', async (_case, type, payload, name) => {
    const { regions, warnings } = (await post(type, payload)).json();
    expect([regions[0].records[0].text, warnings.map(({ code }) => code)]).toEqual([
      `${name} 1 $1.50`,
      ['no-base-url'],
    ]);
  });

  test('records in a legacy charset that nothing declares come with a warning', async () => {
    expect((await post('text/html', latin1(list('caf\xe9')), '?url=https://shop.test/')).json().warnings).toEqual([
      { code: 'undecodable-bytes', message: expect.stringContaining('charset') },
    ]);
  });
});

describe('errors', () => {
  test.each([
    ['no body', undefined, undefined, '', 'empty'],
    ['an empty page', 'text/html', '', '', 'empty'],
    ['an empty JSON body', 'application/json', '', '', 'empty'],
    ['a blank html field', 'application/json', '{"html":" "}', '', 'empty'],
    ['broken JSON', 'application/json', '{"html":', '', 'not valid JSON'],
    ['JSON that is no object', 'application/json', 'null', '', 'must be a JSON object'],
    ['no html field', 'application/json', '{}', '', 'Send the page as "html", or its address as "url"'],
    ['an unknown field', 'application/json', '{"html":"a","colour":1}', '', 'Unknown field "colour"'],
    ['an unknown query field', 'text/html', 'a', '?colour=1', 'Unknown field "colour"'],
    ['a query string with JSON', 'application/json', '{"html":"a"}', '?include=html', '"include" is in the query'],
    ['an unknown include', 'text/html', 'a', '?include=css', '"html", "labels", "markdown" or "confidence"'],
    ['an address that is not http', 'text/html', 'a', '?url=ftp://shop.test/', '"url" must be an http'],
  ])('%s is an invalid request', async (_case, type, payload, query, detail) => {
    expectProblem(await post(type, payload, query), 400, 'invalid-request', detail);
  });

  const random = seeded(3);
  test.each([
    ['noise', Buffer.from(Array.from({ length: 4000 }, () => random() * 256))],
    ['a PNG', latin1('\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0')],
    ['a PDF', '%PDF-1.7\n1 0 obj\n<< /Type /Catalog >>\nendobj'],
    ['a gzip file', gzipSync(list())],
  ])('%s is not HTML', async (_case, payload) => {
    expectProblem(await post('text/html', payload), 422, 'not-html', 'binary data');
  });

  test.each(['application/x-www-form-urlencoded', 'text/plain', undefined])('type %s is unsupported', async (type) => {
    expectProblem(await post(type, list()), 415, 'unsupported-media-type', 'text/html or application/json');
  });

  test.each(['teashop', 'default@000000000000'])('the model %s is unknown', async (model) => {
    expectProblem(await postJson({ html: list(), model }), 404, 'unknown-model', model);
  });

  test("a clue's bad pattern is an invalid request", async () => {
    const response = await postJson({ html: list(), method: 'clue', clues: [{ pattern: '(tea' }] });
    expectProblem(response, 400, 'invalid-request', 'pattern');
  });

  test('deep nesting is too complex, and the next request is served', async () => {
    expectProblem(await post('text/html', '<div>'.repeat(20_000) + list()), 422, 'too-complex', '2000 deep');
    expect((await post('text/html', list())).statusCode).toBe(200);
  });
});

describe('limits from the settings', () => {
  const slowPage = `<ul>${item('Tea', 1).repeat(100_000)}</ul>`;
  const hasty = testApp({ SKOGA_EXTRACT_TIMEOUT_MS: '1' });
  const terse = testApp({ SKOGA_MAX_ANSWER_BYTES: '500' });

  test('a page that takes too long costs its worker', async () => {
    expectProblem(await post('text/html', slowPage, '', hasty), 422, 'extract-timeout', 'too long');
    expect(await metric(hasty, 'skoga_worker_restarts_total')).toBe(1);
  });

  test('an answer is limited', async () => {
    expectProblem(await post('text/html', list(), '', terse), 422, 'too-complex', 'more than 500 bytes');
  });

  const small = testApp({ SKOGA_MAX_PAGE_BYTES: '1000', SKOGA_MAX_NODES: '50', SKOGA_MAX_DEPTH: '10' });

  test('a page of exactly the limit is served in both forms', async () => {
    const html = '"'.repeat(1000);
    expect((await post('text/html', html, '', small)).statusCode).toBe(200);
    expect((await postJson({ html }, small)).statusCode).toBe(200);
  });

  test.each([1001, 100_000])('a page of %d bytes is too large in both forms', async (length) => {
    const html = 'a'.repeat(length);
    expectProblem(await post('text/html', html, '', small), 413, 'too-large', '1000 bytes');
    expectProblem(await postJson({ html }, small), 413, 'too-large', '1000 bytes');
  });

  test('nodes and depth are limited', async () => {
    expectProblem(await postJson({ html: '<br>'.repeat(60) }, small), 422, 'too-complex', '50 nodes');
    expectProblem(await postJson({ html: '<div>'.repeat(20) }, small), 422, 'too-complex', '10 deep');
  });
});
