// A password in an address signs the requests in, and is in nothing that skoga gives back or leaves behind.
import { once } from 'node:events';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { withoutPassword, withPasswordAsHeader } from '../src/engine/request.ts';
import { extract } from '../src/index.ts';
import { testFolder } from './cli/running.ts';
import { html, notingSite } from './engine/rendering/support.ts';
import { listPage, postJson, testApp } from './support/app.ts';
import { describeWith, findProgram } from './support/programs.ts';

const BASE = 'http://bob:s3cret@shop.test/';
const PAGE = listPage().replace(/<\/ul>/, '$&<nav class="pagination"><a rel="next" href="/list?page=2">Next</a></nav>');
const site = notingSite();
const folder = testFolder();
const signedIn = (url) => url.replace('//', '//bob:s3cret@');

test.each([
  ['http://bob:s3cret@shop.test/a@b?c=d@e', 'http://shop.test/a@b?c=d@e'],
  ['https://KEY@shop.test', 'https://shop.test/'],
  ['http://bob:s3@cret@shop.test/', 'http://shop.test/'],
  ['http://bob:s3#cr/et@shop.test/', 'http://shop.test/'],
  ['ftp://bob:s3cret@shop.test/', 'ftp://shop.test/'],
  ['bob:s3cret@shop.test/tea', 'shop.test/tea'],
  ['https://shop.test:8443/@bob', 'https://shop.test:8443/@bob'],
  ['pages/shop@2x.html', 'pages/shop@2x.html'],
])('%s is shown as %s', (address, shown) => {
  expect(withoutPassword(address)).toBe(shown);
});

test("a password becomes a header, unless the caller's own outranks it", () => {
  expect(withPasswordAsHeader({ url: 'http://bob:100%@shop.test/', headers: { cookie: 'a=1' } })).toEqual({
    url: 'http://shop.test/',
    headers: { cookie: 'a=1', authorization: `Basic ${btoa('bob:100%')}` },
  });
  const headers = { authorization: 'Bearer k' };
  expect(withPasswordAsHeader({ url: BASE, headers })).toEqual({ url: 'http://shop.test/', headers });
});

test.each([
  ['is given', PAGE, { url: BASE }],
  ['the page declares', `<base href="${BASE}">${PAGE}`, {}],
  ['a saved page names', `<!-- saved from url=(0028)${BASE} -->\n${PAGE}`, {}],
])('the library gives no password of a base that %s', (_how, page, options) => {
  const answer = extract(page, options);
  expect(answer.nextPage).toBe('http://shop.test/list?page=2');
  expect(JSON.stringify(answer)).not.toContain('s3cret');
});

describe('the service', () => {
  const app = testApp({ SKOGA_FETCH_ALLOW: 'localhost' });

  test('gives none in a body or a header', async () => {
    const posted = await app.inject({
      method: 'POST',
      url: `/extract?format=csv&url=${encodeURIComponent(BASE)}`,
      headers: { 'content-type': 'text/html' },
      payload: PAGE,
    });
    expect(posted.headers.link).toContain('<http://shop.test/list?page=2>');
    const followed = await postJson(app, { html: PAGE, url: signedIn(`${site.origin}/list`), maxPages: 2, delayMs: 0 });
    expect(site.asked('/list')[0].headers.authorization).toBe(`Basic ${btoa('bob:s3cret')}`);
    const broken = await app.inject({
      method: 'POST',
      url: '/extract',
      headers: { 'content-type': 'application/json' },
      payload: '{"url": b:s3cret@shop.test}',
    });
    for (const { body, headers } of [posted, followed, broken])
      expect(body + JSON.stringify(headers)).not.toContain('s3cret');
  });
});

describe('the command', () => {
  test('writes none in a row or a message', async () => {
    folder.write({ 'saved.html': PAGE });
    const inputs = [
      'saved.html',
      signedIn(site.serve(html(PAGE))),
      signedIn(`${site.origin}/missing`),
      'http://bob:s3cret#1@localhost/',
      'ftp://bob:s3cret@localhost/',
    ];
    const { stdout, stderr } = await folder.run([
      'extract',
      ...inputs,
      '--url',
      BASE,
      '-f',
      'ndjson',
      '--delay-ms',
      '0',
    ]);
    expect(stdout).toContain('http://shop.test/');
    expect(stderr).toContain(`${site.origin}/missing`);
    expect(stdout + stderr).not.toContain('s3cret');
  });

  test('`mcp` answers what a file asks, gives none, and exits with 0', async () => {
    const call = { name: 'extract_records', arguments: { html: PAGE, url: BASE } };
    folder.write({
      'asked.ndjson': `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: call })}\n`,
    });
    const { status, stdout } = await folder.run(['mcp'], { shell: 'exec < asked.ndjson' });
    expect(status).toBe(0);
    expect(stdout).toContain('http://shop.test/list?page=2');
    expect(stdout).not.toContain('s3cret');
  });
});

describeWith('chromium')('while the command renders', () => {
  test("Ctrl-C leaves nothing of the browser's profile", async () => {
    const TMPDIR = join(folder.path, 'tmp');
    mkdirSync(TMPDIR);
    const url = site.serve(() => {
      expect(readdirSync(TMPDIR)).not.toEqual([]);
      child.kill('SIGINT');
    });
    const child = folder.start(['extract', url, '--render', 'always'], {
      env: { TMPDIR, HOME: folder.path, SKOGA_BROWSER: findProgram('chromium'), SKOGA_RENDER_TIMEOUT_MS: '80000' },
    });
    expect([(await once(child, 'exit'))[1], readdirSync(TMPDIR)]).toEqual(['SIGINT', []]);
  });
});
