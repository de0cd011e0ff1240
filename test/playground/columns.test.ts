import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listeningApp, postJson, testSite } from '../support/app.ts';
import { describeWith } from '../support/programs.ts';
import {
  clickDrawn,
  clipboard,
  column,
  dataOf,
  downloaded,
  downloadedRows,
  drawn,
  expectAccessible,
  expectShown,
  focused,
  nameValue,
  openAddress,
  openFile,
  paste,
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

const comment = (author: string, day: number, replies = '') =>
  `<li class="comment"><article><a class="author" href="/u/${author}">${author}</a> <span class="date">${day} March</span>
   <p class="text">I steep mine for ${day} minutes, and it has never once been bitter.</p></article>
   ${replies && `<ol class="replies">${replies}</ol>`}</li>`;
const THREAD = `<!doctype html><main><h1>Steeping</h1><ol class="comments">
  ${comment('ann', 3, comment('bo', 4) + comment('cy', 5))}${comment('di', 6, comment('ed', 7))}${comment('flo', 8)}</ol></main>`;

/** Each card has a second name, a second price and a second link. */
function farmPage(farms: string[]) {
  const cards = farms.map(
    (farm, i) => `<li class="card"><h2><a href="/p/${farm}">${TEAS[i]}</a></h2><span class="price">€${i + 1}.50</span>
      <p><a class="grower" href="/farm/${farm}">${farm}</a></p><p><small>€${i + 1}5.00 a kilo</small></p></li>`,
  );
  return `<!doctype html><meta charset="utf-8"><main><h1>Shop</h1><ul>${cards.join('')}</ul></main>`;
}
const FARMS = ['Uji', 'Halmari', 'Alishan', 'Yame', 'Qimen'];

/** Its notes have no names. A later page has others before them. */
function notesPage(isLater: boolean) {
  const verbs = ['Picked in', 'Grown above', 'Rolled at', 'Dried near', 'Packed by'];
  const cards = FARMS.map(
    (farm, i) => `<li class="card"><h2><a href="https://shop.test/${i}">${TEAS[i]} of the first flush</a></h2>
      ${isLater ? `<div><i>${['Mild', 'Malty', 'Floral', 'Smoky', 'Sweet'][i]}</i></div><p>${['Green', 'Black', 'Blue', 'Brown', 'Red'][i]}</p>` : ''}
      <span class="price">€${i + 1}.50</span><div><u>${verbs[i]} ${farm}</u></div></li>`,
  );
  return `<!doctype html><meta charset="utf-8"><main><h1>Shop</h1><ul>${cards.join('')}</ul></main>`;
}

/** A search marks words in its titles, cents stand apart, and two books are reduced. A later page has one more link. */
function bookPage(isLater: boolean) {
  const formats = isLater
    ? ['Audio', 'Paper', 'Cloth', 'Spiral', 'Board']
    : ['Cloth', 'Audio', 'Board', 'Paper', 'Spiral'];
  const cards = FARMS.map(
    (farm, i) => `<li class="card"><h2><a href="/p/${farm}">The <em>tea</em> of ${farm}</a></h2>
      ${isLater ? `<div><a href="/r/${i}">4.${i} out of 5 stars</a></div>` : ''}<div><a href="/f/${i}"><b>${formats[i]}</b></a></div>
      <p>${i % 3 ? '' : `<del class="was">$6${i}.00</del>`} <span class="price">$<strong>4${i}</strong><sup>99</sup></span></p></li>`,
  );
  return `<!doctype html><meta charset="utf-8"><main><h1>Books</h1><ul>${cards.join('')}</ul></main>`;
}

describeWith('chromium')('the columns', () => {
  const open = playgroundTabs();
  const app = listeningApp({ SKOGA_FETCH_ALLOW: '127.0.0.1' });
  const site = testSite();

  async function expectExports(tab, page, options = {}) {
    const schema = JSON.parse(await clipboard(tab, 'Copy schema'));
    await expectShown(tab, (await postJson(app, { ...page, schema })).json());
    await expectShown(tab, JSON.parse(await downloaded(tab, 'Download JSON')));
    await expectShown(tab, await runCurl(tab, options));
  }

  test('the CSV is the table', async () => {
    const tab = await open(app, { anew: true });
    const expectSame = async () => expect(await downloadedRows(tab)).toEqual(await shownRows(tab));
    await expectSame();

    await press(tab, 'Table');
    expect((await shownRows(tab))[0].slice(0, 7)).toEqual([
      'departs',
      'from',
      'to',
      'vessel',
      'crossing',
      'fare',
      'price',
    ]);
    expect(await column(tab, 'title')).toEqual([]);
    await expectSame();

    await openFile(tab, THREAD);
    expect(await column(tab, 'replyTo')).toEqual(['', '0', '0', '', '3', '']);
    await expectSame();
    await openFile(tab, THREAD.replace(/(\d) March/g, '0$1/02/2020'));
    expect([await column(tab, 'date'), (await column(tab, 'dateText'))[0]]).toEqual([[], '03/02/2020']);
    await expectSame();

    await openFile(tab, shopPage(['Thé, "vert"', '茶 😀', ...TEAS]).replace(/€(\d)\.50/g, '¥$1,200'));
    expect((await column(tab, 'price'))[0]).toBe('1200');
    await expectSame();

    await openFile(tab, shopPage(['=1+1', ...TEAS]));
    expect((await downloadedRows(tab))[1][0]).toBe("'=1+1");
  });

  test('the schema, the JSON and curl give a runner-up as it is shown', async () => {
    const tab = await open(app);
    await press(tab, 'Shop');
    await tab.getByRole('radio', { name: /Runner-up.*How hot/ }).check();
    const { body: html } = await app.inject('/playground/files/playground/samples/shop.html');
    await expectExports(tab, { html, url: 'https://kettle-and-leaf.example/tea' });
    expect(await drawn(tab, await clipboard(tab, 'Copy selector')).count()).toBe(4);

    await press(tab, 'Papers');
    expect([await tab.isDisabled('#copy-selector'), await tab.innerText('#export-reasons')]).toEqual([
      true,
      'No CSS selector matches exactly these records.',
    ]);
  });

  test('a list in JSON opens without its flags, and its exports give it, from a windows-1252 file too', async () => {
    const tab = await open(app);
    const flags = (i) => Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`flag${n}`, (i + n) % 2 === 0]));
    const products = FARMS.map((name, i) => ({ name: `Thé ${name}`, price: i + 1.5, ...flags(i), weight: 50 + i }));
    const script = `<script type="application/json">${JSON.stringify({ products })}</script>`;
    const both = shopPage(['Maté', ...TEAS], { head: `<meta charset="windows-1252">${script}` }).replaceAll('€', '$');
    const cwd = mkdtempSync(join(tmpdir(), 'skoga-curl-'));
    writeFileSync(join(cwd, 'page.html'), both, 'latin1');
    await tab.getByLabel('Look in').selectOption('json');
    await openFile(tab, Buffer.from(both, 'latin1'));
    expect((await shownRows(tab)).slice(0, 2)).toEqual([
      ['title', 'price', 'weight'],
      ['Thé Uji', '1.5', '50'],
    ]);
    await expectExports(tab, { html: both }, { cwd }).finally(() => rmSync(cwd, { recursive: true }));
  });

  test('they are renamed, removed, moved and added, and every export follows', async () => {
    const tab = await open(app);
    const url = servePage(site, farmPage(FARMS));
    await openAddress(tab, url);
    await press(tab, 'Edit columns');
    await expectAccessible(tab);
    for (const name of (await shownRows(tab))[0]) {
      if (!['title', 'price'].includes(name)) await press(tab, `Remove ${name}`);
    }
    expect(await focused(tab)).toBe('column-add');
    await press(tab, 'Move price up');
    await tab.getByLabel('Name of title').fill('price');
    await press(tab, 'Apply');
    expect(await tab.textContent('#column-failure')).toContain('Two columns are named “price”');
    await tab.getByLabel('Name of title').fill('tea');
    await press(tab, 'Add a column');
    const added = tab.locator('#column-rows li').last();
    await added.locator('input').fill('farm');
    await added.locator('select').first().selectOption('fields.grower');
    await press(tab, 'Apply');

    const rows = TEAS.map((tea, i) => ({ price: i + 1.5, tea, farm: FARMS[i] }));
    const table = [['price', 'tea', 'farm'], ...rows.map((row) => Object.values(row).map(String))];
    expect([await shownRows(tab), await downloadedRows(tab)]).toEqual([table, table]);
    expect([dataOf(JSON.parse(await downloaded(tab, 'Download JSON'))), dataOf(await runCurl(tab))]).toEqual([
      rows,
      rows,
    ]);
    const schema = JSON.parse(await clipboard(tab, 'Copy schema'));
    expect((await postJson(app, { url, schema, format: 'csv' })).body).toBe(await downloaded(tab, 'Download CSV'));

    await press(tab, 'Edit columns');
    await press(tab, 'Reset');
    expect((await shownRows(tab))[0].slice(0, 3)).toEqual(['title', 'price', 'currency']);
  });

  test('those that have only a number keep their place, over files and Back, until they are cleared', async () => {
    const tab = await open(app);
    await openFile(tab, notesPage(false));
    const [names, first] = await shownRows(tab);
    const key = names[first.indexOf('Picked in Uji')];
    expect(key).toMatch(/_\d$/);
    const copied = JSON.parse(await clipboard(tab, 'Copy schema'));
    const later = (await postJson(app, { html: notesPage(true), schema: copied })).json().regions[0].records[0];
    expect([later.data[key], later.fields[key] === later.data[key]]).toEqual(['Picked in Uji', false]);
    await press(tab, 'Edit columns');
    await tab.getByLabel(`Name of ${key}`).fill('note');
    await press(tab, 'Apply');
    await openFile(tab, notesPage(true), 'second.html');
    expect(await tab.getByRole('link', { name: 'API docs' }).getAttribute('target')).toBe('_blank');
    await tab.goto('about:blank');
    await tab.goBack();
    await settled(tab);
    expect([await tab.textContent('#page-title'), (await column(tab, 'note'))[0]]).toEqual([
      'second.html',
      'Picked in Uji',
    ]);
    await openFile(tab, THREAD);
    expect(await tab.textContent('#column-note')).toMatch(/This list has no values for .*note/);
    await press(tab, 'Clear them');
    expect((await column(tab, 'author'))[0]).toBe('ann');
  });

  test('a clicked column is a place, also in the schema, and lasts on a pasted page and with an address', async () => {
    const tab = await open(app);
    await openFile(tab, bookPage(false));
    await nameValue(tab, 'b >> nth=0', 'format');
    const schema = JSON.parse(await clipboard(tab, 'Copy schema'));
    const formats = ['Audio', 'Paper', 'Cloth', 'Spiral', 'Board'];
    expect(dataOf((await postJson(app, { html: bookPage(true), schema })).json()).map(({ format }) => format)).toEqual(
      formats,
    );
    await openFile(tab, bookPage(true), 'second.html');
    expect(await column(tab, 'format')).toEqual(formats);
    await press(tab, 'Give its address');
    await tab.getByLabel('The address that its links').fill('shop.test');
    await press(tab, 'Read again');
    expect(await column(tab, 'format')).toEqual(formats);
    await paste(tab, bookPage(true));
    expect(await column(tab, 'format')).toEqual(formats);
  });

  test('a click takes a whole title or price, and a struck price empties no row', async () => {
    const tab = await open(app);
    await openFile(tab, bookPage(false));
    await nameValue(tab, 'em >> nth=1', 'name');
    expect(await column(tab, 'name')).toEqual(FARMS.map((farm) => `The tea of ${farm}`));
    await nameValue(tab, 'strong >> nth=1', 'price');
    expect(await column(tab, 'price')).toEqual(['40.99', '41.99', '42.99', '43.99', '44.99']);
    await nameValue(tab, 'del >> nth=0', 'price');
    expect(await column(tab, 'price')).toEqual(['60', '41.99', '42.99', '63', '44.99']);
  });

  test('a clicked value corrects a typed field or adds a column, and a model learns both', async () => {
    const tab = await open(app);
    await openAddress(tab, servePage(site, farmPage(FARMS)));
    await press(tab, 'Click a value');
    await clickDrawn(tab, 'h1');
    expect(await tab.textContent('#picking-prompt')).toContain('within an outlined record');
    await clickDrawn(tab, '.grower >> nth=1');
    await press(tab, 'Wider');
    expect(await tab.textContent('#value-title')).toMatch(/Assam.*Halmari/);
    await press(tab, 'Narrower');
    await expectAccessible(tab);
    await tab.getByLabel('Column name').fill('farm');
    await press(tab, 'Use it');
    await nameValue(tab, 'small >> nth=0', 'price');
    await nameValue(tab, '.grower >> nth=2', 'url');
    const firstRow = () => Promise.all(['farm', 'price', 'url'].map(async (name) => (await column(tab, name))[0]));
    const expected = (farm) => [farm, '15', `http://127.0.0.1:${site.port}/farm/${farm}`];
    expect(await firstRow()).toEqual(expected('Uji'));

    await train(tab, 'farms');
    expect(await firstRow()).toEqual(expected('Uji'));
    const url = servePage(site, farmPage(FARMS.toReversed()));
    const [record] = (await postJson(app, { url, model: 'farms' })).json().regions[0].records;
    expect([record.fields.farm, String(record.price.amount), record.url]).toEqual(expected('Qimen'));
  });
});
