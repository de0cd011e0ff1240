import { gzipSync } from 'node:zlib';
import { listeningApp, testSite, until } from '../support/app.ts';
import { describeWith } from '../support/programs.ts';
import {
  clickDrawn,
  column,
  downloaded,
  drawn,
  expectAccessible,
  focused,
  middleOf,
  openAddress,
  openFile,
  paste,
  playgroundTabs,
  press,
  servePage,
  settled,
  shopPage,
  TEAS,
} from './driver.ts';

const FRENCH = ['Thé vert', 'Maté', 'Œillet', 'Mûre', 'Épices'];
/** Latin-1, but for the two characters that windows-1252 adds. */
const inWindows1252 = (html: string) => Buffer.from(html.replaceAll('€', '\x80').replaceAll('Œ', '\x8c'), 'latin1');

const links = (names: string) =>
  names.split(' ').map((name) => `<li><a href="https://shop.test/${name}">${name}</a></li>`);
const MOUNT = '<div id="root"></div>';
const framed = (content: string) => `<!doctype html><title>Kettle</title>
  <header><nav><ul>${links('Tea Teaware Gifts Guides Basket').join('')}</ul></nav></header>${content}
  <footer><ul>${links('Delivery Returns Privacy Contact').join('')}</ul></footer>`;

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
  const site = testSite();

  test('it starts with a sample, and pointing at an outlined record or at its row marks both', async () => {
    const tab = await open(app, { anew: true });
    expect((await column(tab, 'title')).slice(0, 2)).toEqual(['Spring Sencha', 'Dragon Well']);
    expect((await column(tab, 'price')).slice(0, 2)).toEqual(['7.9', '11.2']);
    expect(await tab.textContent('#table-origins td:nth-child(3)')).toMatch(/^\d+% sure$/);
    await expectAccessible(tab);
    expect(await tab.locator('.list.main').textContent()).toMatch(/^Main list \d+% sure 12 records/);
    await expectOutlineAround(tab, 5, drawn(tab, '.card').nth(5));
    await press(tab, 'Forum');
    expect(await tab.textContent('#summary')).toBe('Found 6 records');
    await press(tab, 'Table');
    expect(await tab.textContent('#summary')).toBe('Found 12 records');
    await press(tab, 'Papers');
    await expectOutlineAround(tab, 1, drawn(tab, 'dt').nth(1), drawn(tab, '.summary').nth(1));

    await press(tab, 'Shop');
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
    await openAddress(tab, servePage(site, gzipSync(inWindows1252(html)), '/tea', headers).replace('http://', ''));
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

    await paste(tab, html, 'shop.test/the');
    expect([await column(tab, 'title'), (await column(tab, 'url'))[0]]).toEqual([FRENCH, 'https://shop.test/p/0']);

    // The address of one pasted page is not used for the next.
    await press(tab, 'Paste HTML');
    await tab.getByLabel('The page’s HTML').fill(shopPage(FRENCH));
    await expectAccessible(tab);
    await tab.getByLabel('Its address').press('Enter');
    await settled(tab);
    expect([await column(tab, 'title'), await column(tab, 'url')]).toEqual([FRENCH, []]);
  });

  test('a file that lacks its address and its charset is given both', async () => {
    const tab = await open(app);
    await openFile(tab, inWindows1252(shopPage(FRENCH, { head: '<meta charset="utf-8">' })));
    expect(await column(tab, 'url')).toEqual([]);
    await expectAccessible(tab);
    await press(tab, 'Choose its charset');
    await expectAccessible(tab);
    await tab.getByRole('combobox', { name: 'Charset' }).selectOption('windows-1252');
    await press(tab, 'Read again');
    await press(tab, 'Give its address');
    await tab.getByLabel('The address that its links').fill('shop.test');
    await press(tab, 'Read again');
    expect([await column(tab, 'title'), (await column(tab, 'url'))[0]]).toEqual([FRENCH, 'https://shop.test/p/0']);
    expect(await tab.textContent('#warnings')).toBe('');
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

  test('a page that fails to open takes the last one and its exports away', async () => {
    const tab = await open(app);
    await openFile(tab, shopPage(TEAS));
    await openAddress(
      tab,
      site.serve((response) => response.writeHead(404).end()),
    );
    expect(await tab.textContent('#failure')).toMatch(/status 404\. If your browser/);
    expect(await tab.textContent('#failure')).not.toContain('the headers');
    expect([await tab.textContent('#summary'), await column(tab, 'title')]).toEqual(['', []]);
    expect(await tab.locator('#viewport iframe, .outline, .list, .foot button:enabled').count()).toBe(0);
    await expectAccessible(tab);
  });

  test('a PDF and a folder get a next step, and a packed page opens', async () => {
    const tab = await open(app);
    await openFile(tab, '%PDF-1.7');
    expect(await tab.textContent('#failure')).toMatch(/binary data.*save or copy it as HTML.*Paste the page/);
    // A dropped folder is a file that cannot be read.
    await tab.evaluate(() => {
      const dataTransfer = new DataTransfer();
      const arrayBuffer = () => Promise.reject(new DOMException('', 'NotFoundError'));
      dataTransfer.items.add(Object.assign(new File([], 'saved'), { arrayBuffer }));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    });
    await settled(tab);
    expect(await tab.textContent('#failure')).toContain('“saved” is a folder');
    await openFile(tab, gzipSync(shopPage(TEAS)), 'page.html.gz');
    expect([await column(tab, 'title'), await tab.textContent('#failure')]).toEqual([TEAS, '']);
  });

  test('a page with no list, or a shell, shows no menu as its table, and says what to do', async () => {
    const tab = await open(app);
    await openFile(tab, framed('<main><h1>About us</h1><p>We have sold tea by the harbour since 1911.</p></main>'));
    expect(await tab.textContent('#summary')).toBe('Found no main list on this page');
    expect([await tab.isVisible('table'), await tab.locator('#train-open.primary').count()]).toEqual([false, 0]);
    expect(await tab.innerText('#no-records')).toMatch(/click two of its records, or try the clue method/);
    await expectAccessible(tab);
    await tab.getByLabel('Method').selectOption('clue');
    await settled(tab);
    expect(await tab.innerText('#no-records')).toMatch(/or try another clue or the skoga method\.$/);

    await tab.getByLabel('Method').selectOption('skoga');
    await openAddress(tab, servePage(site, framed(`${MOUNT}<script src="/app.js"></script>`)));
    expect(await tab.textContent('#warnings')).toMatch(/^script-rendered Scripts build .*SKOGA_BROWSER/);
    expect([await tab.isVisible('table'), await tab.isVisible('#render')]).toEqual([false, false]);
    expect(await tab.innerText('#no-records')).not.toContain('clue');
    await press(tab, 'Paste the page');
    expect(await tab.isVisible('#paste-dialog')).toBe(true);
  });

  test('a list in a script’s JSON, or in a JSON document, is shown as one', async () => {
    const tab = await open(app);
    const products = TEAS.map((name, i) => ({ name, price: i + 1.5, url: `https://shop.test/p/${i}` }));
    const json = JSON.stringify({ products });
    for (const file of [framed(`${MOUNT}<script type="application/json">${json}</script>`), json]) {
      await openFile(tab, file);
      expect(await column(tab, 'title')).toEqual(TEAS);
      expect(await tab.textContent('.list.main')).toMatch(/^Main list in JSON/);
      expect(await tab.textContent('#page-note')).toContain('come from JSON');
      expect(await tab.locator('#train-open:enabled, #adjust:enabled, .outline').count()).toBe(0);
    }
    await tab.getByLabel('Look in').selectOption('dom');
    await settled(tab);
    expect(await column(tab, 'title')).toEqual([]);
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
    await press(tab, 'Shop');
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

  test('of a huge list, the table and the page show a part at a time', async () => {
    const tab = await open(app);
    const names = Array.from({ length: 1200 }, (_, i) => `Tea ${i + 1}`);
    await openFile(tab, `${shopPage(names)}<footer>${'-'.repeat(1_000_001)}</footer>`);
    expect(await tab.textContent('#summary')).toBe('Found 1,200 records');
    expect(await tab.textContent('#page-note')).toContain('too large to draw whole');
    expect(await tab.locator('#table-body tr').count()).toBe(100);
    expect(await tab.locator('.outline').count()).toBeLessThan(30);
    await tab.locator('#table-body tr').first().press('End');
    expect([await tab.textContent('#pager-range'), (await column(tab, 'title')).at(-1)]).toEqual([
      '1,101–1,200 of 1,200',
      'Tea 1200',
    ]);
  });

  test('it fits a phone, where the summary and the warnings are at the top, and a tap marks a record', async () => {
    const tab = await open(app, { viewport: { width: 340, height: 700 } });
    await openFile(tab, shopPage(TEAS));
    await tab.evaluate(() => window.scrollTo(0, 0));
    const warning = await tab.locator('#warnings li').boundingBox();
    expect(warning.y + warning.height).toBeLessThan(700);
    await press(tab, 'Shop');
    expect(await tab.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
    expect((await tab.locator('#summary').boundingBox()).y).toBeLessThan(350);
    await tab.locator('#viewport').scrollIntoViewIfNeeded();
    const [[x, y], devtools] = [await middleOf(drawn(tab, '.card').nth(1)), await tab.context().newCDPSession(tab)];
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y }] });
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await settled(tab);
    expect(await tab.textContent('tr.marked')).toContain('Dragon Well');
    await tab.evaluate(() => document.querySelector('#pick').scrollIntoView());
    await press(tab, 'Click two records');
    expect((await tab.locator('#picking-prompt').boundingBox()).y).toBeGreaterThanOrEqual(0);
  });

  test('on a small laptop no name or card is cut, and no button wraps alone', async () => {
    const tab = await open(app, { viewport: { width: 1280, height: 720 } });
    await tab.getByLabel('Look in').selectOption('json');
    const products = TEAS.map((name, i) => ({ name, price: i + 1.5, url: `https://shop.test/p/${i}` }));
    await openFile(tab, JSON.stringify({ products }), 'teas of the first flush.json');
    const isCut = (parts) =>
      parts.filter((part) => part.scrollWidth > part.clientWidth + 2).map((part) => part.textContent);
    expect(await tab.locator('#page-title, .list, .list-head, .foot').evaluateAll(isCut)).toEqual([]);
    const tops = await tab.locator('#records-panel .foot button').evaluateAll((all) => all.map((one) => one.offsetTop));
    expect(tops.filter((top) => tops.indexOf(top) === tops.lastIndexOf(top))).toEqual([]);
  });

  test('on a phone, the focus stays in the window, and outlives the last “Later rows”', async () => {
    const tab = await open(app, { viewport: { width: 380, height: 700 }, colorScheme: 'dark' });
    await openFile(tab, shopPage(Array.from({ length: 120 }, (_, i) => `Tea ${i + 1}`)));
    await tab.evaluate(() => {
      const row = document.querySelector('#table-body tr');
      row.focus();
      row.scrollIntoView({ block: 'end' });
    });
    for (let row = 2; row <= 15; row++) {
      await tab.keyboard.press('ArrowDown');
      const { y, height } = await tab.locator('tr:focus').boundingBox();
      expect([await tab.textContent('tr:focus th'), y >= 0 && y + height <= 701]).toEqual([String(row), true]);
    }
    await tab.getByRole('button', { name: 'Later rows' }).press('Enter');
    expect([await tab.textContent('#pager-range'), await focused(tab)]).toEqual(['101–120 of 120', 'pager-earlier']);
    await expectAccessible(tab);
  });
});
