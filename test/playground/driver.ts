import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { parse } from 'csv-parse/sync';
import { openBrowser } from '../support/browser.ts';

const WINDOW = { width: 1360, height: 800 };

/** Takes back what a test has set on the screen. Its page stays open. */
function clearScreen() {
  for (const dialog of document.querySelectorAll('dialog[open]')) dialog.close();
  document.querySelector('#picking:not([hidden]) #picking-end')?.click();
  document.querySelector('#column-note button')?.click();
  const form = document.querySelector('#settings');
  const state = () => String([...form.elements].map(({ value, checked }) => [value, checked]));
  const before = state();
  form.reset();
  if (state() !== before) form.dispatchEvent(new Event('change'));
}

/**
 * One Chromium and one tab for the enclosing block, since loading the playground costs more than most tests. The function
 * gives that tab at an app's or an address's playground, with no settings or columns and with any page open. With `anew`
 * it is loaded again, and so has no key and shows its first sample.
 */
export function playgroundTabs() {
  let chromium: Awaited<ReturnType<typeof openBrowser>>;
  const errors = [];
  beforeAll(async () => {
    chromium = await openBrowser();
    await chromium.tab.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    chromium.tab.setDefaultTimeout(100_000);
    chromium.tab.on('pageerror', (error) => errors.push(error.message));
  });
  afterEach(async () => {
    await chromium.tab.unrouteAll({ behavior: 'ignoreErrors' });
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => chromium.close());

  return async (app, { anew = false, viewport = WINDOW, colorScheme = 'light' } = {}) => {
    const [{ tab }, { href }] = [chromium, new URL(app.listeningOrigin ?? app)];
    await Promise.all([tab.setViewportSize(viewport), tab.emulateMedia({ colorScheme, reducedMotion: 'reduce' })]);
    if (anew || tab.url() !== href) {
      // The same address again would be a reload, which keeps the page.
      if (tab.url() === href) await tab.goto('about:blank');
      await tab.goto(href);
    } else await tab.evaluate(clearScreen);
    await settled(tab);
    return tab;
  };
}

/** Waits until no work is in progress and its result has been painted. */
export const settled = (tab): Promise<void> =>
  tab.evaluate(async () => {
    const main = document.querySelector('main');
    const watch = (resolve) => new MutationObserver(resolve).observe(main, { attributeFilter: ['aria-busy'] });
    while (main.ariaBusy !== 'false') await new Promise(watch);
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  });

export async function press(tab, name: string) {
  await tab.getByRole('button', { name, exact: true }).click();
  await settled(tab);
}

export async function openAddress(tab, url: string) {
  await tab.getByLabel('Page address').fill(url);
  await tab.keyboard.press('Enter');
  await settled(tab);
}

export async function paste(tab, html: string, address?: string) {
  await press(tab, 'Paste HTML');
  await tab.getByLabel('The page’s HTML').fill(html);
  if (address) await tab.getByLabel('Its address').fill(address);
  await tab.getByLabel('Its address').press('Enter');
  await settled(tab);
}

export async function openFile(tab, content: string | Buffer, name = 'page.html') {
  await tab.locator('#file').setInputFiles({ name, mimeType: 'text/html', buffer: Buffer.from(content) });
  await settled(tab);
}

/** An element of the page as it is drawn. */
export const drawn = (tab, selector: string) => tab.frameLocator('#viewport iframe').locator(selector);

/** Its middle, in the tab's pixels. */
export async function middleOf(locator): Promise<[number, number]> {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

export async function clickDrawn(tab, selector: string) {
  await tab.mouse.click(...(await middleOf(drawn(tab, selector))));
  await settled(tab);
}

/** Clicks a value in the page, and makes it the column of this name. */
export async function nameValue(tab, selector: string, name: string) {
  await press(tab, 'Click a value');
  await clickDrawn(tab, selector);
  await tab.getByLabel('Column name').fill(name);
  await press(tab, 'Use it');
}

/** The texts under one heading of the table. */
export async function column(tab, name: string): Promise<string[]> {
  const at = (await tab.locator('#table-head th').allTextContents()).indexOf(name);
  return at < 0 ? [] : tab.locator(`#table-body tr > :nth-child(${at + 1})`).allTextContents();
}

export const clipboard = async (tab, button: string): Promise<string> => {
  await tab.evaluate(() => document.querySelector('#export-note').replaceChildren());
  await press(tab, button);
  await tab.locator('#export-note', { hasText: 'Copied' }).waitFor();
  return tab.evaluate(() => navigator.clipboard.readText());
};

/** The answer that the copied command gets. */
export async function runCurl(tab, { env = {}, cwd = undefined } = {}) {
  const options = { env: { PATH: process.env.PATH, ...env }, cwd };
  return JSON.parse((await promisify(execFile)('sh', ['-c', await clipboard(tab, 'Copy curl')], options)).stdout);
}

export async function downloaded(tab, button: string) {
  const [download] = await Promise.all([tab.waitForEvent('download'), press(tab, button)]);
  return readFile(await download.path(), 'utf8');
}

export const downloadedRows = async (tab): Promise<string[][]> =>
  parse(await downloaded(tab, 'Download CSV'), { bom: true });

/** The table's heading and its rows, without their numbers. */
export const shownRows = (tab): Promise<string[][]> =>
  tab
    .locator('#table-head, #table-body tr')
    .evaluateAll((rows) => rows.map(({ cells }) => [...cells].slice(1).map((cell) => cell.textContent)));

export const focused = (tab): Promise<string> =>
  tab.evaluate(() => document.activeElement.id || document.activeElement.localName);

export async function enterKey(tab, key: string) {
  await tab.getByLabel('Key', { exact: true }).fill(key);
  await tab.keyboard.press('Enter');
  await tab.waitForFunction(
    () => !document.querySelector('#key-dialog').open || document.querySelector('#key-failure').textContent,
  );
  await settled(tab);
}

export async function trained(tab) {
  await tab.locator('#train-note', { hasText: 'as the model' }).waitFor();
  await settled(tab);
}

export async function train(tab, name: string) {
  await press(tab, 'Train on this list');
  await tab.getByLabel('Model name').fill(name);
  await press(tab, 'Train');
  await trained(tab);
}

const AXE = createRequire(import.meta.url).resolve('axe-core/axe.min.js');

/** Of the screen as it is now, but for the drawn page, which is not ours. */
export async function expectAccessible(tab) {
  if (!(await tab.evaluate(() => 'axe' in window))) await tab.evaluate(await readFile(AXE, 'utf8'));
  const { violations } = await tab.evaluate(async () => {
    await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
    return window.axe.run({ iframes: false, resultTypes: ['violations'] });
  });
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(', ')}`)).toEqual([]);
}

/** Serves HTML from a `testSite`, and gives its address. */
export const servePage = (site, body: string | Buffer, path = undefined, headers = {}): string =>
  site.serve((response) => response.writeHead(200, { 'content-type': 'text/html', ...headers }).end(body), path);

/** A shop's page with one card for each name. */
export function shopPage(names: string[], { head = '', before = '' } = {}) {
  const cards = names.map(
    (name, i) => `<li class="card"><h2><a href="/p/${i}">${name}</a></h2><span class="price">€${i + 1}.50</span></li>`,
  );
  return `<!doctype html><head>${head}</head><body>${before}<main><h1>Shop</h1><ul>${cards.join('')}</ul></main>`;
}

export const TEAS = ['Sencha', 'Assam', 'Oolong', 'Hojicha', 'Keemun'];

/** Each record's `data` in an answer. */
export const dataOf = ({ regions }) => regions.flatMap(({ records }) => records.map(({ data }) => data));

/** The table on screen, in the form of `dataOf` with texts for values. */
export async function expectShown(tab, answer) {
  const rows = dataOf(answer);
  const texts = rows.map((row) => Object.values(row).map((value) => String(value ?? '')));
  expect([Object.keys(rows[0]), ...texts]).toEqual(await shownRows(tab));
}
