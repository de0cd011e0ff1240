import { once } from 'node:events';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { expectProblem, listPage, metric, postJson, testApp, testSite, until } from '../../support/app.ts';

const app = testApp({ SKOGA_FETCH_ALLOW: '127.0.0.0/8', SKOGA_MAX_PAGE_BYTES: '100000', SKOGA_MAX_FETCHES: '1' });
const site = testSite();
const otherSite = testSite();
const LASTING = { retryable: false };

const answer = (status, headers, body) => (response) => response.writeHead(status, headers).end(body);
const page = (body, headers) => answer(200, { 'content-type': 'text/html', ...headers }, body);
const redirect = (location) => answer(302, { location }, 'Moved');
const fetched = (handler, fields) => postJson(app, { url: site.serve(handler), ...fields });
const firstText = (response) => response.json().regions[0].records[0].text;

/** A page that notes the headers of each request for it. */
function noting(seen, handler = page(listPage())) {
  return (response, request) => {
    seen.push(request.headers);
    handler(response);
  };
}

describe('pages', () => {
  test.each([
    ['identity', Buffer.from],
    ['gzip', gzipSync],
    ['GZIP', gzipSync],
    ['deflate', deflateSync],
    ['deflate', deflateRawSync],
    ['br', brotliCompressSync],
    ['gzip, br', (text) => brotliCompressSync(gzipSync(text))],
  ])('Content-Encoding: %s (%#)', async (encoding, pack) => {
    expect(firstText(await fetched(page(pack(listPage()), { 'content-encoding': encoding })))).toBe('Tea 1 $1.50');
  });

  test.each([
    ['text/html; charset=iso-8859-1', listPage('Joe\x92s \x80'), 'Joe’s €'],
    ['text/html', `<meta charset=shift_jis>${listPage('\x92\x83')}`, '茶'],
    ['text/plain', listPage('caf\xc3\xa9'), 'café'],
    ['nonsense', listPage(), 'Tea'],
  ])('Content-Type: %s', async (type, bytes, name) => {
    expect(firstText(await fetched(page(Buffer.from(bytes, 'latin1'), { 'content-type': type })))).toBe(
      `${name} 1 $1.50`,
    );
  });

  test('with a page, `url` is not fetched', async () => {
    const seen = [];
    expect(firstText(await fetched(noting(seen), { html: listPage('Posted') }))).toBe('Posted 1 $1.50');
    expect(seen).toEqual([]);
  });

  test('a password in the address is sent as Basic, and left out of the answer', async () => {
    const seen = [];
    const url = site.serve(noting(seen));
    expect((await postJson(app, { url: url.replace('//', '//me:p%40ss@') })).json().url).toBe(url);
    expect(seen[0].authorization).toBe('Basic bWU6cEBzcw==');
  });
});

describe('redirects', () => {
  test('the answer has the final address', async () => {
    const url = site.serve(page(listPage()), '/shop/th%C3%A9');
    expect((await fetched(redirect('shop/th\xc3\xa9'))).json().url).toBe(url);
  });

  test('credentials stay with their origin, and other headers go on', async () => {
    const seen = [];
    const back = site.serve(noting(seen));
    const away = otherSite.serve(noting(seen, redirect(back)));
    const home = site.serve(noting(seen, redirect(away)));
    const headers = { cookie: 'a=1', authorization: 'Bearer b', 'user-agent': 'crawler', 'accept-language': 'de' };
    expect((await fetched(redirect(home), { headers })).statusCode).toBe(200);
    expect(seen.map((sent) => Object.keys(headers).map((name) => sent[name]))).toEqual([
      ['a=1', 'Bearer b', 'crawler', 'de'],
      [undefined, undefined, 'crawler', 'de'],
      [undefined, undefined, 'crawler', 'de'],
    ]);
  });

  test('a loop ends after ten', async () => {
    const seen = [];
    expectProblem(await fetched(noting(seen, redirect('?again'))), 502, 'fetch-failed', 'more than 10 times', LASTING);
    expect(seen).toHaveLength(11);
  });

  test.each(['data:text/html,<p>a', 'http://'])('one to %s is not followed', async (location) => {
    expectProblem(await fetched(redirect(location)), 502, 'fetch-failed', 'not http or https', LASTING);
  });
});

describe('failures', () => {
  test.each([
    [404, false, undefined, undefined],
    [429, true, '120', '120'],
    [503, true, 'Fri, 01 May 2026 08:00:00 GMT', 'Fri, 01 May 2026 08:00:00 GMT'],
    [500, true, 'soon', undefined],
  ])('status %d is passed on', async (upstreamStatus, retryable, given, passedOn) => {
    const response = await fetched(answer(upstreamStatus, given && { 'retry-after': given }, listPage()));
    expectProblem(response, 502, 'fetch-failed', `status ${upstreamStatus}`, { retryable, upstreamStatus });
    expect(response.headers['retry-after']).toBe(passedOn);
  });

  test.each([
    ['before it answers', (response) => response.destroy()],
    [
      'halfway',
      (response) => response.writeHead(200, { 'content-length': 9000 }).write(listPage(), () => response.destroy()),
    ],
  ])('a server that hangs up %s is worth another try', async (_case, handler) => {
    expectProblem(await fetched(handler), 502, 'fetch-failed', 'The connection to 127.0.0.1');
  });

  test.each([
    ['zstd', listPage(), 'cannot undo'],
    ['gzip', gzipSync(listPage()).subarray(0, 60), 'damaged or cut short'],
  ])('a body in %s that cannot be undone says so', async (encoding, body, detail) => {
    expectProblem(await fetched(page(body, { 'content-encoding': encoding })), 502, 'fetch-failed', detail, LASTING);
  });

  test.each([
    ['application/pdf', '%PDF-1.7', 'sent application/pdf, not HTML'],
    ['application/octet-stream', '%PDF-1.7', 'a PDF'],
    ['text/html', '', 'an empty page'],
  ])('%s "%s" is not HTML', async (type, body, detail) => {
    expectProblem(await fetched(page(body, { 'content-type': type })), 422, 'not-html', detail);
  });

  const huge = 'a'.repeat(100_001);
  test.each([
    ['declared', page(huge, { 'content-length': huge.length })],
    ['streamed', (response) => response.write(huge)],
    ['unpacked from gzip', page(gzipSync(huge), { 'content-encoding': 'gzip' })],
    ['unpacked from br', page(brotliCompressSync(huge), { 'content-encoding': 'br' })],
  ])('a size past the limit is refused when %s', async (_case, handler) => {
    expectProblem(await fetched(handler), 413, 'too-large', '100000 bytes');
  });

  test('a fetch past the count gets a 503', async () => {
    const held = [];
    const first = fetched((response) => held.push(response)).then((response) => response.statusCode);
    await until(() => held.length > 0);
    expectProblem(await fetched(page(listPage())), 503, 'overloaded', '1 fetches');
    held[0].end(listPage());
    expect(await first).toBe(200);
    expect(await metric(app, 'skoga_open_fetches')).toBe(0);
  });
});

describe('deadlines', () => {
  const hasty = testApp({ SKOGA_FETCH_ALLOW: '127.0.0.1', SKOGA_FETCH_TIMEOUT_MS: '300' });

  test('a dripping server is never idle, and is cut off all the same', async () => {
    const closed = [];
    const url = site.serve((response) => {
      const drip = setInterval(() => response.write('a'), 10);
      closed.push(once(response, 'close').then(() => clearInterval(drip)));
    });
    expectProblem(await postJson(hasty, { url }), 504, 'fetch-timeout', 'in time');
    await Promise.all(closed);
  });

  test('`timeoutMs` cuts off a silent server', async () => {
    expectProblem(await fetched(() => {}, { timeoutMs: 200 }), 504, 'fetch-timeout', 'in time');
  });
});

describe('the address guard', () => {
  const guarded = testApp();
  const byName = testApp({ SKOGA_FETCH_ALLOW: 'localhost' });
  const watched = testSite();

  test.each([
    '127.0.0.1',
    'localhost',
    'LOCALHOST',
    '127.1',
    '0x7f.0.0.1',
    '0177.0.0.1',
    '2130706433',
    '[::ffff:127.0.0.1]',
  ])('is on by default, and refuses %s without connecting', async (host) => {
    for (const scheme of ['http', 'https']) {
      const response = await postJson(guarded, { url: `${scheme}://${host}:${watched.port}/` });
      expectProblem(response, 403, 'address-refused', 'SKOGA_FETCH_ALLOW');
    }
    expect(watched.connections).toBe(0);
  });

  test('lets a listed name through, and checks where it redirects to', async () => {
    const named = (handler) => ({ url: site.serve(handler).replace('127.0.0.1', 'localhost') });
    expect(firstText(await postJson(byName, named(page(listPage()))))).toBe('Tea 1 $1.50');
    const response = await postJson(byName, named(redirect(watched.serve(page(listPage())))));
    expectProblem(response, 403, 'address-refused', '127.0.0.1 is not a public address');
    expect(watched.connections).toBe(0);
  });
});
