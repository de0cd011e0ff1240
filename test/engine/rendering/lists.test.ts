import { gzipSync } from 'node:zlib';
import { expectProblem, listPage, postJson, testApp } from '../../support/app.ts';
import { describeWith } from '../../support/programs.ts';
import { shell, teas } from './site.ts';
import { html, json, names, notingSite, RENDERING, redirect, render, titlesOf } from './support.ts';

const site = notingSite();
const page = (script, afterList?) => site.serve(html(shell(script, afterList)));
const codesOf = (response) => response.json().warnings.map(({ code }) => code);

beforeAll(() => {
  site.serve(json(teas(1)), '/teas');
  site.serve((response, { url }) => {
    const batch = Number(url.split('=')[1]);
    json(batch < 4 ? teas(1 + 6 * batch) : [])(response);
  }, '/batch');
  site.serve(() => {}, '/hang');
});

describe('with no browser', () => {
  const app = testApp({ SKOGA_FETCH_ALLOW: 'localhost' });

  test('`always` says how to set one up', async () => {
    expectProblem(await render(app, page('')), 400, 'invalid-request', 'Set SKOGA_BROWSER');
  });

  test('`auto` keeps its warning', async () => {
    const response = await render(app, page(`load('/teas')`), { render: 'auto' });
    expect([response.json().rendered, codesOf(response)]).toEqual([false, ['script-rendered']]);
  });
});

describeWith('chromium')('a rendered page', () => {
  const app = testApp(RENDERING);

  test('gives the list that arrives by fetch, and loads no pictures, fonts or media', async () => {
    const extras = `<style>@font-face { font-family: f; src: url(/f.woff2) } body { font-family: f }</style>
      <video src="/film.mp4" autoplay></video>`;
    site.requests.length = 0;
    const url = page(`load('/teas')`, extras);
    const response = await render(app, url);
    expect(titlesOf(response)).toEqual(names(1));
    expect(response.json()).toMatchObject({ rendered: true, url, warnings: [] });
    expect(response.json().regions[0].records[0]).toMatchObject({
      url: `${site.origin}/tea/1`,
      image: `${site.origin}/tea/1.jpg`,
      price: { amount: 1.5, currency: 'EUR' },
    });
    expect(site.requests.map(({ url }) => site.origin + url)).toEqual([url, `${site.origin}/teas`]);
  });

  test('is rendered under `auto` only where it is a shell', async () => {
    const built = await render(app, page(`load('/teas')`), { render: 'auto' });
    expect([built.json().rendered, titlesOf(built), codesOf(built)]).toEqual([true, names(1), []]);
    const plain = await render(app, site.serve(html(listPage())), { render: 'auto' });
    expect([plain.json().rendered, titlesOf(plain).length]).toEqual([false, 5]);
  });

  test.each(['always', 'auto'])('may be sent with the request, under `%s`', async (when) => {
    const url = `${site.origin}/never-fetched`;
    const response = await postJson(app, { html: shell(`load('/teas')`), url, render: when });
    expect([titlesOf(response), site.asked('/never-fetched')]).toEqual([names(1), []]);
  });

  test('that is sent with no address gets none', async () => {
    const response = await postJson(app, { html: shell(`show(${JSON.stringify(teas(1))})`), render: 'always' });
    expect([titlesOf(response), response.json().url]).toEqual([names(1), null]);
    expect(response.body).not.toContain('.invalid');
  });

  test.each([
    ['after a timer', `setTimeout(load, 1200, '/teas')`],
    ['behind a dialog and a popup', `alert('Hello'); confirm('18?'); open('/teas'); load('/teas')`],
    ['by WebSocket', `new WebSocket('/socket').onmessage = ({ data }) => show(JSON.parse(data))`],
    [
      'from a worker',
      `const code = 'fetch("' + origin + '/teas").then((r) => r.json()).then(postMessage)';
       new Worker(URL.createObjectURL(new Blob([code]))).onmessage = ({ data }) => show(data)`,
    ],
    [
      'in a shadow tree',
      `fetch('/teas').then((r) => r.json()).then((teas) => {
         root.attachShadow({ mode: 'open' }).innerHTML = '<ul>' + cards(teas) + '</ul>';
       })`,
    ],
    [
      'beside a clock, a poll and a request that hangs',
      `load('/teas'); fetch('/hang');
       setInterval(() => { document.querySelector('footer').textContent = Date.now(); fetch('/teas?' + Date.now()) }, 200)`,
    ],
  ])('gives a list that arrives %s', async (_how, script) => {
    const response = await render(app, page(script));
    expect([titlesOf(response), codesOf(response)]).toEqual([names(1), []]);
  });

  test('waits for the slow half of a list', async () => {
    const slow = site.serve((response) => setTimeout(json(teas(7)), 1200, response));
    expect(titlesOf(await render(app, page(`load('/teas').then(() => load('${slow}'))`)))).toEqual(names(1, 12));
  });

  test('goes through redirects, cookies, POST and compression as in a browser', async () => {
    const api = site.serve(async (response, request) => {
      const { from } = JSON.parse(Buffer.concat(await request.toArray()));
      response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(JSON.stringify(teas(from))));
    }, '/api');
    const moved = site.serve((response) => response.writeHead(307, { location: api }).end());
    const last = page(`load('${moved}', { method: 'POST', body: '{"from": 3}' })`);
    const hop = site.serve(html(`<script>location.replace('${last}')</script>`));
    const response = await render(app, site.serve(redirect(hop, { 'set-cookie': ['a=1', 'b=2'] })));
    expect([titlesOf(response), response.json().url]).toEqual([names(3), last]);
    expect(site.asked('/api')[0].headers.cookie).toBe('a=1; b=2');
    await render(app, last);
    expect(site.asked('/api')[1].headers.cookie).toBeUndefined();
  });

  test('is read in the charset that it declares', async () => {
    const source = `<meta charset="iso-8859-15">${shell(`show(${JSON.stringify(teas(1))})`).replace('€', '\xa4')}`;
    const response = await render(app, site.serve(html(Buffer.from(source, 'latin1'))));
    expect([titlesOf(response), response.json().regions[0].records[0].price.currency]).toEqual([names(1), 'EUR']);
  });

  test("has the request's locale and time zone", async () => {
    const script = `const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions();
      show(${JSON.stringify(teas(1))}.map((tea) => ({ ...tea, name: [tea.name, locale, timeZone].join(' ') })))`;
    const response = await render(app, page(script), { locale: 'de-DE', timezone: 'asia/tokyo' });
    expect(titlesOf(response)[0]).toBe('Thé 1 de-DE Asia/Tokyo');
  });

  test('with no list gives no records, and no advice to render it', async () => {
    const response = await render(app, page(''));
    expect([titlesOf(response), codesOf(response)]).toEqual([[], []]);
  });

  describe('that loads more', () => {
    const more = `let batch = 0; const more = () => load('/batch?n=' + batch++);`;
    const scrolling = `${more} more().then(() =>
      new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && more()).observe(end))`;
    const sentinel = '<div id="end" style="height: 20px"></div><div style="height: 4000px"></div>';

    test('is scrolled `maxPages` times, past a tall footer', async () => {
      const response = await render(app, page(scrolling, sentinel), { maxPages: 3 });
      expect([titlesOf(response), response.json().stopped]).toEqual([names(1, 18), 'max-pages']);
      expect(response.json().pages.map(({ records }) => records)).toEqual([6, 6, 6]);
    });

    test('is not scrolled by default', async () => {
      expect(titlesOf(await render(app, page(scrolling, sentinel)))).toEqual(names(1));
    });

    test('is scrolled inside its box', async () => {
      const script = `${more} more(); root.style = 'height: 500px; overflow: auto';
        root.onscroll = () => root.scrollTop + 505 > root.scrollHeight && more()`;
      expect(titlesOf(await render(app, page(script), { maxPages: 2 }))).toEqual(names(1, 12));
    });

    test('has its button pressed until the list ends, and no link that says the same', async () => {
      const buttons = `<div class="load-more"><button onclick="more().then(() => batch > 3 && this.remove())">Mehr laden</button></div>
        <p>Our story. <a href="/story">See more</a></p><form action="/story"><button hidden>Show more</button></form>`;
      const response = await render(app, page(`${more} more()`, buttons), { maxPages: 10 });
      expect([titlesOf(response), response.json().stopped]).toEqual([names(1, 24), 'last-page']);
      expect(site.asked('/story')).toEqual([]);
    });

    test('and drops the rows that it had gets a warning', async () => {
      const button = `<button onclick="root.innerHTML = ''; more()">Load more</button>`;
      const response = await render(app, page(`${more} more()`, button), { maxPages: 2 });
      expect([titlesOf(response), codesOf(response)]).toEqual([names(1), ['render-incomplete', 'more-available']]);
      expect(response.json()).toMatchObject({ stopped: 'more-available', complete: false });
      expect(response.json().warnings[0].message).toContain('as it loads others. Look for the address');
    });

    test('is followed by its link, where it has one', async () => {
      const second = page(`load('/batch?n=1')`);
      const pager = `<nav class="pagination"><a rel="next" href="${second}">Next</a></nav>`;
      const first = site.serve((response) =>
        html(shell(`load('/batch?n=0')`, pager))(response.setHeader('set-cookie', 'cart=1')),
      );
      const response = await render(app, first, { maxPages: 2 });
      expect(titlesOf(response)).toEqual(names(1, 12));
      expect(response.json().pages.map(({ url }) => url)).toEqual([first, second]);
      expect(site.asked(new URL(second).pathname)[0].headers.cookie).toBe('cart=1');
    });
  });
});
