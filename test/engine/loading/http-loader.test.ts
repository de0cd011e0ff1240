import { once } from 'node:events';
import { brotliCompressSync, constants, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { expectProblem, listPage, metric, postJson, testApp, testSite, until } from '../../support/app.ts';

const app = testApp({ SKOGA_FETCH_ALLOW: '127.0.0.0/8', SKOGA_MAX_PAGE_BYTES: '100000', SKOGA_MAX_FETCHES: '1' });
const site = testSite();
const otherSite = testSite();
const LASTING = { retryable: false };

const answer = (status, headers, body) => (response) => response.writeHead(status, headers).end(body);
const page = (body, headers) => answer(200, { 'content-type': 'text/html', ...headers }, body);
const OK = 'HTTP/1.1 200 OK\r\n';
const raw = (text) => (response) => response.socket.end(text);
const redirect = (location) => answer(302, { location }, 'Moved');
const fetched = (handler, fields) => postJson(app, { url: site.serve(handler), ...fields });
const firstText = (response) => response.json().regions[0].records[0].text;

/** With an extra field and a file's name in its header. */
const named = (gzip) =>
  Buffer.concat([Buffer.of(0x1f, 0x8b, 8, 12, 0, 0, 0, 0, 0, 3), Buffer.from('\x02\0\0\0a.html\0'), gzip.subarray(10)]);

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
    ['utf8', Buffer.from],
    ['binary', Buffer.from],
    ['aws-chunked', Buffer.from],
    ['gzip,aws-chunked', gzipSync],
    ['gzip', (text) => gzipSync(text).subarray(0, -8)],
    ['gzip', (text) => gzipSync(text).subarray(0, -3)],
    ['gzip', (text) => named(gzipSync(text)).subarray(0, -8)],
    ['gzip', (text) => gzipSync(text, { finishFlush: constants.Z_SYNC_FLUSH })],
    ['gzip', (text) => Buffer.concat([gzipSync(text), Buffer.from('<!-- served in 3 ms -->')])],
    ['deflate', (text) => deflateSync(text).subarray(0, -4)],
  ])('Content-Encoding: %s (%#)', async (encoding, pack) => {
    expect(firstText(await fetched(page(pack(listPage()), { 'content-encoding': encoding })))).toBe('Tea 1 $1.50');
  });

  test.each([
    ['text/html; charset=iso-8859-1', listPage('Joe\x92s \x80'), 'Joe’s €'],
    ['text/html', `<meta charset=shift_jis>${listPage('\x92\x83')}`, '茶'],
    ['text/plain', listPage('caf\xc3\xa9'), 'café'],
    ['nonsense', listPage(), 'Tea'],
    [['text/html; charset=koi8-r', 'text/html'], listPage('\xde\xc1\xca'), 'чай'],
    [['text/html; charset=utf-8', 'text/html; charset=koi8-r', '*/*', ''], listPage('\xde\xc1\xca'), 'чай'],
    ['text/html; a="b,c"; charset=koi8-r, text/html', listPage('\xde\xc1\xca'), 'чай'],
    [['text/plain; charset=koi8-r', 'text/html'], listPage('caf\xc3\xa9'), 'café'],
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
    [429, true, '120 \t', '120'],
    [429, true, '1.5', '2'],
    [503, true, 'Friday, 01-May-26 08:00:00 GMT ', 'Fri, 01 May 2026 08:00:00 GMT'],
    [503, true, 'Fri May  1 08:00:00 2026', 'Fri, 01 May 2026 08:00:00 GMT'],
    [500, true, 'soon', undefined],
    [500, true, '-1', undefined],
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
    ['in a chunk', raw(`${OK}connection: close\r\ntransfer-encoding: chunked\r\n\r\n50\r\n<ul>`)],
    ['short of its length', raw(`${OK}connection: close\r\ncontent-length: 50\r\n\r\n<ul>`)],
  ])('a server that hangs up %s is worth another try', async (_case, handler) => {
    expectProblem(await fetched(handler), 502, 'fetch-failed', 'The connection to 127.0.0.1');
  });

  test.each([
    ['another protocol', '220 mail ready\r\n'],
    ['a malformed header', `${OK}a b: c\r\n\r\n`],
    ['a malformed chunk', `${OK}transfer-encoding: chunked\r\n\r\nzz\r\n`],
    ['two lengths', `${OK}content-length: 1\r\ncontent-length: 2\r\n\r\nab`],
    ['endless headers', `${OK}a: ${'b'.repeat(200_000)}\r\n\r\n`],
    ['an upgrade', 'HTTP/1.1 101 Switching\r\nupgrade: a\r\nconnection: upgrade\r\n\r\n'],
  ])('a server that answers with %s is not worth another try', async (_case, text) => {
    expectProblem(await fetched(raw(text)), 502, 'fetch-failed', 'Check the address', LASTING);
  });

  test('nor is TLS to a plain port', async () => {
    const url = site.serve(page(listPage())).replace('http:', 'https:');
    expectProblem(await postJson(app, { url }), 502, 'fetch-failed', 'Check the address', LASTING);
  });

  test.each(['hz-gb-2312', 'ISO-2022-KR', 'csiso2022kr', 'iso-2022-cn', 'iso-2022-cn-ext', 'replacement'])(
    'the charset %s, which browsers refuse too, is the fault of the page',
    async (label) => {
      const declaring = [
        page(`<meta charset=${label}>`),
        page('<p>', { 'content-type': `text/html;charset=${label}` }),
      ];
      for (const handler of declaring) expectProblem(await fetched(handler), 422, 'not-html', 'Convert it to UTF-8');
    },
  );

  test.each([
    ['zstd', listPage(), 'cannot undo'],
    ['gzip', gzipSync(listPage()).fill(0, gzipSync(listPage()).length - 8), 'damaged or cut short'],
    ['gzip', Buffer.concat([gzipSync('<ul>'), gzipSync(listPage()).subarray(0, 60)]), 'damaged or cut short'],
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
    const byHost = (handler) => ({ url: site.serve(handler).replace('127.0.0.1', 'localhost') });
    expect(firstText(await postJson(byName, byHost(page(listPage()))))).toBe('Tea 1 $1.50');
    const response = await postJson(byName, byHost(redirect(watched.serve(page(listPage())))));
    expectProblem(response, 403, 'address-refused', '127.0.0.1 is not a public address');
    expect(watched.connections).toBe(0);
  });
});
