import { postJson, testApp } from '../../support/app.ts';
import { describeWith } from '../../support/programs.ts';
import { shell, teas } from './site.ts';
import { html, json, names, notingSite, RENDERING, redirect, render, titlesOf } from './support.ts';

const site = notingSite();
/** Another port of the same host. */
const other = notingSite();
const page = (script, afterList?) => site.serve(html(shell(script, afterList)));
const cookiesOf = ({ headers }) =>
  Buffer.from(headers.cookie ?? '', 'latin1')
    .toString()
    .split('; ')
    .sort();

beforeAll(() => {
  for (const each of [site, other]) each.serve(json(teas(1)), '/teas');
});
beforeEach(() => {
  site.requests.length = other.requests.length = 0;
});

describeWith('chromium')('while a page is rendered', () => {
  const app = testApp(RENDERING);
  const headers = { cookie: 'sid=1; lang=en' };
  const socketTo = ({ origin }) =>
    `new Promise((resolve) => { new WebSocket('${origin.replace('http', 'ws')}/socket').onmessage = resolve })`;

  test("the caller's cookie is for its own origin, whose scripts can read it", async () => {
    const frame = other.serve(
      html(`<script>fetch('/read?' + document.cookie).then(() => top.postMessage(0, '*'))</script>`),
    );
    const script = `Promise.allSettled([
        new Promise((resolve) => { onmessage = resolve }),
        fetch('${other.origin}/teas', { credentials: 'include' }),
        fetch('${site.serve(redirect(`${other.origin}/teas`))}', { credentials: 'include' }),
        ${socketTo(other)},
        ${socketTo(site)},
      ]).then(() => { document.cookie = 'lang=de'; load('/teas?' + document.cookie) })`;
    const response = await render(app, page(script, `<iframe src="${frame}"></iframe>`), { headers });
    expect(titlesOf(response)).toEqual(names(1));
    expect(other.requests.map(({ url, headers }) => [url, headers.cookie]).sort()).toEqual(
      [new URL(frame).pathname, '/read', '/socket', '/teas', '/teas'].map((url) => [url, undefined]),
    );
    expect(cookiesOf(site.asked('/socket')[0])).toEqual(['lang=en', 'sid=1']);
    const [last] = site.asked('/teas');
    expect([last.url, cookiesOf(last)]).toEqual(['/teas?sid=1;%20lang=de', ['lang=de', 'sid=1']]);
  });

  test("the caller's cookie does not follow the page to another port", async () => {
    const moved = other.serve(html(shell(`load('/teas')`)));
    expect(titlesOf(await render(app, site.serve(redirect(moved)), { headers }))).toEqual(names(1));
    expect(other.requests.map(({ headers }) => headers.cookie)).toEqual([undefined, undefined]);
  });

  test('what scripts and their requests set or delete holds on the next page, in any alphabet', async () => {
    const setting =
      (...cookies) =>
      (response) =>
        json(teas(1))(response.setHeader('set-cookie', cookies));
    const login = site.serve(setting('token=7; HttpOnly', 'key=8; Path=/api', 'old=; Max-Age=0'));
    site.serve(json(teas(7)), '/api/more');
    const pagerTo = (url) => `<nav class="pagination"><a rel="next" href="${url}">Next</a></nav>`;
    const second = page(`load('/api/more?' + encodeURIComponent(document.cookie))`);
    const script = `document.cookie = 'region=東京'; ${socketTo(site)}.then(() => load('${login}'))`;
    const first = site.serve((response) =>
      html(shell(script, pagerTo(second)))(response.setHeader('set-cookie', 'old=1')),
    );
    const response = await postJson(app, { url: first, render: 'always', maxPages: 2, delayMs: 0 });
    expect(titlesOf(response)).toEqual(names(1, 12));
    expect(cookiesOf(site.asked('/socket')[0])).toEqual(['old=1', 'region=東京']);
    expect(cookiesOf(site.asked(new URL(second).pathname)[0])).toEqual(['region=東京', 'token=7']);
    const [more] = site.asked('/api/more');
    expect(cookiesOf(more)).toEqual(['key=8', 'region=東京', 'token=7']);
    expect(decodeURIComponent(more.url)).toBe('/api/more?region=東京');
  });
});
