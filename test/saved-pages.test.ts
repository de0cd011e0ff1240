// Pages as browsers save them give the rows of the page as it is served.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { extract } from '../src/index.ts';
import { parseLines, testFolder } from './cli/running.ts';
import { column, openFile, playgroundTabs, settled } from './playground/driver.ts';
import { listeningApp, postJson, testSite } from './support/app.ts';
import { describeWith } from './support/programs.ts';
import { FRENCH, savedShop } from './support/saved-shop.ts';

const JAPANESE = ['静岡の煎茶', '宇治の抹茶', '八女の玉露', 'ほうじ茶', '玄米茶ソフト'];
const LONG_STYLE = `<style>${'.card { margin: 0 }\n'.repeat(200)}</style>`;

const app = listeningApp({ SKOGA_FETCH_ALLOW: '127.0.0.1' });
const folder = testFolder();

/** Node has no encoder for legacy charsets, so each character is looked up among those that it decodes. */
function encode(text: string, charset: string): Buffer {
  if (charset === 'utf-8') return Buffer.from(text);
  const decoder = new TextDecoder(charset);
  const bytesOf = new Map();
  for (let code = 0xffff; code > 0; code--) {
    const bytes = code > 0xff ? [code >> 8, code & 0xff] : [code];
    bytesOf.set(decoder.decode(Uint8Array.from(bytes)), bytes);
  }
  // Node 20 reads windows-1252 as Latin-1.
  return Buffer.from([...text].flatMap((character) => bytesOf.get(character) ?? (character === '’' && 0x92)));
}

const post = async (payload, query = '', type = 'text/html') =>
  (await app.inject({ method: 'POST', url: `/extract${query}`, payload, headers: { 'content-type': type } })).json();
const recordsOf = ({ regions }) => regions[0].records;
const titlesOf = (answer) => recordsOf(answer).map(({ title }) => title);
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

describeWith('chromium')('what Chromium saves', () => {
  const site = testSite();
  const openPlayground = playgroundTabs();
  const picture = '<svg xmlns="http://www.w3.org/2000/svg"/>';
  for (const n of [1, 2, 3, 4, 5]) {
    site.serve((response) => response.setHeader('content-type', 'image/svg+xml').end(picture), `/img/${n}.svg`);
  }
  site.serve((response) => response.writeHead(404).end(), '/favicon.ico');

  /** As "a single file", and as "HTML only", which is a download of the page. */
  async function save(tab, url: string) {
    await tab.goto(url);
    const { data } = await (await tab.context().newCDPSession(tab)).send('Page.captureSnapshot');
    const downloading = tab.waitForEvent('download');
    await tab.evaluate(() => Object.assign(document.createElement('a'), { href: location.href, download: '' }).click());
    return { mhtml: Buffer.from(data), html: readFileSync(await (await downloading).path()) };
  }

  test.each([
    ['utf-8', JAPANESE, ''],
    ['windows-1252', FRENCH, '<meta http-equiv="Content-Type" content="text/html; charset=windows-1252">'],
    ['shift_jis', JAPANESE, `${LONG_STYLE}<meta charset="shift_jis">`],
  ])("in %s gives the served page's rows in every front end", async (charset, names, head) => {
    const url = site.serve((response) => {
      const page = savedShop(names, `${head}<link rel="canonical" href="${url}">`);
      response.setHeader('content-type', `text/html; charset=${charset}`).end(encode(page, charset));
    }, `/${charset}/`);
    const served = (await postJson(app, { url })).json();
    const rows = recordsOf(served);
    expect(titlesOf(served)).toEqual(names);
    expect(rows[0]).toMatchObject({ url: `${url}p/1?from=list&n=1`, image: new URL('/img/1.svg', url).href });

    const tab = await openPlayground(app);
    const { mhtml, html } = await save(tab, url);
    folder.write({ [`${charset}/a.mhtml`]: mhtml, [`${charset}/b.html`]: html });
    const { stdout } = await folder.run(['extract', charset, '-f', 'ndjson']);
    expect(parseLines(stdout)).toMatchObject([...rows, ...rows]);

    for (const [saved, name, type] of [
      [mhtml, 'a.mhtml', 'multipart/related'],
      [html, 'b.html', 'text/html'],
    ]) {
      expect(await post(saved, '', type)).toMatchObject({
        nextPage: served.nextPage,
        warnings: [],
        regions: [{ records: rows }],
      });
      expect(recordsOf(extract(saved))).toEqual(rows);
      await tab.goto(app.listeningOrigin);
      await settled(tab);
      await openFile(tab, saved, name);
      expect([await column(tab, 'title'), await column(tab, 'url')]).toEqual([names, rows.map(({ url }) => url)]);
    }
    expect(recordsOf((await postJson(app, { html: mhtml.toString() })).json())).toEqual(rows);
  });

  test('keeps the cards of shadow roots', async () => {
    const card = (name, i) =>
      `<tea-card><template shadowrootmode="open"><h2><a href="/p/${i}"><slot></slot></a></h2><p>€${i + 4}.50</p></template>${name}</tea-card>`;
    const html = `<meta charset="utf-8"><main><h1>Teas</h1><div>${FRENCH.map(card).join('')}</div></main>`;
    const url = site.serve((response) => response.setHeader('content-type', 'text/html').end(html));
    const { mhtml } = await save(await openPlayground(app), url);
    expect(titlesOf(extract(mhtml))).toEqual(FRENCH);
  });
});

// Each was saved from savedShop(FRENCH), served in windows-1252. No browser offers these forms to a script.
describe.each(['chromium-complete', 'firefox-complete', 'singlefile'])('a page saved by %s', (name) => {
  const url = 'http://127.0.0.1:18473/teas/';

  test("gives the served page's rows, and no address for a picture that it took a copy of", () => {
    const saved = extract(readFileSync(new URL(`fixtures/saved/${name}.html`, import.meta.url)));
    const served = extract(savedShop(FRENCH), { url });
    expect(titlesOf(saved)).toEqual(FRENCH);
    expect(recordsOf(saved)).toEqual(recordsOf(served).map((record) => ({ ...record, image: null })));
    expect([saved.nextPage, saved.warnings]).toEqual([`${url}?page=2`, []]);
  });
});

describe('the base', () => {
  const CHROME = '<!-- saved from url=(0025)https://tea.example/shop/ -->';
  const CANONICAL = '<link rel="Canonical" href="https://tea.example/all/">';
  const MHTML = `Content-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\nContent-Location: https://tea.example/shop/\n\n${savedShop(FRENCH, CANONICAL)}\n--b--`;
  const site = testSite();
  const firstUrl = (html, options = {}) => recordsOf(extract(html, options))[0].url;

  test.each([
    ["Chrome's comment", CHROME + savedShop(FRENCH, CANONICAL), 'shop'],
    [
      "SingleFile's",
      `<!--\r\n Page saved with SingleFile \r\n url: https://tea.example/shop/ \r\n-->${savedShop(FRENCH)}`,
      'shop',
    ],
    ["MHTML's location", MHTML, 'shop'],
    ['the canonical link', `<!-- saved from url=(0014)about:internet -->${savedShop(FRENCH, CANONICAL)}`, 'all'],
  ])('is %s, unless the caller gives one', (_case, html, path) => {
    expect(firstUrl(html)).toBe(`https://tea.example/${path}/p/1?from=list&n=1`);
    expect(firstUrl(html, { url: 'https://other.example/' })).toBe('https://other.example/p/1?from=list&n=1');
  });

  test("of an archive that is fetched is still the archive's own", async () => {
    const url = site.serve((response) => response.setHeader('content-type', 'multipart/related').end(MHTML));
    expect(recordsOf((await postJson(app, { url })).json())[0].url).toBe('https://tea.example/shop/p/1?from=list&n=1');
  });

  test('is missed, with a warning, only where a link needs it', () => {
    const answer = extract(savedShop(FRENCH));
    expect([recordsOf(answer)[0].url, codesOf(answer)]).toEqual([null, ['no-base-url']]);
    expect(codesOf(extract(savedShop(FRENCH).replace(/(href|src)="\/?/g, '$1="https://tea.example/')))).toEqual([]);
  });
});

describe.each([
  ['none', ''],
  ['a wrong one', '<meta charset="windows-1251">'],
])('`charset` mends a page that declares %s', (_case, head) => {
  const site = testSite();
  const bytes = encode(savedShop(JAPANESE, head), 'shift_jis');

  test('in /extract, posted or fetched', async () => {
    const url = site.serve((response) => response.setHeader('content-type', 'text/html; charset=utf-8').end(bytes));
    expect(titlesOf(await post(bytes))).not.toEqual(JAPANESE);
    expect(titlesOf(await post(bytes, '?charset=shift_jis', 'text/html; charset=utf-8'))).toEqual(JAPANESE);
    expect(titlesOf((await postJson(app, { url, charset: 'shift_jis' })).json())).toEqual(JAPANESE);
  });

  test('in the command and the library', async () => {
    const { stdout } = await folder.run(['extract', '--charset', 'shift_jis', '-f', 'json'], {
      input: gzipSync(bytes),
    });
    expect(titlesOf(JSON.parse(stdout))).toEqual(JAPANESE);
    expect(titlesOf(extract(bytes, { charset: 'shift_jis' }))).toEqual(JAPANESE);
  });

  test('and leaves text as it is', async () => {
    const html = savedShop(JAPANESE, head);
    expect(titlesOf((await postJson(app, { html, charset: 'shift_jis' })).json())).toEqual(JAPANESE);
  });
});
