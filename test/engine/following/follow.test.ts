import { createServer } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { HttpLoader } from '../../../src/engine/loading/loader.ts';
import { expectProblem, metric, postJson, testApp, testSettings } from '../../support/app.ts';
import { site } from '../../support/pages.ts';
import { nextForm } from './lists.ts';
import {
  gapsOf,
  listen,
  listing,
  nameOf,
  openShop,
  pagesOf,
  product,
  range,
  recordsOf,
  reply,
  titlesOf,
} from './shop.ts';

const app = testApp({ SKOGA_FETCH_ALLOW: '127.0.0.1' });
const post = ({ url }, fields, to = app) => postJson(to, { url, maxPages: 20, delayMs: 0, ...fields });
const followed = async (shop, fields, to) => (await post(shop, fields, to)).json();
const names = (from, to) => range(from, to).map(nameOf);

describe('the answer', () => {
  test("holds every page's regions, says what each gave, and counts each in the metrics", async () => {
    const shop = await openShop(pagesOf(3));
    const answer = await followed(shop);
    expect(titlesOf(answer)).toEqual(names(1, 18));
    expect(answer.regions.map(({ pageUrl }) => pageUrl)).toEqual([1, 2, 3].map(shop.page));
    const pages = [1, 2, 3].map((n) => ({ url: shop.page(n), records: 6 }));
    expect(answer).toMatchObject({ url: shop.url, pages, stopped: 'last-page', nextPage: null, warnings: [] });
    expect(await metric(app, 'skoga_page_records_count')).toBe(3);
  });

  test('of one page is as ever, and costs one request', async () => {
    const shop = await openShop(pagesOf(2));
    expect(await followed(shop, { maxPages: undefined })).not.toHaveProperty('stopped');
    expect(shop.paths()).toEqual(['/list?page=1']);
  });

  test('as CSV has a column that comes late, and says in its headers where to go on', async () => {
    const late = listing([7, product(8, { extra: '<p class="origin">Sheffield</p>' }), 9], '/list?page=3');
    const shop = await openShop({ ...pagesOf(3), '/list?page=2': late });
    const { body, headers } = await post(shop, { format: 'csv', maxPages: 2 });
    const rows = parse(body, { bom: true, columns: true });
    expect(rows[7]).toMatchObject({ pageUrl: shop.page(2), title: nameOf(8), 'fields.origin': 'Sheffield' });
    expect(headers).toMatchObject({ 'skoga-stopped': 'max-pages', link: `<${shop.page(3)}>; rel="next"` });
  });

  test('may start from a posted page, which needs its address', async () => {
    const shop = await openShop(pagesOf(2));
    const html = shop.routes['/list?page=1'];
    expect(titlesOf(await followed(shop, { html }))).toEqual(names(1, 12));
    expect(shop.paths()).toEqual(['/robots.txt', '/list?page=2']);
    expectProblem(await post({}, { html }), 400, 'invalid-request', '"url"');
  });

  test('has `limit` records in all, and fetches no page for more', async () => {
    const shop = await openShop(pagesOf(5));
    const answer = await followed(shop, { limit: 8 });
    expect(titlesOf(answer)).toEqual(names(1, 8));
    expect(answer).toMatchObject({ truncated: 4, stopped: 'max-pages', nextPage: shop.page(3) });
    expect(shop.paths()).not.toContain('/list?page=3');
  });

  test('is the problem where the first page fails', async () => {
    expectProblem(await post(await openShop({})), 502, 'fetch-failed', '404', {
      retryable: false,
      upstreamStatus: 404,
    });
  });
});

describe('a list ends', () => {
  const third = (items, next) => ({ ...pagesOf(3), '/list?page=3': listing(items, next) });
  const last = range(13, 18);

  test.each([
    ['on a loop', third(last, '/list?page=1'), 'repeated', 18],
    [
      'on a last page that is served for ever',
      { ...third(last, '?page=4'), '/list?page=4': listing(last, '?page=5') },
      'repeated',
      18,
    ],
    [
      'on a redirect to its last page',
      { ...pagesOf(3), '/list?page=3': reply(302, { location: '?page=2' }) },
      'repeated',
      12,
    ],
    ['on an empty page', third([]), 'last-page', 12],
    ['after an empty page in its middle', { ...pagesOf(3), '/list?page=2': listing([], '?page=3') }, 'last-page', 12],
    [
      'among empty pages without end',
      {
        ...pagesOf(2),
        ...Object.fromEntries(range(2, 19).map((n) => [`/list?page=${n}`, listing([], `?page=${n + 1}`)])),
      },
      'last-page',
      6,
    ],
  ])('%s', async (_case, routes, stopped, count) => {
    const answer = await followed(await openShop(routes));
    expect([answer.stopped, answer.nextPage, recordsOf(answer).length]).toEqual([stopped, null, count]);
  });

  test('at a link or a redirect to another site, which is not asked', async () => {
    const other = await openShop(pagesOf(3));
    const linking = await openShop({ '/list?page=1': listing(range(1, 6), other.page(2)) });
    expect(await followed(linking)).toMatchObject({ stopped: 'other-site', nextPage: other.page(2) });
    const redirecting = await openShop({ ...pagesOf(2), '/list?page=2': reply(302, { location: other.page(2) }) });
    expect(await followed(redirecting)).toMatchObject({ stopped: 'other-site', nextPage: redirecting.page(2) });
    expect(other.connections).toBe(0);
  });

  test.concurrent.each([
    ['is missing', undefined, 'status 404'],
    ['is a bot wall', '<title>Just a moment</title><p>Verify you are human</p>', 'bot wall'],
    [
      'is built otherwise',
      site(
        'Cookware',
        `<div class="tiles">${range(7, 12)
          .map(product)
          .join('')
          .replace(/<(\/?)li/g, '<$1div')
          .replace(/h2/g, 'h3')
          .replace(/"(card|price)"/g, '"tile $1"')}</div>`,
      ),
      'built otherwise',
    ],
    ['leads to a sign-in page', reply(302, { location: '/sign-in' }), 'does not hold the list'],
    ['is the first again', pagesOf(3)['/list?page=1'], 'first page again'],
  ])('with the pages so far where the next %s', async (_case, route, cause) => {
    const shop = await openShop({ ...pagesOf(3), '/list?page=2': route, '/sign-in': '<h1>Sign in</h1>' });
    const answer = await followed(shop);
    expect(titlesOf(answer)).toEqual(names(1, 6));
    const warnings = [{ code: 'fetch-failed', message: expect.stringContaining(cause) }];
    expect(answer).toMatchObject({ stopped: 'failed', nextPage: shop.page(2), warnings });
  });

  test('as failed where its first page is a bot wall', async () => {
    const shop = await openShop({ '/list?page=1': '<title>Just a moment</title><p>Verify you are human</p>' });
    expect(await followed(shop)).toMatchObject({
      stopped: 'failed',
      nextPage: shop.url,
      warnings: [{ code: 'blocked' }],
    });
  });

  test.each([
    ['shows no list', site('Cookware', '<p>We sell pots and pans.</p>'), 'failed', false],
    ['says that it has no results', site('Cookware', '<p>No results found.</p>'), 'last-page', true],
  ])('where its first page %s', async (_case, page, stopped, complete) => {
    expect(await followed(await openShop({ '/list?page=1': page }))).toMatchObject({ stopped, complete, regions: [] });
  });

  test('whole after an error, an empty body or a redirect to its start that passes', async () => {
    const routes = pagesOf(4);
    const troubles = [site('Cookware', '<p>Something went wrong.</p>'), '', reply(302, { location: '?page=1' })];
    for (const [i, trouble] of troubles.entries())
      routes[`/list?page=${i + 2}`] = [trouble, routes[`/list?page=${i + 2}`]];
    const answer = await followed(await openShop(routes));
    expect([titlesOf(answer), answer.complete, answer.repeats]).toEqual([names(1, 24), true, 0]);
  });

  test('incomplete where `limit` cuts its last page', async () => {
    const answer = await followed(await openShop(pagesOf(2)), { limit: 8 });
    expect(answer).toMatchObject({ stopped: 'max-pages', complete: false, nextPage: null, truncated: 4 });
  });

  test('as failed where the site ignores {page}', async () => {
    const page = pagesOf(2)['/list?page=1'];
    const { origin } = await openShop({ '/list/1': page, '/list/2': page });
    expect(await followed({ url: `${origin}/list/{page}` })).toMatchObject({
      stopped: 'failed',
      warnings: [{ message: expect.stringContaining('Check where {page}') }],
    });
  });

  test('at once where the next turn would come after the deadline', async () => {
    const shop = await openShop(pagesOf(3));
    const answer = await followed(shop, { delayMs: 3_000_000 });
    expect(answer).toMatchObject({ stopped: 'deadline', nextPage: shop.page(2), pages: [{ records: 6 }] });
  });

  describe('before its answer', () => {
    const small = testApp({ SKOGA_FETCH_ALLOW: '127.0.0.1', SKOGA_MAX_ANSWER_BYTES: '12000' });

    test('grows too large', async () => {
      const shop = await openShop(pagesOf(9));
      const answer = await followed(shop, {}, small);
      expect(answer).toMatchObject({ stopped: 'failed', warnings: [{ code: 'too-complex' }] });
      expect(answer.nextPage).toBe(shop.page(answer.pages.length + 1));
    });
  });
});

describe("a pager's form", () => {
  const posting = (action) => ({
    '/list?page=1': listing(range(1, 6), undefined, nextForm(2, `method="post" action="${action}"`)),
  });

  test.each([
    [303, 'GET', ''],
    [307, 'POST', 'page=2'],
  ])('goes on after a %d with %s', async (status, method, body) => {
    const sent = [];
    const shop = await openShop({
      ...posting('/turn'),
      '/turn': reply(status, { location: '/second' }),
      '/second': async (response, request) => {
        sent.push(request.method, await text(request));
        response.end(listing(range(7, 12)));
      },
    });
    const answer = await followed(shop);
    expect([titlesOf(answer), answer.warnings, answer.complete, sent]).toEqual([
      names(1, 12),
      [],
      true,
      [method, body],
    ]);
  });

  test('obeys robots.txt, and leaves no address to go on from', async () => {
    const shop = await openShop({ ...posting('/turn'), '/robots.txt': 'User-agent: *\nDisallow: /turn' });
    expect(await followed(shop)).toMatchObject({ stopped: 'robots', complete: false, nextPage: null });
    expect(shop.paths()).not.toContain('/turn');
  });

  test('is never sent to another origin', async () => {
    const other = await openShop(pagesOf(2));
    expect((await followed(await openShop(posting(other.page(2))))).stopped).toBe('more-available');
    const redirecting = await openShop({ ...posting('/turn'), '/turn': reply(307, { location: other.page(2) }) });
    expect([(await followed(redirecting)).stopped, other.connections]).toEqual(['failed', 0]);
  });
});

test.each([
  ['<?page=2>; rel="prev next"', 12],
  [['not a link', '</list?page=2>; REL=next'], 12],
  ['<?page=2>; rel="next"; anchor="/other"', 6],
  ['<mailto:shop@shop.test>; rel="next"', 6],
])('the Link header %j gives %d records', async (link, count) => {
  const shop = await openShop({ ...pagesOf(2), '/list?page=1': reply(200, { link }, listing(range(1, 6))) });
  expect(titlesOf(await followed(shop))).toEqual(names(1, count));
});

describe('robots.txt', () => {
  const withRobots = (robots) => openShop({ ...pagesOf(3), '/robots.txt': robots });
  const CLOSED = 'User-agent: *\nDisallow: /*page=3';

  test.each([
    [CLOSED, {}, 'robots', 2],
    [CLOSED, { robots: false }, 'last-page', 3],
    ['\ufeffUSER-AGENT: Skoga\r\nDISALLOW: /\r\n\r\nUser-agent: *\r\nAllow: /', {}, 'robots', 1],
    ['User-agent: teabot\nDisallow: /', {}, 'last-page', 3],
    ['User-agent: teabot\nDisallow: /', { headers: { 'user-agent': 'teabot/1.0' } }, 'robots', 1],
    [reply(403), {}, 'last-page', 3],
    [reply(503, { 'retry-after': '86400' }), {}, 'robots', 1],
  ])('%j with %j gives %s', async (robots, fields, stopped, pages) => {
    const shop = await withRobots(robots);
    expect(await followed(shop, fields)).toMatchObject({ stopped, nextPage: pages < 3 ? shop.page(pages + 1) : null });
    expect(shop.paths().filter((path) => path === '/robots.txt')).toHaveLength(fields.robots === false ? 0 : 1);
    expect(shop.paths().filter((path) => path !== '/robots.txt')).toHaveLength(pages);
  });

  test('holds for a redirect too', async () => {
    const shop = await withRobots(CLOSED);
    shop.routes['/list?page=2'] = reply(302, { location: '?page=3' });
    expect((await followed(shop)).stopped).toBe('robots');
    expect(shop.paths()).not.toContain('/list?page=3');
  });

  test('sets the delay, where its own is the longer', async () => {
    const shop = await withRobots('User-agent: *\nCrawl-delay: 0.2');
    await followed(shop);
    expect(Math.min(...gapsOf(shop).slice(1))).toBeGreaterThanOrEqual(200);
  });
});

describe('requests', () => {
  test('are a second apart by default', async () => {
    const shop = await openShop(pagesOf(2));
    await followed(shop, { delayMs: undefined, robots: false });
    expect(gapsOf(shop)[0]).toBeGreaterThanOrEqual(1000);
  });

  test("of two lists share their host's pace", async () => {
    const shop = await openShop(pagesOf(3));
    const started = performance.now();
    await Promise.all([1, 2].map(() => followed(shop, { delayMs: 100, robots: false })));
    expect(shop.requests[5].at - started).toBeGreaterThanOrEqual(500);
  });

  test('are made again after a 429, a 500 and a broken connection, and wait as they are told', async () => {
    const routes = pagesOf(3);
    const troubles = [reply(429, { 'retry-after': '1' }), reply(500), (response) => response.destroy()];
    const shop = await openShop(
      Object.fromEntries(Object.entries(routes).map(([path, page], i) => [path, [troubles[i], page]])),
    );
    expect(titlesOf(await followed(shop, { robots: false }))).toEqual(names(1, 18));
    expect(gapsOf(shop)[0]).toBeGreaterThanOrEqual(1000);
  });

  test('are given up after four, with longer and longer waits', async () => {
    const shop = await openShop({ ...pagesOf(2), '/list?page=2': reply(503) });
    expect((await followed(shop, { robots: false })).stopped).toBe('failed');
    expect(
      gapsOf(shop)
        .slice(1)
        .map((gap, i) => gap >= 249 * 2 ** i),
    ).toEqual([true, true, true]);
  });

  test("carry the site's cookies with the caller's, for that run alone, on one connection", async () => {
    const routes = pagesOf(2);
    const setting = reply(302, {
      location: '/start',
      'set-cookie': ['basket=7; Path=/', 'token=new', 'far=1; Path=/admin'],
    });
    const shop = await openShop({
      ...routes,
      '/list?page=1': [setting, routes['/list?page=1']],
      '/start': routes['/list?page=1'],
    });
    await followed(shop, { headers: { cookie: 'token=old; lang=en' } });
    expect(shop.requests.at(-1).headers.cookie).toBe('lang=en; basket=7; token=new');
    expect(shop.connections).toBe(1);
    await followed(shop);
    expect(shop.requests.at(-1).headers.cookie).toBeUndefined();
  });

  test('carry the password of the address, which the answer never shows', async () => {
    const shop = await openShop(pagesOf(2));
    const { body } = await post({ url: shop.url.replace('//', '//me:secret@') });
    expect(shop.requests.at(-1)).toMatchObject({
      path: '/list?page=2',
      headers: { authorization: 'Basic bWU6c2VjcmV0' },
    });
    expect(body).not.toContain('secret');
  });
});

describe('through SKOGA_PROXY', () => {
  const tunnels = [];
  const proxy = createServer().on('connect', ({ url, headers }, socket) => {
    tunnels.push(url);
    socket.on('error', () => {});
    if (headers['proxy-authorization'] !== `Basic ${btoa('me:pass')}`) return socket.end('HTTP/1.1 407 No\r\n\r\n');
    const onward = connect(Number(url.split(':').at(-1)), '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
    socket.pipe(onward.on('error', () => {})).pipe(socket);
  });
  let address = '';
  beforeAll(async () => {
    address = await listen(proxy);
  });
  beforeEach(() => void tunnels.splice(0));

  async function load(url, SKOGA_FETCH_ALLOW, credentials = 'me:pass@') {
    return new HttpLoader(
      testSettings({ SKOGA_FETCH_ALLOW, SKOGA_PROXY: address.replace('//', `//${credentials}`) }),
    ).load({ url });
  }

  test('the proxy is given the address that the guard checked, and the site its own name', async () => {
    const shop = await openShop(pagesOf(1));
    const named = new URL(shop.url.replace('127.0.0.1', 'localhost'));
    await load(named.href, '127.0.0.1');
    expect([tunnels, shop.requests[0].headers.host]).toEqual([[`127.0.0.1:${named.port}`], named.host]);
  });

  test('a listed name is left to the proxy, and each redirect passes the guard', async () => {
    const other = await openShop(pagesOf(1));
    const shop = await openShop({ '/list?page=1': reply(302, { location: other.url }) });
    const named = new URL(shop.url.replace('127.0.0.1', 'localhost'));
    await expect(load(named.href, 'localhost')).rejects.toMatchObject({ code: 'address-refused' });
    await expect(load(named.href, '')).rejects.toMatchObject({ code: 'address-refused' });
    expect(tunnels).toEqual([named.host]);
  });

  test('a refusal names the proxy', async () => {
    const shop = await openShop(pagesOf(1));
    await expect(load(shop.url, '127.0.0.1', '')).rejects.toThrow('The proxy answered with status 407');
  });
});
