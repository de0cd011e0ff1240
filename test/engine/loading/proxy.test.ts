// Each test gives its own environment. The proxy is on loopback, and connects to nothing else.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { HttpLoader } from '../../../src/engine/loading/loader.ts';
import { proxiesIn, proxyFor } from '../../../src/engine/loading/proxies.ts';
import { listPage, testSettings, testSite } from '../../support/app.ts';

const site = testSite();
const tunnels = [];
const proxy = createServer().on('connect', ({ url, headers }, socket) => {
  const sent = headers['proxy-authorization'];
  tunnels.push([url, sent && Buffer.from(sent.slice('Basic '.length), 'base64').toString()]);
  const onward = connect(site.port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
  socket.on('error', () => {});
  socket.pipe(onward.on('error', () => {})).pipe(socket);
});
let [at, url] = ['', ''];

beforeAll(async () => {
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  at = `127.0.0.1:${proxy.address().port}`;
  url = site.serve((response) => response.end(listPage()));
});
beforeEach(() => void tunnels.splice(0));
afterAll(() => void proxy.close());

const load = (address, environment) =>
  new HttpLoader(testSettings({ SKOGA_FETCH_ALLOW: '127.0.0.1', ...environment })).load({ url: address });

test.each([
  ['KEY:@', 'KEY:'],
  ['KEY@', 'KEY:'],
  [':pass@', ':pass'],
  ['me:100%sure@', 'me:100%sure'],
  ['me:a%40b%25@', 'me:a@b%'],
  ['', undefined],
])('a proxy at %sHOST is told %s', async (written, told) => {
  await load(url, { SKOGA_PROXY: `http://${written}${at}` });
  expect(tunnels).toEqual([[new URL(url).host, told]]);
});

test('HTTP_PROXY and HTTPS_PROXY are used, except for the names in NO_PROXY', async () => {
  const named = url.replace('127.0.0.1', 'localhost');
  await load(named, { HTTP_PROXY: at });
  // The site speaks no TLS.
  await expect(load(url.replace('http', 'https'), { HTTPS_PROXY: `http://me:pass@${at}` })).rejects.toThrow('failed');
  await load(named, { HTTP_PROXY: at, NO_PROXY: 'localhost' });
  const { host } = new URL(url);
  expect(tunnels).toEqual([
    [host, undefined],
    [host, 'me:pass'],
  ]);
});

test.each([{}, { NO_PROXY: '*' }])('the address guard holds behind a proxy, with %j', async (environment) => {
  site.connections = 0;
  for (const address of [url, url.replace('127.0.0.1', 'localhost')]) {
    const loading = load(address, { SKOGA_FETCH_ALLOW: '', HTTP_PROXY: at, ...environment });
    await expect(loading).rejects.toMatchObject({ code: 'address-refused' });
  }
  expect([tunnels, site.connections]).toEqual([[], 0]);
});

test('a proxy that cannot be used fails the fetch, and its password is not told', async () => {
  await expect(load(url, { http_proxy: `socks5://me:secret@${at}` })).rejects.toMatchObject({
    message: 'http_proxy must be an address such as http://HOST:3128. Mend it, or list 127.0.0.1 in NO_PROXY.',
  });
});

const chosen = (address, environment) => proxyFor(new URL(address), proxiesIn(environment))?.uri;

test.each([
  ['https://shop.test', { HTTPS_PROXY: 'a.test:1', HTTP_PROXY: 'b.test:1' }, 'http://a.test:1'],
  ['https://shop.test', { HTTP_PROXY: 'b.test:1' }, 'http://b.test:1'],
  ['http://shop.test', { HTTPS_PROXY: 'a.test:1' }, undefined],
  ['https://shop.test', { HTTPS_PROXY: 'a.test:1', https_proxy: 'https://c.test' }, 'https://c.test'],
  ['https://shop.test', { HTTPS_PROXY: 'a.test:1', NO_PROXY: '*', SKOGA_PROXY: 'http://d.test' }, 'http://d.test'],
])('%s with %j goes through %s', (address, environment, uri) => {
  expect(chosen(address, environment)).toBe(uri);
});

test.each([
  ['https://www.shop.test', 'other.test, Shop.test', true],
  ['https://shop.test', '.shop.test', true],
  ['https://www.shop.test', '*.shop.test', true],
  ['https://teashop.test', 'shop.test', false],
  ['https://shop.test', 'shop.test:443', true],
  ['https://shop.test:8443', 'shop.test:443', false],
  ['http://192.0.2.7', '192.0.2.0/24', true],
  ['http://192.0.2.7', '192.0.2.8', false],
  ['http://[::1]:81', '::1', true],
  ['http://[::1]:81', '[::1]:81', true],
])('%s with NO_PROXY=%s is direct: %s', (address, NO_PROXY, isDirect) => {
  expect(chosen(address, { HTTP_PROXY: 'a.test:1', NO_PROXY }) === undefined).toBe(isDirect);
});
