// Lists whose pages replace each other at the press of a button.
import { testApp } from '../../support/app.ts';
import { describeWith } from '../../support/programs.ts';
import { shell, teas } from './site.ts';
import { html, json, names, notingSite, RENDERING, render, titlesOf } from './support.ts';

const site = notingSite();
const refused = notingSite('127.0.0.1');
const askedAt = [];

beforeAll(() => {
  const batch = (response, { url }) => {
    askedAt.push(performance.now());
    json(teas(10 * Number(url.split('=')[1]) - 9, 10))(response);
  };
  for (const path of ['/teas', '/private']) site.serve(batch, path);
  site.serve((response) => response.writeHead(503).end(), '/down');
  site.serve(html('User-agent: *\nDisallow: /private'), '/robots.txt');
});

/** Three pages of ten. `pager` is the body of a template string, and `third` is where the last page is loaded from. */
const shop = (pager, { third = '/teas', extra = '' } = {}) =>
  site.serve(
    html(
      shell(
        `let n = 0;
        const next = async () => {
          if (n === 3) return;
          const teas = await (await fetch((n === 2 ? '${third}' : '/teas') + '?n=' + (n + 1))).json();
          n++;
          root.innerHTML = '';
          show(teas);
          bar.innerHTML = \`${pager}\`;
        };
        next();`,
        `<div id="bar"></div>${extra}`,
      ),
    ),
  );
const NEXT = `<button onclick="next()" \${n === 3 ? 'disabled' : ''}>Next</button>`;
const COUNTED = `<span>Page \${n} of 3</span> ${NEXT}`;

describeWith('chromium')('a scripted Next', () => {
  // With one turn, a tab that a list left open would hold up every later test.
  const app = testApp({ ...RENDERING, SKOGA_MAX_RENDERS: '1' });
  const follow = (url, options = {}) => render(app, url, { maxPages: 10, delayMs: 0, ...options });

  test('gives every page, at the pace that was asked for', async () => {
    askedAt.length = 0;
    const response = await follow(shop(COUNTED), { delayMs: 1500 });
    expect(titlesOf(response)).toEqual(names(1, 30));
    expect(response.json()).toMatchObject({ stopped: 'last-page', complete: true, repeats: 0, warnings: [] });
    expect(response.json().pages.map(({ records }) => records)).toEqual([10, 10, 10]);
    expect(askedAt[2] - askedAt[1]).toBeGreaterThan(1490);
  });

  test.each([
    [
      "beside data that keeps saying hasNextPage, and a carousel's Next",
      NEXT,
      `<script type="application/json">{"pageInfo": {"hasNextPage": true}}</script>
       <div class="carousel"><button onclick="root.remove()">Next</button></div>`,
    ],
    [
      'as numbers, with an arrow to the last page',
      `<ul class="pagination"><li class="active">\${n}</li>\${n < 3 ? '<li onclick="next()">' + (n + 1) + '</li><li onclick="n = 2; next()">»</li>' : ''}</ul>`,
    ],
    ['as an icon that is never disabled', `<span class="icon-next" onclick="next()">&#xe90a;</span>`],
  ])('is pressed %s', async (_how, pager, extra = '') => {
    const response = await follow(shop(pager, { extra }));
    expect(titlesOf(response)).toEqual(names(1, 30));
    expect(response.json()).toMatchObject({ stopped: 'last-page', complete: true, repeats: 0 });
  });

  test('may lead to another document', async () => {
    const pageOf = (from, pager) => site.serve(html(shell(`show(${JSON.stringify(teas(from))})`, pager)));
    const second = pageOf(7, '');
    const response = await follow(pageOf(1, `<button onclick="location = '${second}'">Weiter</button>`));
    expect([titlesOf(response), response.json().pages[1].url]).toEqual([names(1, 12), second]);
  });

  test.each([
    ['max-pages', () => '/teas', { maxPages: 2 }],
    ['robots', () => '/private'],
    ['failed', () => '/down'],
    ['failed', () => `${refused.origin}/teas`],
  ])('stops as %s before a page that it may not or cannot get', async (stopped, third, options = {}) => {
    site.requests.length = 0;
    const response = await follow(shop(NEXT, { third: third() }), options);
    expect(titlesOf(response)).toEqual(names(1, 20));
    expect(response.json()).toMatchObject({ stopped, complete: false, nextPage: null });
    expect([site.asked('/private').length, refused.connections]).toEqual([0, 0]);
    expect(site.asked('/down').length).toBeLessThan(2);
  });

  test('that does nothing leaves more available', async () => {
    const response = await follow(shop(`<span>Page 1 of 3</span> <button>Next</button>`));
    expect(titlesOf(response)).toEqual(names(1, 10));
    expect(response.json()).toMatchObject({ stopped: 'more-available', complete: false });
  });

  test('and a "load more" whose request fails leaves more available', async () => {
    const response = await follow(shop(`<button onclick="load('/down')">Load more</button>`));
    expect(response.json()).toMatchObject({ stopped: 'more-available', complete: false });
    expect(response.body).toContain('answered with status 503');
  });
});
