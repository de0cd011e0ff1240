// What robots.txt forbids, and the pauses that a host asks for.

import { robotRules } from '../../../src/engine/following/gate.ts';
import { Hosts } from '../../../src/engine/following/hosts.ts';
import { Session } from '../../../src/engine/following/session.ts';
import { HttpLoader } from '../../../src/engine/loading/loader.ts';
import { testSettings } from '../../support/app.ts';
import { openShop, range, reply } from './shop.ts';

const rulesOf = (text) =>
  robotRules({ url: 'https://shop.test/robots.txt' }, async () => ({ page: { bytes: Buffer.from(text) } }));
const allows = async (text, path) => (await rulesOf(text)).allows(new URL(path, 'https://shop.test'));

test.each([
  ['/*?page[number]=', '/list?page[number]=2', false],
  ['/*?page[number]=', '/list?page%5bnumber%5d=2', false],
  ['/*?page%5Bnumber%5D=', '/list?page[number]=2', false],
  ['/%7Eann/', '/~ann/2', false],
  ['/~ann/', '/%7eann/2', false],
  ['/*?f=a|b', '/list?f=a|b', false],
  ["/*?q=o'neil", "/list?q=o'neil", false],
  ['/go?to=https://a', '/go?to=https%3A%2F%2Fa', false],
  ['/thé vert', '/th%c3%a9%20vert', false],
  ['/a-%2A.html', '/a-*.html', false],
  ['/*?$skip=', '/list?%24skip=10', false],
  ['/list$ # only itself', '/list', false],
  ['/list$', '/list?page=2', true],
  ['/a-%2A.html', '/a-b.html', true],
  ['/a%2Fb', '/a/b', true],
])('Disallow: %s allows %s: %s', async (rule, path, isAllowed) => {
  expect(await allows(`User-agent: *\nDisallow: ${rule}`, path)).toBe(isAllowed);
});

test.each(['Sitemap: https://shop.test/map.xml', 'Host: shop.test', 'Crawl-delay: 2'])(
  '%s ends no group',
  async (line) => {
    expect(await allows(`User-agent: skoga\n${line}\nUser-agent: teabot\nDisallow: /`, '/list')).toBe(false);
  },
);

test('a group of our own with no rule allows all', async () => {
  expect(await allows('User-agent: *\nDisallow: /\nUser-agent: skoga', '/list')).toBe(true);
});

test('a host that asks for a long pause is asked once, and its other pages fail at once', async () => {
  const paths = range(1, 5).map((n) => `/${n}`);
  const shop = await openShop(Object.fromEntries(paths.map((path) => [path, reply(429, { 'retry-after': '600' })])));
  const [session, loader] = [
    new Session(new Hosts()),
    new HttpLoader(testSettings({ SKOGA_FETCH_ALLOW: '127.0.0.1' })),
  ];
  const ask = (path) => {
    const request = { url: shop.origin + path };
    return session.retrying(request, {}, (visit) => loader.load(request, { visit })).catch((error) => error.body());
  };
  const problems = [await ask(paths[0]), ...(await Promise.all(paths.slice(1).map(ask)))];
  await session.close();
  expect(problems).toMatchObject(Array(5).fill({ code: 'fetch-failed', retryable: true, upstreamStatus: 429 }));
  expect(problems[4].detail).toContain('Try again in 10 minutes.');
  expect(shop.paths()).toEqual(['/1']);
});
