import { openBrowser } from '../support/browser.ts';

/** One Chromium for the enclosing block. The function opens the app's playground in a tab that lasts for one test. */
export function playgroundTabs() {
  let chromium: Awaited<ReturnType<typeof openBrowser>>;
  const tabs = [];
  const errors = [];
  beforeAll(async () => {
    chromium = await openBrowser();
  });
  afterEach(async () => {
    for (const tab of tabs.splice(0)) await tab.close();
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => chromium.close());

  return async (app, options = {}) => {
    const permissions = ['clipboard-read', 'clipboard-write'];
    const tab = await chromium.browser.newPage({ viewport: { width: 1360, height: 800 }, permissions, ...options });
    tabs.push(tab);
    tab.setDefaultTimeout(100_000);
    tab.on('pageerror', (error) => errors.push(error.message));
    await tab.goto(app.listeningOrigin);
    await settled(tab);
    return tab;
  };
}

/** Waits until no work is in progress and its result has been painted. */
export async function settled(tab) {
  await tab.waitForSelector('main[aria-busy="false"]', { state: 'attached' });
  await tab.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

export async function press(tab, name: string) {
  await tab.getByRole('button', { name, exact: true }).click();
  await settled(tab);
}

export async function openAddress(tab, url: string) {
  await tab.getByLabel('Page address').fill(url);
  await tab.keyboard.press('Enter');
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

/** The texts under one heading of the table. */
export async function column(tab, name: string): Promise<string[]> {
  const at = (await tab.locator('#table-head th').allTextContents()).indexOf(name);
  return at < 0 ? [] : tab.locator(`#table-body tr > :nth-child(${at + 1})`).allTextContents();
}

export const clipboard = async (tab, button: string): Promise<string> => {
  await tab.evaluate(() => navigator.clipboard.writeText(''));
  await press(tab, button);
  await tab.waitForFunction(() => document.querySelector('#toast').textContent.startsWith('Copied'));
  return tab.evaluate(() => navigator.clipboard.readText());
};

/** A shop's page with one card for each name. */
export function shopPage(names: string[], { head = '', before = '' } = {}) {
  const cards = names.map(
    (name, i) => `<li class="card"><h2><a href="/p/${i}">${name}</a></h2><span class="price">€${i + 1}.50</span></li>`,
  );
  return `<!doctype html><head>${head}</head><body>${before}<main><h1>Shop</h1><ul>${cards.join('')}</ul></main>`;
}

export const TEAS = ['Sencha', 'Assam', 'Oolong', 'Hojicha', 'Keemun'];
