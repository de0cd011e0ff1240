import { gzipSync } from 'node:zlib';
import { expectProblem, listPage, testApp, testSite, until } from '../../support/app.ts';

const app = testApp({
  SKOGA_API_KEY: 'key',
  SKOGA_FETCH_ALLOW: '127.0.0.1',
  SKOGA_MAX_PAGE_BYTES: '1500000',
  SKOGA_MAX_REQUESTS: '1',
});
const site = testSite();

const open = (payload, headers = {}) =>
  app.inject({
    method: 'POST',
    url: '/playground/open',
    payload,
    headers: { authorization: 'Bearer key', ...(payload.url ? {} : { 'content-type': 'text/html' }), ...headers },
  });

describe('POST /playground/open', () => {
  test('gives the text, the final address and the tree, without what is never drawn', async () => {
    const html = '<!doctype html><script>run()</script><p class="a">Thé';
    const final = site.serve((response) =>
      response.writeHead(200, { 'content-type': 'text/html; charset=latin1' }).end(Buffer.from(html, 'latin1')),
    );
    const url = site.serve((response) => response.writeHead(302, { location: final }).end());
    expect((await open({ url })).json()).toEqual({
      url: final,
      html,
      quirks: false,
      snapshot: {
        name: ['html', 'head', 'script', '#text', 'body', 'p', '#text'],
        parent: [-1, 0, 1, 2, 0, 4, 5],
        end: [7, 4, 4, 4, 7, 7, 7],
        data: ['', '', '', '', '', '', 'Thé'],
        attributes: [[], [], [], [], [], [{ name: 'class', value: 'a' }], []],
        foreign: [0, 0, 0, 0, 0, 0, 0],
        whole: true,
      },
    });
  });

  test.each([
    ['nodes', '<br>'.repeat(70_000), 60_000],
    ['depth', '<div>'.repeat(600), 514],
    ['text', `<p>a<p>${'b'.repeat(1_000_001)}`, 6],
    ['copied attributes', `<p><b title="${'c'.repeat(1_000_000)}">${'<p>d'.repeat(100)}`, 60],
  ])('stops the tree at too much of %s', async (_name, html, size) => {
    const { snapshot, quirks } = (await open(html)).json();
    expect([snapshot.name.length, snapshot.end[0], snapshot.whole, quirks]).toEqual([size, size, false, true]);
  });

  test('has the keys and limits of /extract', async () => {
    expectProblem(await open('<p>', { authorization: 'Bearer other' }), 401, 'unauthorized', 'API key');
    expectProblem(await open({ url: 'file:///page.html' }), 400, 'invalid-request', 'http or https');
    expectProblem(await open('a'.repeat(1_500_001)), 413, 'too-large', '');
    expectProblem(await open(gzipSync('a'.repeat(1_500_001)), { 'content-encoding': 'gzip' }), 413, 'too-large', '');
    expectProblem(await open('<div>'.repeat(3000)), 422, 'too-complex', '');
  });

  test('takes a place among the requests in progress', async () => {
    let waiting = null;
    const url = site.serve((response) => {
      waiting = response;
    });
    const first = open({ url }).then(({ statusCode }) => statusCode);
    await until(() => waiting);
    expectProblem(await open('<p>'), 503, 'overloaded', 'in progress');
    waiting.end('<p>');
    expect(await first).toBe(200);
  });
});

const post = (route: string, payload: object, key = 'key') =>
  app.inject({ method: 'POST', url: `/playground/${route}`, payload, headers: { authorization: `Bearer ${key}` } });

describe('POST /playground/read', () => {
  const html = listPage();
  const item = (n: number) => [`/html[1]/body[1]/ul[1]/li[${n}]`];

  test('gives the fields of exactly the records that it is sent', async () => {
    const { regions } = (await post('read', { html, lists: [[1, 2, 4].map(item), [3, 4].map(item)] })).json();
    expect(regions.map(({ records }) => records.map(({ price }) => price.amount))).toEqual([
      [1.5, 2.5, 4.5],
      [3.5, 4.5],
    ]);
  });

  test.each([
    [{ html }, 400, 'invalid-request', '"lists"'],
    [{ html, lists: [[]] }, 400, 'invalid-request', 'lists'],
    [{ url: 'https://shop.test/', lists: [[item(1)]] }, 400, 'invalid-request', 'html'],
    [{ html, lists: [[item(9)]] }, 422, 'bad-example', 'names no node'],
    [{ html, lists: [[item(1), item(1)]] }, 422, 'bad-example', 'overlap'],
  ])('refuses bad request %#', async (body, status, code, detail) => {
    expectProblem(await post('read', body), status, code, detail);
  });
});

describe('POST /playground/place', () => {
  const html = listPage();
  const lists = [[1, 2, 3].map((n) => [`/html[1]/body[1]/ul[1]/li[${n}]`])];

  test.each([
    [{ html, lists }, 400, 'invalid-request', 'click'],
    [{ html, lists, click: { key: 'k', xpath: '/html[1]/body[1]', isLink: false } }, 422, 'bad-example', 'No value'],
    [{ html, lists, click: { key: 'k', xpath: '/nowhere', isLink: true } }, 422, 'bad-example', 'No value'],
  ])('refuses bad request %#', async (body, status, code, detail) => {
    expectProblem(await post('place', body), status, code, detail);
  });
});

test('POST /playground/follow refuses a request without an address before it starts its answer', async () => {
  expectProblem(await post('follow', { html: listPage(), maxPages: 2 }), 400, 'invalid-request', '"url"');
});

test.each(['read', 'follow'])('POST /playground/%s needs the key', async (route) => {
  expectProblem(await post(route, {}, 'other'), 401, 'unauthorized', 'API key');
});

test('GET /playground/access says which key it was sent', async () => {
  const ask = async (key) =>
    (await app.inject({ url: '/playground/access', headers: { authorization: `Bearer ${key}` } })).json();
  expect(await ask('key')).toEqual({ key: 'api', hasApiKey: true, hasAdminKey: false, renders: false });
  expect((await ask('other')).key).toBeNull();
});

test('its files need no key, and no other file of the build is served', async () => {
  const typeOf = async (url) => (await app.inject(url)).headers['content-type'].split(';')[0];
  expect(await typeOf('/')).toBe('text/html');
  expect(await typeOf('/playground/files/playground/main.js')).toBe('text/javascript');
  expect(await typeOf('/playground/files/playground/samples/shop.html')).toBe('text/plain');
  for (const path of ['server/app.js', 'playground/..%2Fserver%2Fapp.js', 'playground/view']) {
    expectProblem(await app.inject(`/playground/files/${path}`), 404, 'not-found', 'no such file');
  }
});

test.each(['*', "'self'", 'https://a.test;script-src', 'https://*.test'])(
  'the frame’s policy takes no source such as %s',
  async (origins) => {
    const response = await app.inject({ url: '/playground/frame', query: { mode: 'quirks', origins } });
    expectProblem(response, 400, 'invalid-request', '"origins"');
  },
);
