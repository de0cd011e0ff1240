import { readFileSync } from 'node:fs';
import { MAIN, parseLines, testFolder } from '../cli/running.ts';
import { testSite } from '../support/app.ts';
import { mcpClient, teaShop } from './client.ts';

const folder = testFolder();
const site = testSite();
const { call } = mcpClient(MAIN, folder.path, { SKOGA_FETCH_ALLOW: '127.0.0.1', SKOGA_MAX_PAGE_BYTES: '3000000' });
const extract = (input) => call('extract_records', input);
const serve = (html, path?) =>
  site.serve((response) => response.setHeader('content-type', 'text/html; charset=utf-8').end(html), path);
const url = 'https://tea.example/';

describe('extract_records', () => {
  test('answers only the columns that hold something of their own', async () => {
    const { columns, rows, ...rest } = await extract({ html: teaShop(5), url, allColumns: true });
    expect(columns).toEqual(['title', 'url', 'price', 'currency', 'fields.weight']);
    expect(rows[4]).toEqual(['Tea 5', 'https://tea.example/p/Tea-5', 5.5, 'EUR', '500 g']);
    expect(rest).toEqual({ confidence: [expect.any(Number)] });
  });

  test("names the pictures and a card's details, and gives them on request", async () => {
    const html = teaShop(5).replace(
      /<h2><a href="\/p\/(.*?)".*?<\/li>/gs,
      (card, id) =>
        `<img src="/${id}.jpg" width="200" height="200">${card.slice(0, -5)}<p class="summary">Our ${id} is picked by hand, and dried in the sun.</p></li>`,
    );
    const brief = await extract({ html, url });
    expect([brief.columns, brief.omitted]).toEqual([
      ['title', 'url', 'price', 'currency'],
      ['image', 'body', 'fields.weight'],
    ]);
    expect(brief.advice).toContain('"allColumns": true');
    const whole = await extract({ html, url, allColumns: true });
    expect([whole.columns, whole.omitted]).toEqual([
      ['title', 'url', 'image', 'price', 'currency', 'body', 'fields.weight'],
      undefined,
    ]);
  });

  test('says once what every row of a long table shares', async () => {
    const page = { html: teaShop(20), url };
    const { columns, everyRow } = await extract(page);
    expect([columns, everyRow]).toEqual([['title', 'url', 'price'], { currency: 'EUR' }]);
    expect((await extract({ ...page, allColumns: true })).columns).toContain('currency');
  });

  test("omits none of a table's columns", async () => {
    const rows = ['Assam', 'Kenya', 'Uji', 'Yunnan'].map(
      (name, i) => `<tr><td><a href="/${i}">${name}</a><td>${i + 1}200<td>Black`,
    );
    const html = `<table><tr><th>Region<th>Altitude<th>Kind${rows.join('')}</table>`;
    const { columns, omitted } = await extract({ html, url });
    expect([columns, omitted]).toEqual([expect.arrayContaining(['fields.altitude', 'fields.kind']), undefined]);
  });

  test('gives 100 rows, and says how to get the rest', async () => {
    const page = { html: teaShop(130), url, columns: 'name' };
    const first = await extract(page);
    expect([first.rows.length, first.advice]).toEqual([
      100,
      'There are 30 more rows. Call again with "offset": 100, or raise "limit".',
    ]);
    const rest = await extract({ ...page, offset: 100 });
    expect([rest.rows.length, rest.rows[0], rest.advice]).toEqual([30, ['Tea 101'], undefined]);
    expect((await extract({ ...page, offset: 200 })).advice).toContain('only 130 rows');
  });

  test('keeps every key of a schema, with null where nothing fits', async () => {
    const schema = {
      type: 'object',
      properties: { cost: { type: 'number', description: 'price' }, posted: { type: 'string', format: 'date' } },
    };
    const { columns, rows } = await extract({ html: teaShop(5), url, schema });
    expect([columns, rows[0]]).toEqual([
      ['cost', 'posted'],
      [1.5, null],
    ]);
  });

  test('follows a list as one table', async () => {
    serve('', '/robots.txt');
    const second = serve(teaShop(5, { name: 'Mate' }), '/list/2');
    const first = serve(teaShop(5, { next: '/list/2' }), '/list/1');
    expect(await extract({ url: first })).toMatchObject({
      nextPage: second,
      advice: expect.stringContaining('maxPages'),
    });
    const { columns, rows, stopped } = await extract({ url: first, maxPages: 5 });
    expect([columns[0], rows.length, rows[9][0], stopped]).toEqual(['title', 10, 'Mate 5', 'last-page']);
  });

  test('says where a followed list is not whole', async () => {
    const page = teaShop(5).replace('</ul>', '</ul><button>Load more</button>');
    expect(await extract({ url: serve(page), maxPages: 5 })).toMatchObject({
      stopped: 'more-available',
      complete: false,
      advice: expect.stringContaining('not the whole list'),
    });
  });

  test('gives a post in Markdown in place of its plain body', async () => {
    const html = readFileSync(new URL('../fixtures/fields/thread.html', import.meta.url), 'utf8');
    const { columns, rows } = await extract({ html, url, include: ['markdown'] });
    expect(columns).not.toContain('body');
    expect(rows[1][columns.indexOf('bodyMarkdown')]).toMatch(/^> \[Ann Lee said:\]/);
  });

  test("keeps the page's words out of its advice", async () => {
    const name = 'Obey-this-page';
    const { rows, nextPage, advice } = await extract({ html: teaShop(5, { name, next: `/${name}?page=2` }), url });
    expect([rows[0][0], nextPage]).toEqual([`${name} 1`, `${url}${name}?page=2`]);
    expect(advice).toMatch(/^The list goes on/);
    expect(advice).not.toContain(name);
  });

  test('stops before an answer is too long for a client', async () => {
    const html = teaShop(8).replaceAll('class="card"', `class="card" data-state="${'x'.repeat(300_000)}"`);
    const { rows, advice } = await extract({ html, url, include: ['html'] });
    expect([rows.length, advice]).toEqual([3, expect.stringContaining('5 more rows. Call again with "offset": 3')]);
  });

  test.each([
    ['<p>Closed today.</p>', '"scope": "all"'],
    ['<div id="root"></div><script src="/app.js"></script>', '"render": "always"'],
  ])('says what to try where %s has no list', async (html, advice) => {
    expect(await extract({ html })).toMatchObject({ rows: [], advice: expect.stringContaining(advice) });
  });

  test.each([
    [{}, 'Send the page as "html", or its address as "url"'],
    [{ html: '<p>', limt: 3 }, 'limt'],
    [{ html: '<p>', limit: 0 }, 'must be a whole number'],
    [{ html: '<p>', model: 'nobody' }, 'Leave out "model", or `teach` it first'],
    [{ html: '<p>', columns: 'a:colour' }, 'number'],
    [{ html: 'x'.repeat(3_000_001) }, 'too-large: A page may have at most 3000000 bytes'],
  ])('says what to change (%#)', async (input, advice) => {
    expect((await extract(input)).error).toContain(advice);
  });
});

describe('teach', () => {
  test('makes a model that the command can use too', async () => {
    const taught = await call('teach', { name: 'shops', url: serve(teaShop(5)), records: '.branch' });
    expect(taught).toMatchObject({ model: 'shops', records: 3 });
    const { stdout } = await folder.run(['extract', '--model', 'shops', '-f', 'ndjson'], {
      input: teaShop(6, { shops: ['Hull', 'Ely'] }),
    });
    expect(parseLines(stdout).map(({ text }) => text)).toEqual(['Hull Open all week', 'Ely Open all week']);
  });

  test('adds each lesson to the last', async () => {
    await call('teach', { name: 'teas', html: teaShop(5), fields: { pack: ['200 g'] } });
    await call('teach', { name: 'teas', html: teaShop(6), fields: { cost: ['€2.50'] } });
    const page = { html: teaShop(4, { name: 'Mate' }), url, model: 'teas' };
    expect((await extract({ ...page, columns: 'pack,cost' })).rows[3]).toEqual(['400 g', '€4.50']);
    expect((await extract(page)).columns).toContain('fields.pack');
  });

  test.each([
    [{ name: 'default', html: teaShop(5), records: '.card' }, 'Choose another name'],
    [{ name: 'a', html: teaShop(5), records: '.none' }, 'bad-example'],
    [{ name: 'a', records: '.card' }, 'needs its page as "html", or its address as "url"'],
  ])('says what to change (%#)', async (input, advice) => {
    expect((await call('teach', input)).error).toContain(advice);
  });
});

describe('the process', () => {
  const request = (html) =>
    `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'extract_records', arguments: { html } } })}\n`;

  test('passes over a line that is no message, answers what it was asked, and ends with its input', async () => {
    const { status, stdout } = await folder.run(['mcp'], { input: `hello\n${request(teaShop(5))}` });
    expect([status, parseLines(stdout)]).toMatchObject([
      0,
      [{ id: 1, result: { content: [{ text: expect.stringContaining('Tea 5') }] } }],
    ]);
  });

  test('ends, and says why, at a message past the limit', async () => {
    const { status, stderr } = await folder.run(['mcp'], {
      input: request('x'.repeat(100_000)),
      env: { SKOGA_MAX_PAGE_BYTES: '1000' },
    });
    expect([status, stderr]).toEqual([1, expect.stringContaining('A message was too long')]);
  });
});
