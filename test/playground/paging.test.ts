import { listeningApp, testSite, until } from '../support/app.ts';
import { card, site as framed, times } from '../support/pages.ts';
import { describeWith, findProgram } from '../support/programs.ts';
import {
  clickDrawn,
  column,
  dataOf,
  downloaded,
  downloadedRows,
  expectAccessible,
  focused,
  nameValue,
  openAddress,
  playgroundTabs,
  press,
  runCurl,
  servePage,
  settled,
  shopPage,
  shownRows,
  TEAS,
  train,
} from './driver.ts';

const teasOf = (page: number) => TEAS.map((name) => `${name} ${page}`);
const pageOf = (page: number, next?: string) =>
  shopPage(teasOf(page), { head: next ? `<link rel="next" href="${next}">` : '' }).replaceAll('/p/', `/p/${page}-`);

const productPage = (name: string, i: number) =>
  framed(
    `${name} 7`,
    `<img src="/tin.jpg"><p class="price">£${i + 1}.50</p><button>Add to basket</button>
    <p>${name} is picked by hand in spring, rolled and dried on the same day, and packed within the week, so that it keeps its scent for a year or more in a closed tin.</p>
    <table><tr><th>Harvest<td>${2020 + i}<tr><th>Weight<td>${i + 1}00 g<tr><th>Leaf<td>Whole</table>
    <section><h2>You may also like</h2><ul class="grid">${times(6, (n) => card(n + 1))}</ul></section>`,
  ).replace('</head>', '<meta charset="utf-8"><meta property="og:type" content="product"></head>');

describeWith('chromium')('going on from a page', () => {
  const open = playgroundTabs();
  const app = listeningApp({
    SKOGA_FETCH_ALLOW: '127.0.0.1',
    SKOGA_BROWSER: findProgram('chromium'),
    SKOGA_RENDER_TIMEOUT_MS: '100000',
  });
  const site = testSite();
  /** Two pages under this path, the second of which leads to a third that the test serves. */
  function serveStart(path: string) {
    servePage(site, pageOf(2, `${path}/3`), `${path}/2`);
    return servePage(site, pageOf(1, `${path}/2`), `${path}/1`);
  }
  const noted = (tab, words: string) => tab.locator('#paging-note', { hasText: words }).waitFor();
  beforeAll(() => site.serve((response) => response.writeHead(404).end(), '/robots.txt'));

  test('“Open the next page” keeps the focus, and “All pages” makes one table that edits and exports keep whole', async () => {
    const tab = await open(app);
    servePage(site, pageOf(3), '/next/3');
    await openAddress(tab, serveStart('/next'));
    await tab.locator('#next-page').focus();
    for (const [page, focus] of [
      [2, 'next-page'],
      [3, 'summary'],
    ]) {
      await tab.keyboard.press('Enter');
      await settled(tab);
      expect([await column(tab, 'title'), await focused(tab)]).toEqual([teasOf(page), focus]);
    }

    const last = servePage(site, pageOf(3), '/all/3');
    await openAddress(tab, serveStart('/all'));
    await tab.locator('#all-pages').dblclick();
    await noted(tab, '15 records from 3 pages. That is the whole list.');
    expect(await tab.textContent('#summary')).toBe('Found 15 records on 3 pages');
    expect([await column(tab, 'title'), (await column(tab, 'pageUrl')).at(-1)]).toEqual([
      [1, 2, 3].flatMap(teasOf),
      last,
    ]);
    expect(await downloadedRows(tab)).toEqual(await shownRows(tab));
    const { pages, stopped, ...answer } = await runCurl(tab);
    const regions = answer.regions.map(({ mapping: _, ...region }) => region);
    expect(JSON.parse(await downloaded(tab, 'Download JSON'))).toMatchObject({ pages, stopped, regions });

    await nameValue(tab, '.price >> nth=0', 'regularPrice');
    expect(await downloadedRows(tab)).toHaveLength(16);
    await until(async () => (await column(tab, 'regularPrice'))[14] === '5.5');
    await noted(tab, '15 records from 3 pages. That is the whole list.');

    await train(tab, 'paged');
    expect(await column(tab, 'title')).toEqual(teasOf(1));
  });

  test('it shows its progress, keeps the rows at an edit and at Stop, and says why it ended', async () => {
    const tab = await open(app);
    let waiting = null;
    site.serve((response) => {
      waiting = response;
    }, '/stop/3');
    await openAddress(tab, serveStart('/stop'));
    await press(tab, 'All pages');
    await noted(tab, '10 records from 2 pages.');
    // A column that only the service can fill has the pages read again.
    await nameValue(tab, '.price >> nth=0', 'regularPrice');
    expect([(await column(tab, 'title')).length, (await downloadedRows(tab)).length]).toEqual([10, 11]);
    await noted(tab, '10 records from 2 pages. Waiting for the site');
    await until(() => waiting?.destroyed === false);
    await expectAccessible(tab);
    await press(tab, 'Stop');
    await noted(tab, '10 records from 2 pages. You stopped it, so the list is not complete.');
    await until(() => waiting.destroyed);
    expect([await column(tab, 'title'), await focused(tab)]).toEqual([[1, 2].flatMap(teasOf), 'all-pages']);

    site.serve((response) => response.writeHead(404).end(), '/fail/3');
    await openAddress(tab, serveStart('/fail'));
    await press(tab, 'All pages');
    await noted(tab, 'not complete');
    expect(await tab.textContent('#paging-note')).toMatch(/^10 records from 2 pages\. .*404\.$/);

    const link = `<${servePage(site, pageOf(2))}>; rel="next"`;
    await openAddress(
      tab,
      site.serve((response) => response.writeHead(200, { link }).end(pageOf(1))),
    );
    await press(tab, 'All pages');
    await noted(tab, '10 records from 2 pages. That is the whole list.');

    await openAddress(tab, servePage(site, pageOf(1).replace(/(.*)<\/ul>/s, '$1</ul><button>Load more</button>')));
    await press(tab, 'All pages');
    await noted(tab, '5 records from 1 page. The site has more than could be reached, so the list is not complete.');
    expect(await tab.textContent('#paging-note')).not.toContain('"render"');
    expect(JSON.parse(await downloaded(tab, 'Download JSON'))).toMatchObject({ complete: false, repeats: 0 });
  });

  test('it says how long a pause the site has asked for, and reads on after it', async () => {
    const tab = await open(app);
    let asked = 0;
    const next = site.serve((response) =>
      asked++ === 0 ? response.writeHead(429, { 'retry-after': '2' }).end() : response.end(pageOf(2)),
    );
    await openAddress(tab, servePage(site, pageOf(1, next)));
    const said = await tab.evaluateHandle(() => {
      const [note, lines] = [document.querySelector('#paging-note'), []];
      new MutationObserver(() => lines.push(note.textContent)).observe(note, { childList: true });
      return lines;
    });
    await press(tab, 'All pages');
    await noted(tab, '10 records from 2 pages. That is the whole list.');
    expect(await said.jsonValue()).toContain(
      '5 records from 1 page. The site has asked for a pause of 2 seconds. Waiting…',
    );
  });

  test('an item’s page shows its values, and “All pages” can add them to each row', async () => {
    const tab = await open(app);
    const items = TEAS.map((name, i) => servePage(site, productPage(name, i), `/p/7-${i}`));
    await openAddress(tab, items[1]);
    const values = Object.fromEntries((await shownRows(tab)).map(([name, value]) => [name, value]));
    expect(await tab.textContent('#summary')).toBe('This page is about one thing');
    expect(values).toMatchObject({ title: 'Assam 7', price: '2.5', harvest: '2021' });
    await expectAccessible(tab);
    await press(tab, 'Click a value');
    await tab.locator('#viewport').evaluate((pane) => pane.scrollTo(0, 0));
    await settled(tab);
    await clickDrawn(tab, 'td:text-is("2021")');
    await tab.getByLabel('Column name').fill('year');
    await press(tab, 'Use it');
    await openAddress(tab, items[3]);
    expect((await shownRows(tab)).at(-1).slice(0, 2)).toEqual(['year', '2023']);
    await press(tab, 'Clear them');

    await openAddress(tab, servePage(site, pageOf(7)));
    await tab.getByLabel('with details').check();
    await press(tab, 'All pages');
    await noted(tab, '5 records from 1 page. That is the whole list.');
    expect(await column(tab, 'details.harvest')).toEqual(['2020', '2021', '2022', '2023', '2024']);
    expect(dataOf(await runCurl(tab))).toEqual(dataOf(JSON.parse(await downloaded(tab, 'Download JSON'))));
  });

  test('a page that scripts build is rendered where the service has a browser', async () => {
    const tab = await open(app);
    const list = servePage(site, pageOf(1));
    const script = `fetch('${list}').then((answer) => answer.text()).then((html) => { root.innerHTML = html; })`;
    await openAddress(tab, servePage(site, `<!doctype html><div id="root"></div><script>${script}</script>`));
    await press(tab, 'Render it');
    expect([await column(tab, 'title'), await tab.locator('.outline.record').count()]).toEqual([teasOf(1), 5]);
    expect([await tab.getByLabel('Render in a browser').isChecked(), (await runCurl(tab)).rendered]).toEqual([
      true,
      true,
    ]);
  });
});
