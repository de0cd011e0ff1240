import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { listeningApp, testSite, until } from '../support/app.ts';
import { openFirefox } from '../support/firefox.ts';
import { describeWith } from '../support/programs.ts';
import {
  clipboard,
  column,
  downloadedRows,
  enterKey,
  expectAccessible,
  openAddress,
  playgroundTabs,
  press,
  runCurl,
  servePage,
  shopPage,
  shownRows,
  TEAS,
  trained,
} from './driver.ts';

const app = listeningApp({ SKOGA_API_KEY: 'reader', SKOGA_ADMIN_KEY: 'admin', SKOGA_FETCH_ALLOW: '127.0.0.1' });
/** A new profile makes Firefox slow on a crowded machine. */
const FIREFOX_TIMEOUT_MS = 400_000;
const site = testSite();

/** Serves the app under /tools/skoga/, and nothing else. */
const proxy = createServer((incoming, outgoing) => {
  const { method, url, headers } = incoming;
  if (!url.startsWith('/tools/skoga/')) return outgoing.writeHead(404).end();
  const upstream = request(app.listeningOrigin + url.slice('/tools/skoga'.length), { method, headers }, (answer) =>
    answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
  );
  incoming.pipe(upstream.on('error', () => outgoing.destroy()));
});
const proxied = () => `http://127.0.0.1:${proxy.address().port}/tools/skoga/`;
beforeAll(() => once(proxy.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => proxy.close().closeAllConnections());

describeWith('chromium')('a service with keys', () => {
  const open = playgroundTabs();
  // It is set up as in a container, but listens on loopback like the others.
  const exposed = listeningApp({ HOST: '0.0.0.0' });
  const isTicked = (tab) => tab.locator('#key-open.set').isVisible();

  test('only a key that it accepts is kept and ticked, also when pasted with “Bearer”', async () => {
    const tab = await open(app, { anew: true });
    await enterKey(tab, 'wrong');
    expect([await tab.textContent('#key-failure'), await isTicked(tab)]).toEqual([
      'The service refused that key.',
      false,
    ]);
    await expectAccessible(tab);
    await enterKey(tab, 'Bearer reader ');
    expect([await tab.textContent('#summary'), await tab.textContent('#failure')]).toEqual(['Found 12 records', '']);
    expect(await isTicked(tab)).toBe(true);

    expect(await clipboard(tab, 'Copy curl')).not.toContain('reader');
    const { regions } = await runCurl(tab, { env: { SKOGA_API_KEY: 'reader' } });
    expect(regions[0].records[1].url).toBe('https://kettle-and-leaf.example/tea/dragon-well');
  });

  test('a mistyped admin key leaves the API key in use', async () => {
    const tab = await open(app, { anew: true });
    await enterKey(tab, 'reader');
    await press(tab, 'Train on this list');
    await tab.getByLabel('Model name').fill('two words');
    await press(tab, 'Train');
    await enterKey(tab, 'admn');
    expect(await tab.textContent('#key-failure')).toBe('The service refused that key. The earlier one stays in use.');
    expect(await tab.textContent('#train-failure')).toBe('Training needs the service’s admin key.');
    await enterKey(tab, 'reader');
    expect(await tab.textContent('#key-failure')).toContain('not the admin key');
    await tab.locator('#key-dialog .close').click();
    await press(tab, 'Cancel');
    await press(tab, 'Forum');
    expect([await tab.textContent('#summary'), await isTicked(tab)]).toEqual(['Found 6 records', true]);

    await press(tab, 'Train on this list');
    await tab.getByLabel('Model name').fill('two words');
    await press(tab, 'Train');
    await enterKey(tab, 'admin');
    await tab.locator('#train-failure', { hasText: '"name" must be' }).waitFor();
  });

  test('a service without keys takes none, says what training needs, and guards its addresses', async () => {
    const tab = await open(exposed);
    await press(tab, 'API key');
    await enterKey(tab, 'any');
    expect([await tab.textContent('#key-failure'), await isTicked(tab)]).toEqual([
      expect.stringContaining('no keys'),
      false,
    ]);
    await press(tab, 'Cancel');
    await press(tab, 'Train on this list');
    await tab.getByRole('checkbox', { name: /^Main list/ }).uncheck();
    expect(await tab.textContent('#train-plan')).toContain('this page has no records');
    await press(tab, 'Train');
    await tab.locator('#train-failure', { hasText: 'Set SKOGA_ADMIN_KEY' }).waitFor();
    await press(tab, 'Cancel');

    const before = site.connections;
    await openAddress(tab, servePage(site, shopPage(TEAS)));
    expect([await tab.textContent('#failure'), site.connections]).toEqual([expect.stringContaining('public'), before]);
  });

  test('the main path works behind a reverse proxy, under its prefix', async () => {
    const tab = await open(proxied());
    await enterKey(tab, 'reader');
    await openAddress(tab, servePage(site, shopPage(TEAS)));
    expect([await column(tab, 'title'), await tab.locator('.outline.record').count()]).toEqual([TEAS, 5]);
    expect(await downloadedRows(tab)).toEqual(await shownRows(tab));

    await press(tab, 'Shop');
    await tab.getByRole('radio', { name: /How hot/ }).check();
    await press(tab, 'Train on this list');
    await tab.getByLabel('Model name').fill('proxied');
    await press(tab, 'Train');
    await enterKey(tab, 'admin');
    await trained(tab);
    expect([await tab.textContent('#summary'), await tab.inputValue('#model')]).toEqual(['Found 4 records', 'proxied']);
    expect(await clipboard(tab, 'Copy curl')).toContain(`${proxied()}extract'`);
    expect((await runCurl(tab, { env: { SKOGA_API_KEY: 'reader' } })).model).toBe('proxied');

    // As on a host that is served by plain http.
    await tab.evaluate(() => Object.defineProperty(navigator, 'clipboard', { value: undefined }));
    await press(tab, 'Copy curl');
    await tab.locator('#copy-dialog[open]').waitFor();
    expect(await tab.inputValue('#copy-text')).toContain('"model":"proxied"');
    await expectAccessible(tab);
  });
});

describeWith('firefox-esr')('in Firefox', () => {
  let tab = null;
  beforeAll(async () => {
    tab = await openFirefox();
  }, FIREFOX_TIMEOUT_MS);
  afterAll(() => tab?.close());

  test(
    'the main path works behind the proxy too',
    async () => {
      const titles = () => tab.texts('main[aria-busy="false"] #table-body td:nth-child(2)');
      await tab.goto(proxied());
      await tab.waitFor('#key-dialog[open]');
      await tab.enter('reader');
      await tab.waitFor('main[aria-busy="false"] .list');
      await tab.click('#address');
      await tab.enter(servePage(site, shopPage(TEAS)));
      await tab.waitFor('main[aria-busy="false"] .outline');
      expect([await titles(), await tab.texts('.outline')]).toEqual([TEAS, ['1', '2', '3', '4', '5']]);

      const file = join(tab.folder, 'records.csv');
      await tab.click('#download-csv');
      await until(() => existsSync(file) && readFileSync(file).length > 0);
      expect(readFileSync(file, 'utf8')).toMatch(/^\uFEFFtitle,price,currency,.*\r\nSencha,1.5,EUR,/);

      await tab.click('#samples [value="shop"]');
      await tab.click('main[aria-busy="false"] .list[title^="How hot"] input');
      await tab.click('#train-open');
      await tab.waitFor('#train-dialog[open]');
      await tab.enter('firefox');
      await tab.waitFor('#key-dialog[open]');
      await tab.enter('admin');
      await tab.waitFor('#train-note button');
      expect([await tab.texts('#summary'), (await titles())[0]]).toEqual([
        ['Found 4 records'],
        'How hot should the water be?',
      ]);
      expect(await tab.texts('#model :checked')).toEqual(['firefox']);
    },
    FIREFOX_TIMEOUT_MS,
  );
});
