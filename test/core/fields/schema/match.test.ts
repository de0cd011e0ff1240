import { extractChecked } from '../../../support/extract.ts';
import { region } from '../rows.ts';
import { columnsOn, pageOf, shop, table, URL } from './lists.ts';

const [text, number, boolean] = ['string', 'number', 'boolean'].map((type) => ({ type }));
const [date, uri] = ['date', 'uri'].map((format) => ({ type: 'string', format }));
const NOTHING = [null, null, null, null, null];

const RICH = shop(
  (i) =>
    `<del>€${i + 9}.00</del><span class="brand"><a href="/brands/${i}">${['Ippo', 'Tocklai', 'Fuzhou', 'Wuyi'][i]}</a></span>` +
    `<p>Net weight: ${i + 1}00 g</p><p>Article no: T-${i}7</p><p class="stock">${i === 1 ? 'Sold out' : 'In stock'}</p>` +
    `<div class="tags"><a href="/t/a${i}">loose</a><a href="/t/b">${i % 2 ? 'black' : 'green'}</a></div>`,
);
const fromOf = (html, properties) =>
  Object.fromEntries(Object.entries(columnsOn(html, properties)).map(([key, [from]]) => [key, from]));

test.each([
  ['product_name', text, 'title'],
  ['ProductName', text, 'title'],
  ['produktname', text, 'title'],
  ['商品名', text, 'title'],
  ['tea_name', text, 'title'],
  ['item', text, 'title'],
  ['blend', text, 'title'],
  ['preview_image', uri, 'image'],
  ['product_page', text, 'url'],
  ['Preis', number, 'price.amount'],
  ['PRICE', text, 'price.text'],
  ['precio', {}, 'price.amount'],
  ['currency_code', text, 'price.currency'],
  ['list-price', number, 'regularPrice.amount'],
  ['ancien prix', number, 'regularPrice.amount'],
  ['imageURL', text, 'image'],
  ['lien', text, 'url'],
  ['verfuegbar', boolean, 'availability'],
  ['Hersteller', text, 'brand'],
  ['NET_WEIGHT', number, 'fields.net_weight'],
  ['poids', number, 'fields.net_weight'],
  ['sku', text, 'id'],
  ['a', { ...number, title: 'Cost' }, 'price.amount'],
  ['a', { ...number, description: 'The price of the product, in euros' }, 'price.amount'],
  ['name', { ...text, description: 'Name of the manufacturer' }, 'brand'],
  ['a', { ...number, examples: ['1,5 kg'] }, 'fields.net_weight'],
  ['a', { ...text, examples: ['Tocklai'] }, 'brand'],
  ['a', { ...text, pattern: '^T-\\d+$' }, 'id'],
  ['a', { enum: ['in stock', 'sold out'] }, 'fields.stock'],
  ['a', uri, 'url'],
])('the key %s with %j takes %s', (key, schema, from) => {
  expect(fromOf(RICH, { [key]: schema })).toEqual({ [key]: from });
});

test.each([
  ['isbn', text],
  ['shipping_cost', number],
  ['shipping', { ...number, description: 'cost' }],
  ['price_per_kg', number],
  ['salary', number],
  ['posted', date],
  ['video_url', uri],
  ['first_name', text],
  ['organic', boolean],
  ['pages', number],
  ['a', { ...text, pattern: '.+' }],
  ['a', { ...text, examples: ['9781234567897'] }],
  ['allergens', { type: 'array', items: text }],
  ['name', number],
  ['variants', { type: 'array', items: { type: 'object', properties: { name: text } } }],
  ['constructor', text],
])('the key %s with %j is null beside a title', (key, schema) => {
  expect(columnsOn(RICH, { title: text, [key]: schema })[key]).toEqual(NOTHING);
});

test.each([
  ['isbn', text],
  ['shipping_cost', number],
  ['price_per_kg', number],
  ['salary', number],
  ['posted', date],
  ['video_url', uri],
  ['organic', boolean],
  ['pages', number],
])('the key %s with %j is null by itself too', (key, schema) => {
  expect(columnsOn(RICH, { [key]: schema })).toEqual({ [key]: NOTHING });
});

test('two keys do not take one column, whatever their order', () => {
  const properties = { mass: number, net_weight: number, headline: text, title: text, cost: number, price: number };
  for (const entries of [Object.entries(properties), Object.entries(properties).reverse()]) {
    const found = fromOf(RICH, Object.fromEntries(entries));
    expect(found).toMatchObject({ mass: null, net_weight: 'fields.net_weight', cost: null, price: 'price.amount' });
    expect([found.headline, found.title].filter(Boolean)).toEqual(['title']);
  }
});

test("a column's link is apart from its text", () => {
  const { brand, brand_url, tag_urls } = columnsOn(RICH, {
    brand: text,
    brand_url: text,
    tag_urls: { type: 'array', items: uri },
  });
  expect([brand[1], brand_url[1], tag_urls[1]]).toEqual([
    'Ippo',
    'https://shop.test/brands/0',
    ['https://shop.test/t/a0', 'https://shop.test/t/b'],
  ]);
});

test('a column is known by the words in its values', () => {
  const html = shop((i) => `<p><b>${i + 2} comments</b></p><p><i>${i + 1}.5k views</i></p>`);
  expect(columnsOn(html, { replies: number, view_count: number })).toMatchObject({
    replies: [expect.any(String), 2, 3, 4, 5],
    view_count: [expect.any(String), 1500, 2500, 3500, 4500],
  });
});

test('headers are matched in any case style, and give the whole cell', () => {
  const html = table({
    'Price (EUR)': ['€4 per tin', '€5 per tin', '€6 per tin', '€7 per tin'],
    'Price (USD)': ['$5', '$6', '$7', '$8'],
    'Yield %': ['1', '2', '3', '4'],
    Yield: ['5', '6', '7', '8'],
    Period: ['Spring', 'Summer', 'Autumn', 'Winter'],
    Contact: ['Ann', 'Bo', 'Cy', 'Di'].map(
      (name, i) => `<div class="who">${name}</div><div class="room">Room ${i}</div>`,
    ),
  });
  const keys = ['yield', 'priceUsd', 'warranty', 'YIELD_PERCENT', 'price-eur', 'contact', 'tea'];
  const found = columnsOn(html, Object.fromEntries(keys.map((key) => [key, text])));
  expect(Object.values(found).map(([, first]) => first)).toEqual([
    '5',
    '$5',
    null,
    '1',
    '€4 per tin',
    'Ann\nRoom 0',
    'Sencha Superior',
  ]);
});

test('nested objects are filled, and mapped by their paths', () => {
  const price = { type: 'object', properties: { amount: number, currency: text } };
  const schema = { properties: { name: text, price, seller: { properties: { phone: text } } } };
  const [{ mapping, records }] = extractChecked(shop(), { schema }).regions;
  expect(records[0].data).toEqual({
    name: 'Sencha Superior',
    price: { amount: 4.5, currency: 'EUR' },
    seller: { phone: null },
  });
  expect(Object.keys(mapping)).toEqual(['name', 'price.amount', 'price.currency', 'seller.phone']);
});

describe('a pinned key', () => {
  test.each([
    [{ 'x-column': 'article_no' }, 'fields.article_no', 'T-07'],
    [{ 'x-column': 'Article no' }, 'fields.article_no', 'T-07'],
    [{ 'x-column': 'fields.price', type: 'number' }, 'fields.price', 4.5],
    [{ 'x-column': 'gone' }, null, null],
    [{ 'x-from': 'price.amount' }, 'price.amount', 4.5],
    [{ 'x-from': 'text' }, 'text', expect.stringContaining('Net weight')],
    [{ 'x-css': 'del', type: 'number' }, 'css', 9],
    [{ 'x-css': '> p:nth-of-type(2)' }, 'css', 'Article no: T-07'],
    [{ 'x-css': '.products li div:has(> a) a + a' }, 'css', 'green'],
    [{ 'x-css': '.tags a', type: 'array' }, 'css', ['loose', 'green']],
    [{ 'x-css': 'img', 'x-attr': 'SRC' }, 'css', '/0.jpg'],
    [{ 'x-css': '.brand a', ...uri }, 'css', 'https://shop.test/brands/0'],
    [{ 'x-css': 'li', 'x-attr': 'data-lot' }, 'css', 'L0'],
    [{ 'x-attr': 'data-lot' }, 'css', 'L0'],
    [{ 'x-css': 'h1' }, null, null],
  ])('with %j takes just that', (pin, from, value) => {
    expect(columnsOn(RICH, { name: pin }).name.slice(0, 2)).toEqual([from, value]);
  });

  test('keeps its column from the others', () => {
    expect(fromOf(RICH, { weight: number, a: { 'x-column': 'net_weight' } })).toEqual({
      weight: null,
      a: 'fields.net_weight',
    });
  });

  test('is refused where its selector would take for ever', () => {
    const html = shop(() => `${'<div>'.repeat(150)}x${'</div>'.repeat(150)}`);
    expect(() => columnsOn(html, { deep: { 'x-css': `table ${'div '.repeat(12)}` } })).toThrow(/"deep".*too slow/);
  });
});

describe('required keys', () => {
  const stores = ['Leeds', 'York', 'Bath'].map(
    (town, i) =>
      `<li class="store"><b>${town} tea room</b><p>Phone: 0113 496 000${i}</p><p>Opens: ${i + 7} am</p></li>`,
  );
  const html = shop(
    (i) => `<p>A fine tea of the ${i + 1}th flush, picked by hand and dried slowly over charcoal.</p>`,
  ).replace('</main>', `</main><aside><ul>${stores.join('')}</ul></aside>`);
  const answerFor = (required, options = {}, phone = text) =>
    extractChecked(html, { url: URL, schema: { required, properties: { name: text, phone, isbn: text } }, ...options });
  const shapeOf = ({ regions, warnings }) => [
    ...regions.map(({ role }) => role),
    ...warnings.map(({ code }) => code).filter((code) => code !== 'columns-unmatched'),
  ];

  test('that the main list fills bring no runner-up', () => {
    expect(shapeOf(answerFor(['name']))).toEqual(['main']);
  });

  test.each(['main', 'all'])('put the runner-up that fills them first, with the scope %s', (scope) => {
    const answer = answerFor(['phone'], { scope });
    expect(shapeOf(answer)).toEqual(['secondary', 'main']);
    expect(answer.regions[0].records[1].data.phone).toBe('0113 496 0001');
  });

  test('that no list fills are named in a warning', () => {
    const answer = answerFor(['name', 'isbn']);
    expect(shapeOf(answer)).toEqual(['main', 'schema-unmatched']);
    expect(answer.warnings[0].message).toContain('key "isbn".');
  });

  test('that may be null ask for nothing', () => {
    expect(shapeOf(answerFor(['name', 'phone'], {}, { anyOf: [text, { type: 'null' }] }))).toEqual(['main']);
  });

  test('are not filled by the menu of a page with no list', () => {
    const menu = ['Home', 'About us', 'Contact', 'Careers'].map((name, i) => `<li><a href="/${i}">${name}</a></li>`);
    const article = `<article><h1>What tea is</h1>${`<p>${'Tea is a drink made of leaves. '.repeat(10)}</p>`.repeat(4)}</article>`;
    const prose = pageOf(`<nav><ul>${menu.join('')}</ul></nav>${article}`);
    const schema = { required: ['name'], properties: { name: text, link: uri } };
    expect(shapeOf(extractChecked(prose, { url: URL, schema }))).toEqual(['item-page', 'schema-unmatched']);
  });
});

test('a header over links that are no column of fields gives their text and address', () => {
  const html = table({
    Year: [2021, 2022, 2023, 2024],
    Leaflet: [0, 1, 2, 3].map((i) => `<a href="/leaflet/${i}.pdf">Download</a>`),
  });
  expect(extractChecked(html).regions[0].columns).toEqual(['tea', 'year']);
  expect(columnsOn(html, { leaflet: text }).leaflet[1]).toBe('Download');
  expect(columnsOn(html, { leaflet: uri }).leaflet[2]).toBe('https://shop.test/leaflet/1.pdf');
});

test('a column is named by any row of its header that it shares with no other, however long', () => {
  const long = 'Leaves that were picked by hand in the first week of the harvest, as a share of all leaves';
  const html = table({ Low: [70, 95, 80, 90], High: [75, 100, 85, 95], [long]: [1, 2, 3, 4] }).replace(
    '<thead>',
    '<thead><tr><th>Stock</th><th colspan="2">Water</th><th>Picking</th></tr>',
  );
  const first = (...keys) => {
    const schema = { type: 'object', properties: Object.fromEntries(keys.map((key) => [key, text])) };
    return Object.values(region(html, { records: 'tbody > tr', schema }).records[0].data);
  };
  expect(first('high', 'water_low', long)).toEqual(['75', '70', '1']);
  expect(first('picking')).toEqual(['1']);
});
