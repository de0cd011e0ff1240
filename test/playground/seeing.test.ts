import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { listeningApp, postJson, testSite, until } from '../support/app.ts';
import { describeWith } from '../support/programs.ts';
import {
  clickDrawn,
  clipboard,
  column,
  drawn,
  middleOf,
  openAddress,
  openFile,
  playgroundTabs,
  press,
  settled,
  shopPage,
  TEAS,
} from './driver.ts';

const FRENCH = ['Thé vert', 'Maté', 'Œillet', 'Mûre', 'Épices'];
/** Latin-1, but for the two characters that windows-1252 adds. */
const inWindows1252 = (html: string) => Buffer.from(html.replaceAll('€', '\x80').replaceAll('Œ', '\x8c'), 'latin1');

async function downloaded(tab, button: string) {
  const [download] = await Promise.all([tab.waitForEvent('download'), press(tab, button)]);
  return readFile(await download.path(), 'utf8');
}

async function expectOutlineAround(tab, record: number, first, last = first) {
  const outline = await tab.locator('.outline.record').nth(record).boundingBox();
  const [from, to] = [await first.boundingBox(), await last.boundingBox()];
  expect(Math.abs(outline.x - from.x)).toBeLessThan(1.5);
  expect(Math.abs(outline.y - from.y)).toBeLessThan(1.5);
  expect(Math.abs(outline.y + outline.height - to.y - to.height)).toBeLessThan(1.5);
}

describeWith('chromium')('seeing a page', () => {
  const open = playgroundTabs();
  const app = listeningApp({ SKOGA_FETCH_ALLOW: '127.0.0.1' });
  const guarded = listeningApp({ SKOGA_API_KEY: 'open-sesame' });
  const site = testSite();
  const serve = (body, headers = {}, path = undefined) =>
    site.serve((response) => response.writeHead(200, { 'content-type': 'text/html', ...headers }).end(body), path);

  test('it starts with a sample, and each sample has its records outlined', async () => {
    const tab = await open(app);
    expect((await column(tab, 'title')).slice(0, 2)).toEqual(['Spring Sencha', 'Dragon Well']);
    expect((await column(tab, 'price')).slice(0, 2)).toEqual(['7.90 EUR', '11.20 EUR']);
    expect(await tab.locator('.list.main').textContent()).toMatch(/^Main list \d+% sure 12 records/);
    await expectOutlineAround(tab, 5, drawn(tab, '.card').nth(5));
    await press(tab, 'Forum');
    expect(await tab.textContent('#summary')).toBe('Found 6 records');
    await press(tab, 'Table');
    expect(await tab.textContent('#summary')).toBe('Found 12 records');
    await press(tab, 'Papers');
    await expectOutlineAround(tab, 1, drawn(tab, 'dt').nth(1), drawn(tab, '.summary').nth(1));
  });

  test('pointing at a record or at its row marks both, also by keyboard', async () => {
    const tab = await open(app);
    const marked = async () => {
      await settled(tab);
      return [await tab.textContent('.outline.marked'), await tab.textContent('tr.marked th')];
    };
    await tab.mouse.move(...(await middleOf(drawn(tab, '.card').nth(2))));
    expect(await marked()).toEqual(['3', '3']);
    await tab.getByRole('row', { name: /Hojicha/ }).hover();
    expect(await marked()).toEqual(['5', '5']);
    await tab.mouse.move(0, 0);
    await tab.getByRole('radio', { checked: true }).press('Tab');
    await tab.keyboard.press('End');
    await tab.keyboard.press('ArrowUp');
    expect(await marked()).toEqual(['11', '11']);
    expect(await tab.locator('#viewport').evaluate((pane) => pane.scrollTop)).toBeGreaterThan(0);
    await expectOutlineAround(tab, 10, drawn(tab, '.card').nth(10));
  });

  test('an address is fetched once, in its own charset, and leads to its next page', async () => {
    const tab = await open(app);
    const next = site.serve((response) => response.end(shopPage(TEAS)), '/tea/page/2');
    const html = shopPage(FRENCH, { head: `<link rel="next" href="${next}">` });
    const headers = { 'content-type': 'text/html; charset=windows-1252', 'content-encoding': 'gzip' };
    const before = site.connections;
    await openAddress(tab, serve(gzipSync(inWindows1252(html)), headers, '/tea').replace('http://', ''));
    await tab.getByLabel('Method').selectOption('clue');
    await settled(tab);
    expect([await column(tab, 'title'), await drawn(tab, 'h2').allTextContents()]).toEqual([FRENCH, FRENCH]);
    expect(site.connections - before).toBe(1);
    await press(tab, 'Open the next page');
    expect(await column(tab, 'title')).toEqual(TEAS);
  });

  test('a dropped file is decoded by its meta tag, and pasted text is not decoded again', async () => {
    const tab = await open(app);
    const html = shopPage(FRENCH, { head: '<meta charset="windows-1252">' });
    await tab.evaluate(
      (bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], 'thé.html'));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      },
      Array.from(inWindows1252(html)),
    );
    await settled(tab);
    expect([await tab.textContent('#page-title'), await column(tab, 'title')]).toEqual(['thé.html', FRENCH]);

    await press(tab, 'Paste HTML');
    await tab.getByLabel('The page’s HTML').fill(html);
    await tab.getByLabel('Its address').fill('shop.test/the');
    await tab.keyboard.press('Enter');
    await settled(tab);
    expect([await column(tab, 'title'), (await column(tab, 'url'))[0]]).toEqual([FRENCH, 'https://shop.test/p/0']);
  });

  test('paths resolve past a noscript, and to bare text', async () => {
    const tab = await open(app);
    const lines = TEAS.map((name, i) => `${name} €${i + 1}.50<br>`).join('');
    // Without scripting, the unclosed div would hold the list.
    await openFile(tab, `<body><noscript><div></noscript><div id="list" style="margin: 90px">${lines}</div>`);
    await tab.getByLabel('Method').selectOption('clue');
    await settled(tab);
    expect(JSON.parse(await downloaded(tab, 'Download JSON')).regions[0].records[0].xpaths).toContain(
      '/html[1]/body[1]/div[1]/text()[1]',
    );
    expect(await tab.locator('.outline.record').count()).toBe(5);
    const [outline, list] = [tab.locator('.outline.record').first(), drawn(tab, '#list')];
    expect(Math.abs((await outline.boundingBox()).y - (await list.boundingBox()).y)).toBeLessThan(1.5);
  });

  test('the plain view shows records that the page hides or covers', async () => {
    const tab = await open(app);
    const plain = tab.getByLabel('Plain view');
    await tab.getByLabel('Method').selectOption('clue');
    await openFile(tab, shopPage(TEAS, { head: '<style>main { display: none }</style>' }));
    expect([await plain.isChecked(), await tab.locator('.outline.record').count()]).toEqual([true, 5]);
    await plain.uncheck();
    await tab.locator('#page-note', { hasText: 'The page hides these records' }).waitFor();

    await openFile(tab, shopPage(TEAS, { before: '<div id="wall" style="position: fixed; inset: 0">Cookies?</div>' }));
    expect([await plain.isChecked(), await tab.textContent('#page-note')]).toEqual([false, '']);
    await press(tab, 'Click two records');
    await plain.check();
    await drawn(tab, '#wall:not([style])').waitFor();
    await settled(tab);
    expect(await tab.locator('.outline.record').count()).toBe(0);
    await clickDrawn(tab, '.card:nth-child(1) a');
    await clickDrawn(tab, '.card:nth-child(2) a');
    expect(await tab.textContent('#picking-prompt')).toMatch(/^5 records/);
  });

  test('failures and warnings are shown', async () => {
    const tab = await open(app);
    await openAddress(
      tab,
      site.serve((response) => response.writeHead(404).end()),
    );
    expect(await tab.textContent('#failure')).toContain('status 404');
    await openFile(tab, '%PDF-1.7');
    expect(await tab.textContent('#failure')).toContain('binary data');
    await openFile(tab, '<!doctype html><title>Shop</title><div id="root"></div><script src="/app.js"></script>');
    expect(await tab.textContent('#failure')).toBe('');
    expect(await tab.textContent('#warnings')).toMatch(/^script-rendered /);
    expect(await tab.isVisible('#no-records')).toBe(true);
  });

  test('a page that is slow to come does not replace a later one', async () => {
    const tab = await open(app);
    let waiting = null;
    const slow = site.serve((response) => {
      waiting = response;
    });
    await tab.getByLabel('Page address').fill(slow);
    await tab.keyboard.press('Enter');
    await until(() => waiting);
    await press(tab, 'Forum');
    await until(() => waiting.destroyed);
    expect([await tab.textContent('#summary'), await tab.textContent('#failure')]).toEqual(['Found 6 records', '']);
  });

  test('a clue of one’s own finds another list, and a bad one is reported', async () => {
    const tab = await open(app);
    await tab.getByLabel('Method').selectOption('clue');
    await tab.getByRole('combobox', { name: 'Clue', exact: true }).selectOption('pattern');
    const tryPattern = async (pattern) => {
      await tab.getByRole('textbox', { name: 'Pattern' }).fill(pattern);
      await tab.keyboard.press('Enter');
      await settled(tab);
    };
    await tryPattern('\\d min read');
    expect((await column(tab, 'title'))[1]).toBe('Cold brewing, overnight');
    await tryPattern('(');
    expect([await tab.textContent('#failure'), await column(tab, 'title')]).toEqual([
      expect.stringContaining('pattern'),
      [],
    ]);
  });

  test('the downloads and the selector are those of the chosen list', async () => {
    const tab = await open(app);
    await tab.getByRole('radio', { name: /Runner-up.*How hot/ }).check();
    const lines = (await downloaded(tab, 'Download CSV')).split('\r\n');
    expect(lines).toHaveLength(6);
    expect(lines[0]).toMatch(/^\uFEFFregion,id,title,/);
    expect(lines[0]).not.toContain('fields.origin');
    expect(lines[2]).toContain(',"Cold brewing, overnight",https://kettle-and-leaf.example/guides/2,');
    const { regions } = JSON.parse(await downloaded(tab, 'Download JSON'));
    expect(regions.map(({ role, records }) => [role, records.length])).toEqual([['secondary', 4]]);
    expect(await drawn(tab, await clipboard(tab, 'Copy selector')).count()).toBe(4);
  });

  test('the CSV of a page with one list is that of /extract', async () => {
    const html = shopPage(['=1+1', 'Thé, "vert"', '茶 😀', ...TEAS]);
    const tab = await open(app);
    await openFile(tab, html);
    const { body } = await postJson(app, { html, format: 'csv' });
    expect(body).toContain("'=1+1");
    expect(await downloaded(tab, 'Download CSV')).toBe(body);
  });

  test('it asks for the key, and its curl command works without holding it', async () => {
    const tab = await open(guarded);
    const enterKey = async (key) => {
      await tab.getByLabel('Key', { exact: true }).fill(key);
      await tab.keyboard.press('Enter');
      await settled(tab);
    };
    await enterKey('wrong');
    expect(await tab.textContent('#key-reason')).toContain('refused');
    await enterKey('open-sesame');
    expect([await tab.textContent('#summary'), await tab.textContent('#failure')]).toEqual(['Found 12 records', '']);

    const command = await clipboard(tab, 'Copy curl');
    expect(command).not.toContain('open-sesame');
    const env = { PATH: process.env.PATH, SKOGA_API_KEY: 'open-sesame' };
    const { stdout } = await promisify(execFile)('sh', ['-c', command], { env });
    expect(JSON.parse(stdout).regions[0].records[1].url).toBe('https://kettle-and-leaf.example/tea/dragon-well');

    const before = site.connections;
    await openAddress(tab, serve(shopPage(TEAS)));
    expect([await tab.textContent('#failure'), site.connections]).toEqual([expect.stringContaining('public'), before]);
  });

  test('of a huge list, the table and the page show a part at a time', async () => {
    const tab = await open(app);
    await openFile(tab, shopPage(Array.from({ length: 12_000 }, (_, i) => `Tea ${i + 1}`)));
    expect(await tab.textContent('#summary')).toBe('Found 12,000 records');
    expect(await tab.textContent('#page-note')).toContain('too large to draw whole');
    expect(await tab.locator('#table-body tr').count()).toBe(100);
    expect(await tab.locator('.outline').count()).toBeLessThan(30);
    await tab.locator('#table-body tr').first().press('End');
    expect([await tab.textContent('#pager-range'), (await column(tab, 'title')).at(-1)]).toEqual([
      '11,901–12,000 of 12,000',
      'Tea 12000',
    ]);
  });

  test('it fits a phone, where a tap marks a record', async () => {
    const tab = await open(app, { viewport: { width: 340, height: 700 }, hasTouch: true });
    expect(await tab.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
    await tab.touchscreen.tap(...(await middleOf(drawn(tab, '.card').nth(1))));
    await settled(tab);
    expect(await tab.textContent('tr.marked')).toContain('Dragon Well');
    await tab.evaluate(() => document.querySelector('#pick').scrollIntoView());
    await press(tab, 'Click two records');
    expect((await tab.locator('#picking-prompt').boundingBox()).y).toBeGreaterThanOrEqual(0);
  });
});
