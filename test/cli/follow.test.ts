import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { listing, nameOf, openShop, pagesOf, product, range, reply, titlesOf } from '../engine/following/shop.ts';
import { until } from '../support/app.ts';
import { parseLines, testFolder } from './running.ts';

const folder = testFolder();
const FOLLOW = ['--follow', '--delay-ms', '0'];
const env = { SKOGA_FETCH_ALLOW: '127.0.0.1' };
const written = (name) => readFileSync(join(folder.path, name), 'utf8');
const rowsOf = (csv) => parse(csv, { bom: true, columns: true });
const names = (from, to) => range(from, to).map(nameOf);

test('a page among several that --limit cuts short is marked, so that diff does not call the rest removed', async () => {
  const shop = await openShop(pagesOf(2));
  const pages = [shop.page(1), shop.page(2), '--delay-ms', '0'];
  await folder.run(['extract', ...pages, '-o', 'both.csv']);
  await folder.run(['extract', ...pages, '--limit', '2', '-o', 'few.csv']);
  expect(rowsOf(written('few.csv')).at(-1).pageUrl).toBe(`${shop.page(2)}#limited`);
  expect(await folder.run(['diff', 'both.csv', 'few.csv'])).toMatchObject({ status: 0, stdout: '' });
});

describe('a column that first appears on page 7', () => {
  const extra = '<p class="origin">=Sheffield, "UK"</p>';
  const routes = { ...pagesOf(7), '/list?page=7': listing([product(37, { extra })]) };

  test('has its own in a CSV file', async () => {
    const shop = await openShop(routes);
    const { status, stderr } = await folder.run(['extract', shop.url, ...FOLLOW, '--out', 'all.csv']);
    const rows = rowsOf(written('all.csv'));
    expect(rows.map(({ title }) => title)).toEqual(names(1, 37));
    expect(rows[36]).toMatchObject({ pageUrl: shop.page(7), price: '47.5', 'fields.origin': `'=Sheffield, "UK"` });
    expect(Object.keys(rows[0]).filter((name) => name.startsWith('fields'))).toEqual([
      'fields.title',
      'fields.price',
      'fields.origin',
    ]);
    expect(stderr).toMatch(/stopped: last-page: .*\n7 pages, 37 records/);
    expect(status).toBe(0);
  });

  test('is in the last column of a pipe, whose header has left', async () => {
    const { stdout } = await folder.run(['extract', (await openShop(routes)).url, ...FOLLOW, '--format', 'csv']);
    expect(JSON.parse(rowsOf(stdout)[36]['fields.*'])).toEqual({ origin: '=Sheffield, "UK"' });
  });
});

test('after a failure the output is whole, and the message goes on from there', async () => {
  const routes = pagesOf(4);
  const shop = await openShop({ ...routes, '/list?page=3': [reply(404), routes['/list?page=3']] });
  const { status, stdout, stderr } = await folder.run(['extract', shop.url, ...FOLLOW, '--quiet']);
  expect(JSON.parse(stdout)).toMatchObject({
    stopped: 'failed',
    nextPage: shop.page(3),
    pages: [{ records: 6 }, { records: 6 }],
  });
  expect([status, titlesOf(JSON.parse(stdout))]).toEqual([1, names(1, 12)]);
  const rest = await folder.run([
    'extract',
    /skoga extract '(.*)' --follow/.exec(stderr)[1],
    ...FOLLOW,
    '-f',
    'ndjson',
  ]);
  expect(parseLines(rest.stdout).map(({ title }) => title)).toEqual(names(13, 24));
});

test('Ctrl-C leaves the rows so far in a partial file', async () => {
  const shop = await openShop({ ...pagesOf(4), '/list?page=3': () => {} });
  const child = folder.start(['extract', shop.url, ...FOLLOW, '--out', 'cut.json']);
  await until(() => shop.paths().includes('/list?page=3'));
  child.kill('SIGINT');
  expect(await text(child.stderr)).toContain(`skoga extract '${shop.page(3)}' --follow`);
  expect(JSON.parse(written('cut.partial.json'))).toMatchObject({
    stopped: 'failed',
    complete: false,
    nextPage: shop.page(3),
  });
});

test.each([
  [['--max-pages', '2'], 0, 'max-pages'],
  [[], 1, 'robots'],
])('with %j a quiet run that leaves pages unread exits with %d, and says so', async (flags, expected, stopped) => {
  const shop = await openShop({ ...pagesOf(4), '/robots.txt': 'User-agent: *\nDisallow: /list?page=3' });
  const { status, stderr } = await folder.run(['extract', shop.url, ...FOLLOW, '--quiet', ...flags]);
  expect([status, stderr]).toEqual([expected, expect.stringContaining(`stopped: ${stopped}`)]);
});

test.each([
  ['csv', rowsOf, []],
  ['csv', rowsOf, ['--columns', 'name,cost:number']],
  ['ndjson', parseLines, []],
])('in %s the last row of a list that failed says so, and no row is added', async (format, rowsIn, flags) => {
  const shop = await openShop({ ...pagesOf(3), '/list?page=3': reply(404) });
  const { status, stdout } = await folder.run(['extract', shop.url, ...FOLLOW, '-f', format, ...flags]);
  expect([status, rowsIn(stdout).map(({ pageUrl }) => pageUrl)]).toEqual([
    1,
    [...Array(6).fill(shop.page(1)), ...Array(5).fill(shop.page(2)), `${shop.page(2)}#incomplete`],
  ]);
});

test.each([
  [['--limit', '8'], 8, 'ndjson', parseLines],
  [['--max-pages', '2'], 12, 'csv', rowsOf],
])(
  'a list that ends at %j exits with 0, and diff does not call the rest removed',
  async (flags, count, format, rowsIn) => {
    const shop = await openShop(pagesOf(3));
    const [whole, cut] = [`whole.${format}`, `cut.${format}`];
    await folder.run(['extract', shop.url, ...FOLLOW, '-o', whole]);
    const { status } = await folder.run(['extract', shop.url, ...FOLLOW, ...flags, '-o', cut]);
    const pageUrls = rowsIn(written(cut)).map(({ pageUrl }) => pageUrl);
    expect([status, pageUrls.length, pageUrls.slice(-2)]).toEqual([
      0,
      count,
      [shop.page(2), `${shop.page(2)}#limited`],
    ]);
    expect(rowsIn(written(whole)).at(-1).pageUrl).toBe(shop.page(3));
    expect(await folder.run(['diff', whole, cut])).toEqual({
      status: 0,
      stdout: '',
      stderr: expect.stringContaining(`it had a limit. ${18 - count} records of ${whole} may still be there.`),
    });
  },
);

test('a list with fewer records than the site states fails, with both counts and the copies', async () => {
  const stated = '<p class="result-count">Showing 1–6 of 30 results</p>';
  const shop = await openShop({
    '/list?page=1': listing(range(1, 6), '/list?page=2', stated),
    '/list?page=2': listing(range(5, 10)),
  });
  const { status, stderr } = await folder.run(['extract', shop.url, ...FOLLOW, '--quiet', '--out', 'short.csv']);
  expect([status, rowsOf(written('short.partial.csv')).length]).toEqual([1, 10]);
  expect(stderr).toContain('warning: more-available: ');
  expect(stderr).toContain('not complete. Read 10 records, and the site states 30. Left out 2 records as copies.');
});

test('{page} counts, in a query and in a path, typed or in --urls', async () => {
  const pages = [1, 2, 3].map((n) => listing(range(6 * n - 5, 6 * n)));
  const shop = await openShop(
    Object.fromEntries(pages.flatMap((page, i) => [`/tea?p=${i + 1}`, `/tea/${i + 1}/`].map((path) => [path, page]))),
  );
  const [query, path] = [`${shop.origin}/tea?p={page}`, `${shop.origin}/tea/{page}/`];
  const input = `${path}\n${JSON.stringify({ url: path, maxPages: 2 })}`;
  const { status, stdout } = await folder.run(['extract', query, '--urls', '-', ...FOLLOW], { input, env });
  expect([status, JSON.parse(stdout).map((answer) => [answer.source, answer.complete, titlesOf(answer)])]).toEqual([
    0,
    [
      [query, true, names(1, 18)],
      [path, true, names(1, 18)],
      [path, false, names(1, 12)],
    ],
  ]);
});

test('a list that goes on at another site is not complete', async () => {
  const other = await openShop(pagesOf(2));
  const shop = await openShop({ '/list?page=1': listing(range(1, 6), other.page(2)) });
  const { status, stderr } = await folder.run(['extract', shop.url, ...FOLLOW, '--quiet']);
  expect([status, stderr]).toEqual([1, expect.stringContaining('The list is not complete. Read 6 records.')]);
});

test('a first page that fails leaves an old file as it was', async () => {
  folder.write({ 'old.csv': 'yesterday' });
  const { status } = await folder.run(['extract', (await openShop({})).url, ...FOLLOW, '--out', 'old.csv']);
  expect([status, written('old.csv')]).toEqual([1, 'yesterday']);
});

test('a saved page is followed from --url, and refused without', async () => {
  const shop = await openShop(pagesOf(2));
  folder.write({ 'saved.html': shop.routes['/list?page=1'] });
  const { stdout } = await folder.run(['extract', 'saved.html', '--url', shop.url, ...FOLLOW]);
  expect(titlesOf(JSON.parse(stdout))).toEqual(names(1, 12));
  expect(await folder.run(['extract', 'saved.html', '--follow'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--url'),
  });
});

describe('--urls', () => {
  const run = (lines, flags) => folder.run(['extract', '--urls', '-', ...flags], { input: lines.join('\n'), env });

  test('follows several lists at once, and writes them in order', async () => {
    const quick = await openShop(pagesOf(3));
    const routes = pagesOf(2);
    const waiting = (response) =>
      until(() => quick.paths().includes('/list?page=3')).then(() => response.end(routes['/list?page=2']));
    const slow = await openShop({ ...routes, '/list?page=2': waiting });
    const answers = JSON.parse((await run([slow.url, quick.url, quick.page(9)], FOLLOW)).stdout);
    expect(answers.slice(0, 2).map(titlesOf)).toEqual([names(1, 12), names(1, 18)]);
    expect(answers).toMatchObject([
      { source: slow.url, stopped: 'last-page' },
      { stopped: 'last-page' },
      { problem: { upstreamStatus: 404 } },
    ]);
  });

  test('is paced and retried', async () => {
    const routes = pagesOf(3);
    const shop = await openShop({ ...routes, '/list?page=2': [reply(503), routes['/list?page=2']] });
    const { status } = await run([1, 2, 3].map(shop.page), ['--delay-ms', '400']);
    expect([status, shop.requests.length]).toEqual([0, 4]);
    // The first request may itself arrive late.
    expect(shop.requests[3].at - shop.requests[0].at).toBeGreaterThan(800);
  });

  test('takes a JSON request, whose fields win over the flags', async () => {
    const shop = await openShop({
      ...pagesOf(3),
      '/dollars': listing(range(1, 6).map((n) => product(n, { price: `$${n}.00` }))),
    });
    const dollars = `${shop.origin}/dollars`;
    const lines = [
      dollars,
      { url: dollars, currency: 'CAD' },
      { url: dollars, limit: 1 },
      { url: shop.url, maxPages: 2 },
    ];
    const { stdout } = await run(
      lines.map((line) => (line.url ? JSON.stringify(line) : line)),
      ['--currency', 'AUD', '--delay-ms', '0'],
    );
    const seen = JSON.parse(stdout).map((answer) => [
      answer.regions[0].records[0].price.currency,
      titlesOf(answer).length,
    ]);
    expect(seen).toEqual([
      ['AUD', 6],
      ['CAD', 6],
      ['AUD', 1],
      ['GBP', 12],
    ]);
  });

  test.each([
    ['{"url": "http://127.0.0.1/", "curency": "CAD"}', 'Line 2 of --urls is no valid request. Unknown field "curency"'],
    ['{"currency": "CAD"}', 'no "url"'],
    ['{"url": "http://127.0.0.1/", "model": "tea"}', '"tea"'],
    ['{"url": "http://127.0.0.1/", "columns": "name"}', 'A CSV has one header'],
  ])('refuses %s before it fetches anything', async (line, message) => {
    const shop = await openShop(pagesOf(1));
    const { status, stderr } = await run([shop.url, line], ['--format', 'csv']);
    expect([status, stderr, shop.connections]).toEqual([2, expect.stringContaining(message), 0]);
  });
});
