// Every front end completes a list's records from their own pages, and says which of those it could not read.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { detailsReportOf } from '../src/cli/extract/report.ts';
import { ProgressBar } from '../src/cli/progress.ts';
import { follow } from '../src/index.ts';
import { answerSchema } from '../src/server/openapi/answer-schemas.ts';
import { MAIN, parseLines, testFolder } from './cli/running.ts';
import { listing, nameOf, openShop, product, range, recordsOf, reply } from './engine/following/shop.ts';
import { mcpClient } from './mcp/client.ts';
import { testFleet } from './queue/fleet.ts';
import { postJson, testApp } from './support/app.ts';
import { REMARKS, site } from './support/pages.ts';
import { describeWith } from './support/programs.ts';

const FIELDS = { details: true, maxPages: 5, delayMs: 0 };
const FLAGS = ['--details', '--follow', '--delay-ms', '0'];
const COLUMNS = 'name,price:number,isbn,description';

const isbnOf = (n) => `978-0-00-0000${10 + n}-1`;
const aboutOf = (n) => `${REMARKS[n % 8]} It is made by hand, and number ${n} of a small series that we sell all year.`;
function itemPage(n, { about = aboutOf(n), labels = {} } = {}) {
  const values = { ISBN: isbnOf(n), Weight: `${100 + n} g`, Returns: 'Within 30 days', ...labels };
  const rows = Object.entries(values).flatMap(([label, value]) =>
    value ? `<tr><th>${label}</th><td>${value}</td></tr>` : [],
  );
  return site(
    nameOf(n),
    `<p class="price">£${10 + n}.50</p><button>Add to basket</button><div class="description"><p>${about}</p></div><table class="specs">${rows.join('')}</table>`,
  );
}
const itemPages = (last, own = (_n) => ({})) =>
  Object.fromEntries(range(1, last).map((n) => [`/p/${n}`, itemPage(n, own(n))]));
const plainShop = (last, routes = {}) =>
  openShop({ '/list?page=1': listing(range(1, last)), ...itemPages(last), ...routes });

/** 4 is gone, 5 is on another site, robots.txt forbids 6, and 9 shares the page of 2. Only 8 has a colour. */
async function troubledShop() {
  const other = await openShop({ '/p/5': itemPage(5) });
  const shop = await openShop({
    '/list?page=1': listing([1, 2, 3, 4, product(5, { href: `${other.origin}/p/5` }), 6], '/list?page=2'),
    '/list?page=2': listing([7, 8, product(9, { href: '/p/2#large' }), 10]),
    ...itemPages(10, (n) => ({ labels: { Colour: n === 8 && 'Green' } })),
    '/p/4': reply(404),
    '/robots.txt': 'User-agent: *\nDisallow: /p/6',
  });
  return { shop, other };
}
const ISBNS = [1, 2, 3, null, null, null, 7, 8, 2, 10].map((n) => n && isbnOf(n));
const PATHS = ['/list?page=1', '/robots.txt', '/p/1', '/p/2', '/p/3', '/p/4', '/list?page=2', '/p/7', '/p/8', '/p/10'];

async function expectTroubledAnswer(read) {
  const { shop, other } = await troubledShop();
  const answer = await read(shop.url);
  const records = recordsOf(answer);
  expect(records.map(({ title }) => title)).toEqual(range(1, 10).map(nameOf));
  expect(records.map(({ details }) => details && (details.problem?.code ?? details.fields.isbn))).toEqual(
    ISBNS.with(3, 'fetch-failed').with(5, 'forbidden'),
  );
  expect(records[0].body).toBe(aboutOf(1));
  expect(answer).toMatchObject({ stopped: 'last-page', complete: false, unreadDetails: 2 });
  expect(answer.regions).toHaveLength(2);
  expect([shop.paths(), other.paths()]).toEqual([PATHS, []]);
  return answer;
}

describe('/extract', () => {
  const app = testApp({ SKOGA_FETCH_ALLOW: '127.0.0.1' });
  const extract = async (url, fields = {}) => (await postJson(app, { url, ...FIELDS, ...fields })).json();
  const dataOf = (answer) => recordsOf(answer).map(({ data }) => data);

  test('gives all details the same keys, less what is the same on every page', async () => {
    const answer = await expectTroubledAnswer(extract);
    expect(recordsOf(answer)[0].details.fields).toEqual({ isbn: isbnOf(1), weight: '101 g', colour: null });
    expect(answerSchema.parse(answer)).toEqual(answer);
    expect(answer.pages.map(({ records }) => records)).toEqual([6, 4]);
    expect(answer.warnings.map(({ code }) => code)).toEqual(['details-unread']);
  });

  test('gives CSV a column for each, and keeps a value that differs only on the last page', async () => {
    const shop = await plainShop(7, { '/p/7': itemPage(7, { labels: { Returns: 'None' } }) });
    const { body, headers } = await postJson(app, { url: shop.url, details: true, delayMs: 0, format: 'csv' });
    const rows = parse(body, { bom: true, columns: true });
    expect(rows.map((row) => row['details.returns'])).toEqual([...Array(6).fill('Within 30 days'), 'None']);
    expect(headers).toMatchObject({ 'skoga-complete': 'true', 'skoga-unread-details': '0' });
  });

  test("fills a schema's other keys from one place, also where the first page lacks it", async () => {
    const shop = await plainShop(6, { '/p/1': itemPage(1, { labels: { ISBN: null } }) });
    const answer = await extract(shop.url, { columns: COLUMNS });
    expect(dataOf(answer)).toEqual(
      range(1, 6).map((n) => ({
        name: nameOf(n),
        price: 10.5 + n,
        isbn: n > 1 ? isbnOf(n) : null,
        description: aboutOf(n),
      })),
    );
    const { mapping } = answer.regions[0];
    expect([mapping.price.from, mapping.isbn.from, mapping.description.from]).toEqual([
      'price.amount',
      'details.fields.isbn',
      'details.body',
    ]);
    expect([answer.warnings, shop.paths().length]).toEqual([[], 8]);
  });

  test('takes a key that is pinned to the item pages from there, and names one that nothing fills', async () => {
    const schema = {
      properties: { name: { 'x-from': 'details.fields.weight' }, sent: { type: 'string', format: 'email' } },
    };
    const answer = await extract((await plainShop(6)).url, { schema });
    expect(dataOf(answer)[5]).toEqual({ name: '106 g', sent: null });
    expect(answer.warnings).toEqual([{ code: 'columns-unmatched', message: expect.stringContaining('"sent"') }]);
  });

  test('asks for no page where the list fills the schema', async () => {
    const shop = await plainShop(6);
    expect((await extract(shop.url, { columns: 'name,price:number' })).complete).toBe(true);
    expect(shop.paths()).toEqual(['/list?page=1']);
  });

  test("completes a title that is cut short, and takes no site's slogan for a body", async () => {
    const cards = range(1, 6).map((n) => product(n).replace(nameOf(n), `${nameOf(n).slice(0, 9)}…`));
    const shop = await openShop({ '/list?page=1': listing(cards), ...itemPages(6, () => ({ about: aboutOf(0) })) });
    const records = recordsOf(await extract(shop.url));
    expect(records.map(({ title, body }) => [title, body])).toEqual(range(1, 6).map((n) => [nameOf(n), null]));
  });

  test('takes a redirect to the list for a page that is gone, and follows none to another site', async () => {
    const other = await openShop({});
    const shop = await plainShop(6, {
      '/p/1': reply(302, { location: '/list?page=1' }),
      '/p/2': reply(302, { location: `${other.origin}/p/2` }),
    });
    const [gone, away] = recordsOf(await extract(shop.url));
    expect([gone.details.problem.detail, away.details, other.paths()]).toEqual([
      expect.stringContaining('gone'),
      null,
      [],
    ]);
  });

  test('keeps the pace, and every row of the page when the time runs out', async () => {
    const shop = await plainShop(6, { '/robots.txt': 'User-agent: *\nCrawl-delay: 3600' });
    const answer = await extract(shop.url);
    expect(answer).toMatchObject({ stopped: 'deadline', complete: false, unreadDetails: 6 });
    expect([recordsOf(answer).length, shop.paths()]).toEqual([6, ['/list?page=1', '/robots.txt']]);
  });

  test.each([
    [{ html: listing(range(1, 6)), url: undefined }, '"url"'],
    [{ scope: 'item' }, 'no list'],
  ])('refuses a request that has no list to follow', async (fields, words) => {
    const problem = await extract((await plainShop(6)).url, fields);
    expect(problem).toMatchObject({ code: 'invalid-request', detail: expect.stringContaining(words) });
  });
});

describe('/extract with little room', () => {
  const app = testApp({ SKOGA_FETCH_ALLOW: '127.0.0.1', SKOGA_MAX_ANSWER_BYTES: '12000' });

  test('stops asking for pages when the answer is full', async () => {
    const shop = await plainShop(12);
    const answer = (await postJson(app, { url: shop.url, ...FIELDS })).json();
    expect(answer).toMatchObject({ stopped: 'failed', nextPage: shop.url, warnings: [{ code: 'too-complex' }] });
    expect(shop.paths()).not.toContain('/p/12');
  });
});

describe('the command', () => {
  const folder = testFolder();
  const written = (name) => readFileSync(join(folder.path, name), 'utf8');
  const rowsIn = (name) => parse(written(name), { bom: true, columns: true });

  test('exits with 1, and names each page that it could not read', async () => {
    await expectTroubledAnswer(async (url) => {
      const { status, stdout, stderr } = await folder.run(['extract', url, ...FLAGS, '--quiet']);
      expect([status, stderr]).toEqual([1, expect.stringMatching(/\/p\/4: fetch-failed.*\n.*\/p\/6: forbidden/)]);
      return JSON.parse(stdout);
    });
  });

  test('writes such a list to a partial file, with a column for each key that varies', async () => {
    const { shop } = await troubledShop();
    await folder.run(['extract', shop.url, ...FLAGS, '--out', 'pans.csv']);
    const rows = rowsIn('pans.partial.csv');
    expect(Object.keys(rows[0]).filter((name) => name.startsWith('details'))).toEqual([
      'details.isbn',
      'details.weight',
      'details.colour',
    ]);
    expect(rows.map((row) => row['details.isbn'] || null)).toEqual(ISBNS);
    expect([rows[7]['details.colour'], existsSync(join(folder.path, 'pans.csv'))]).toEqual(['Green', false]);
  });

  test('without --follow completes one page, and exits with 0', async () => {
    const shop = await plainShop(6, { '/list?page=1': listing(range(1, 6), '/list?page=2') });
    const flags = ['--details', '--delay-ms', '0', '--columns', COLUMNS, '--out', 'books.csv'];
    expect((await folder.run(['extract', shop.url, ...flags])).status).toBe(0);
    expect(rowsIn('books.csv').map(({ isbn, description }) => [isbn, description])).toEqual(
      range(1, 6).map((n) => [isbnOf(n), aboutOf(n)]),
    );
  });

  test.each([
    ['json', (content) => recordsOf(JSON.parse(content))],
    ['ndjson', parseLines],
  ])('after Ctrl-C has the completed rows in %s', async (format, recordsIn) => {
    const stuck = () => child.kill('SIGINT');
    const shop = await plainShop(6, { '/p/4': stuck });
    const child = folder.start(['extract', shop.url, ...FLAGS, '--out', `cut.${format}`]);
    expect(await text(child.stderr)).toContain(`skoga extract '${shop.url}' --follow`);
    expect(recordsIn(written(`cut.partial.${format}`)).map(({ details }) => details.fields)).toEqual(
      range(1, 3).map((n) => ({ isbn: isbnOf(n), weight: `${100 + n} g` })),
    );
  });
});

test.each([
  ['the last page', { nextPage: null, total: null }, '25% rows, 30 s left'],
  ['a list that states its total', { nextPage: '/2', total: 100 }, '10% rows, 90 s left'],
  ['any other list', { nextPage: '/2', total: null }, 'rows, at least 30 s left'],
])('the progress of %s tells the time left', (_name, page, words) => {
  let [now, shown] = [0, ''];
  const bar = new ProgressBar({ clock: () => now, stream: { write: (line) => (shown = line) } });
  const { done, isOpen } = detailsReportOf({ ...page, regions: [], waiting: 30 }, 10, { maxPages: 10_000 }, false);
  now = 10_000;
  bar.update('rows', done, isOpen);
  expect(shown).toContain(words);
});

test('the library gives each page with its details', async () => {
  await expectTroubledAnswer(async (url) => {
    const [list, regions] = [follow(url, FIELDS), []];
    for await (const page of list) regions.push(...page.regions);
    return { ...list, regions };
  });
});

describe('the MCP tool', () => {
  const { call } = mcpClient(MAIN, testFolder().path, { SKOGA_FETCH_ALLOW: '127.0.0.1' });

  test('gives the rows with their details, and says that some are missing', async () => {
    const shop = await plainShop(6, { '/p/2': reply(404) });
    const { columns, rows, ...rest } = await call('extract_records', { url: shop.url, details: true, limit: 2 });
    expect(rows.map((row) => ['details.isbn', 'body'].map((name) => row[columns.indexOf(name)]))).toEqual([
      [isbnOf(1), aboutOf(1)],
      [null, null],
    ]);
    expect(rest).toMatchObject({ complete: false, warnings: [{ code: 'details-unread' }] });
  });
});

describeWith('redis-server')('the queue', () => {
  const fleet = testFleet();

  test('gives a job the answer of /extract', async () => {
    const { startWorker, resultOf } = fleet.open();
    await startWorker();
    await expectTroubledAnswer((url) => resultOf({ url, ...FIELDS }));
  });
});
