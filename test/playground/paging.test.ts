import { listeningApp, testSite, until } from '../support/app.ts';
import { describeWith, findProgram } from '../support/programs.ts';
import {
  column,
  downloaded,
  downloadedRows,
  expectAccessible,
  focused,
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

  test('“Open the next page” keeps the focus, and hands it on at the last page', async () => {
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
  });

  test('“All pages” makes one table, and the exports hold all of it', async () => {
    const tab = await open(app);
    const last = servePage(site, pageOf(3), '/all/3');
    await openAddress(tab, serveStart('/all'));
    await press(tab, 'All pages');
    await noted(tab, '15 records from 3 pages. That is the whole list.');
    expect([await column(tab, 'title'), (await column(tab, 'pageUrl')).at(-1)]).toEqual([
      [1, 2, 3].flatMap(teasOf),
      last,
    ]);
    expect(await downloadedRows(tab)).toEqual(await shownRows(tab));
    const { pages, stopped, regions } = await runCurl(tab);
    expect(JSON.parse(await downloaded(tab, 'Download JSON'))).toMatchObject({ pages, stopped, regions });

    await train(tab, 'paged');
    expect(await column(tab, 'title')).toEqual(teasOf(1));
  });

  test('it shows its progress, and Stop ends the fetch and keeps the rows', async () => {
    const tab = await open(app);
    let waiting = null;
    site.serve((response) => {
      waiting = response;
    }, '/stop/3');
    await openAddress(tab, serveStart('/stop'));
    await press(tab, 'All pages');
    await noted(tab, '10 records from 2 pages. Reading on');
    await until(() => waiting);
    await expectAccessible(tab);
    await press(tab, 'Stop');
    await noted(tab, '10 records from 2 pages. You stopped it, so the list is not complete.');
    await until(() => waiting.destroyed);
    expect([await column(tab, 'title'), await focused(tab)]).toEqual([[1, 2].flatMap(teasOf), 'all-pages']);
  });

  test('a page that fails ends it, with the cause', async () => {
    const tab = await open(app);
    site.serve((response) => response.writeHead(404).end(), '/fail/3');
    await openAddress(tab, serveStart('/fail'));
    await press(tab, 'All pages');
    await noted(tab, 'not complete');
    expect(await tab.textContent('#paging-note')).toMatch(/^10 records from 2 pages\. .*404/);
  });

  test('it goes by a Link header', async () => {
    const tab = await open(app);
    const link = `<${servePage(site, pageOf(2))}>; rel="next"`;
    await openAddress(
      tab,
      site.serve((response) => response.writeHead(200, { link }).end(pageOf(1))),
    );
    await press(tab, 'All pages');
    await noted(tab, '10 records from 2 pages. That is the whole list.');
  });

  test('it says so where the site has more than it can reach', async () => {
    const tab = await open(app);
    await openAddress(tab, servePage(site, pageOf(1).replace(/(.*)<\/ul>/s, '$1</ul><button>Load more</button>')));
    await press(tab, 'All pages');
    await noted(tab, '5 records from 1 page. The site has more than could be reached, so the list is not complete.');
    expect(JSON.parse(await downloaded(tab, 'Download JSON'))).toMatchObject({ complete: false, repeats: 0 });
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
