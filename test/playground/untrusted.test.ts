import { listeningApp, testSite, until } from '../support/app.ts';
import { describeWith } from '../support/programs.ts';
import { clickDrawn, column, drawn, openFile, playgroundTabs, press, settled, shopPage, TEAS } from './driver.ts';

/** Every way that we know for a page to ask `origin` for something. */
const requesting = (origin: string) => `
  <link rel="stylesheet" href="${origin}/asked/style">
  <img src="${origin}/asked/picture">
  <style>@import "${origin}/asked/import"; @font-face { font-family: f; src: url(${origin}/asked/font) }
    h1 { font-family: f; background: url(${origin}/asked/background) }</style>
  <svg><image href="${origin}/never/image"/><use href="${origin}/never/use#a"/><script href="${origin}/never/svg"/></svg>
  ${['preconnect', 'dns-prefetch', 'prefetch', 'prerender', 'modulepreload', 'icon', 'manifest']
    .map((rel) => `<link rel="${rel}" href="${origin}/never/${rel}">`)
    .join('')}
  <script src="${origin}/never/script"></script>
  <script type="speculationrules">{"prefetch": [{"urls": ["${origin}/never/speculation"]}]}</script>
  <iframe src="${origin}/never/iframe"></iframe><iframe srcdoc="<img src='${origin}/never/srcdoc'>"></iframe>
  <object data="${origin}/never/object"></object><embed src="${origin}/never/embed">
  <video src="${origin}/never/video" autoplay></video><input type="image" src="${origin}/never/input">
  <picture><source srcset="${origin}/never/source"><img></picture>
  <noscript><img src="${origin}/never/noscript"></noscript>
  <meta http-equiv="refresh" content="0; url=${origin}/never/refresh">`;

describeWith('chromium')('an untrusted page', () => {
  const open = playgroundTabs();
  const app = listeningApp();
  const site = testSite();
  const askedOfService = [];
  const askedOfSite = [];
  app.addHook('onRequest', async ({ url }) => {
    if (/asked|never/.test(url)) askedOfService.push(url);
  });
  const siteOrigin = () => `http://127.0.0.1:${site.port}`;
  beforeAll(() => {
    for (const [, path] of requesting('ORIGIN').matchAll(/ORIGIN([\w/-]+)/g)) {
      const handler = (response) => {
        askedOfSite.push(path);
        response.writeHead(200, { 'content-type': 'text/css' }).end(path === '/asked/style' ? 'h1 { color: red }' : '');
      };
      site.serve(handler, path);
    }
  });
  const quiet = (tab) => tab.frames()[1].evaluate(() => document.fonts.ready.then(() => {}));

  test('loads nothing until the box is ticked, then only styles and pictures, and never from the service', async () => {
    const tab = await open(app);
    const toService = site.serve((response) => {
      askedOfSite.push('/redirect');
      response.writeHead(302, { location: `${app.listeningOrigin}/asked/by-redirect` }).end();
    });
    const namingService = site.serve((response) => {
      askedOfSite.push('/naming');
      const css = `@import "${app.listeningOrigin}/asked/by-style"; ul { background: url(${app.listeningOrigin}/asked) }`;
      response.writeHead(200, { 'content-type': 'text/css' }).end(css);
    });
    const before = `${[app.listeningOrigin, '', siteOrigin()].map(requesting).join('')}
      <img src="${toService}"><link rel="stylesheet" href="${namingService}">`;
    await openFile(tab, shopPage(TEAS, { before, head: `<base href="${app.listeningOrigin}/">` }));
    await quiet(tab);
    expect([await column(tab, 'title'), site.connections]).toEqual([TEAS, 0]);

    await tab.getByLabel('Load remote styles and pictures').check();
    await until(() => new Set(askedOfSite).size >= 7);
    await quiet(tab);
    expect(await drawn(tab, 'h1').evaluate((heading) => getComputedStyle(heading).color)).toBe('rgb(255, 0, 0)');

    await press(tab, 'Forum');
    expect(await tab.getByLabel('Load remote styles and pictures').isChecked()).toBe(false);
    expect([...new Set(askedOfSite)].sort()).toEqual([
      ...['background', 'font', 'import', 'picture', 'style'].map((name) => `/asked/${name}`),
      '/naming',
      '/redirect',
    ]);
    expect(askedOfService).toEqual([]);
  });

  test('runs no script and goes nowhere', async () => {
    const tab = await open(app);
    const run = 'top.ran = true';
    const away = `${app.listeningOrigin}/never`;
    const before = `<script>${run}</script><img src="data:," onerror="${run}"><svg onload="${run}"></svg>
      <svg><x:script>${run}</x:script></svg><details open ontoggle="${run}"></details>
      <img name="documentElement"><img name="elementFromPoint"><input autofocus onfocus="${run}">
      <a id="script" href="javascript:${run}" onmouseover="${run}">Script</a>
      <a id="top" href="${away}" target="_top" ping="${away}">Top</a>
      <a id="popup" href="${away}" target="_blank">Popup</a>
      <form action="${away}"><input id="append"><button id="send">Send</button></form>`;
    await openFile(tab, shopPage(TEAS, { before }));
    const addresses = () =>
      tab
        .context()
        .pages()
        .flatMap((page) => page.frames().map((frame) => frame.url()));
    const atFirst = addresses();
    for (const target of ['#script', '#top', '#popup', '#send']) await clickDrawn(tab, target);
    await tab.locator('#viewport').press('Tab');
    expect(await tab.evaluate(() => document.activeElement.textContent)).toBe('Click two records');
    expect([await tab.evaluate(() => window.ran), addresses(), askedOfService]).toEqual([undefined, atFirst, []]);
    expect(await column(tab, 'title')).toEqual(TEAS);
  });

  test('could run no script even if one got into the frame', async () => {
    const tab = await open(app);
    const ran = await tab.evaluate(() => {
      const frame = document.querySelector('iframe').contentDocument;
      frame.body.append(Object.assign(frame.createElement('script'), { textContent: 'top.ran = true' }));
      return window.ran;
    });
    expect(ran).toBeUndefined();
  });

  test('has its text shown as text', async () => {
    const tab = await open(app);
    const names = TEAS.map((name) => `<img src=x onerror=alert(1)> ${name}`);
    await openFile(tab, shopPage(names.map((name) => name.replace('<', '&lt;'))), '<b>page</b>.html');
    await press(tab, 'Train on this list');
    await settled(tab);
    expect([await column(tab, 'title'), await tab.textContent('#page-title')]).toEqual([names, '<b>page</b>.html']);
    expect(await tab.textContent('#train-lists')).toContain(names[0]);
    expect(await tab.locator('main img, main b, dialog img').count()).toBe(0);
  });
});
