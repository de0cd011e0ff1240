import { DEFAULT_LIMITS } from '../../../../src/core/dom/limits.ts';
import { extractFromList } from '../../../../src/core/extract.ts';
import { defaultModel } from '../../../../src/engine/models.ts';
import { answerTo, codesIn, dataScript, MENU, NAMES, recordsIn, shell, TEAS, titlesIn } from './samples.ts';

const card = ({ name, url, image, price }) =>
  `<li class="product"><img src="${image}"><h3><a href="${url}">${name}</a></h3><span class="price">$${price.toFixed(2)}</span></li>`;
const row = ({ name, url, price }) =>
  `<tr class="tea"><td><a href="${url}">${name}</a></td><td>In stock</td><td>$${price.toFixed(2)}</td></tr>`;
const CARDS = TEAS.map(card).join('');
const LIST = `<ul class="products">${CARDS}</ul>`;

test("a list as HTML in a script's string is read as a page's is", () => {
  const { regions, warnings } = answerTo(shell(dataScript({ menu: MENU, results: { html: LIST } })));
  const xpath = '/html[1]/body[1]/script[1]';
  expect(warnings).toEqual([]);
  expect(regions).toMatchObject([{ source: 'json', xpath, selector: null }]);
  expect(regions[0].records.map(({ title }) => title)).toEqual(NAMES);
  expect(regions[0].records[1]).toMatchObject({
    xpaths: [xpath],
    pointer: '/results/html',
    url: 'https://tea.example/tea/gyokuro-yame',
    price: { amount: 5.5 },
  });
});

test.each([
  ['items without their list', { success: true, html: CARDS }],
  ['rows without their table', { rows: TEAS.map(row).join('\n') }],
  [
    'one of several commands',
    [
      { command: 'settings', merge: true },
      { command: 'insert', method: 'append', data: LIST },
      { command: 'scroll', method: 'top' },
    ],
  ],
])('a document gives %s', (_, document) => {
  expect(titlesIn(JSON.stringify(document))).toEqual(NAMES);
});

test("the document's next link, or else the markup's, is the next page", () => {
  const html = `${LIST}<nav class="pagination"><span>1</span> <a href="?page=2" rel="next">Next</a></nav>`;
  const nextOf = (document) => answerTo(JSON.stringify(document)).nextPage;
  expect(nextOf({ html })).toBe('https://tea.example/green?page=2');
  expect(nextOf({ html, next: '/more/2' })).toBe('https://tea.example/more/2');
});

test("lists in records' bodies do not replace the records", () => {
  const posts = ['Spring', 'Summer', 'Autumn'].map((name) => ({ name: `${name} picks`, content: LIST }));
  expect(recordsIn(JSON.stringify(posts)).map(({ pointer }) => pointer)).toEqual(['/0', '/1', '/2']);
});

test('markup that the page shows is left to its tree', () => {
  const html = `<footer><p>${NAMES[0]} $4.50</p></footer>${shell(dataScript({ html: LIST }))}`;
  expect([titlesIn(html), titlesIn(html, { source: 'json' })]).toEqual([[], NAMES]);
});

test('a list that is followed is taken from where the first page had it', () => {
  const document = JSON.stringify({ more: { html: LIST + LIST }, page: { html: LIST } });
  const options = { model: defaultModel() };
  const { templates } = extractFromList(JSON.stringify({ page: { html: LIST } }), options, []);
  expect(extractFromList(document, options, templates).answer.regions[0].records[0].pointer).toBe('/page/html');
});

test("markup past a page's limits is passed over with a warning", () => {
  const html = shell(dataScript({ html: '<div>'.repeat(DEFAULT_LIMITS.maxDepth + 1) + LIST }));
  expect(codesIn(html)).toEqual(['script-rendered', 'json-skipped']);
});

describe('server components in flight data', () => {
  const element = (type, props, ...children) => ['$', type, null, { ...props, children }];
  const teaCard = ({ name, url, image, price }) =>
    element(
      'li',
      { className: 'product' },
      element('$L2', { src: image, alt: '' }),
      element('h3', {}, element('$L1', { href: url, prefetch: '$undefined' }, name, ' & <more>')),
      element('span', { className: 'price' }, '$$', price.toFixed(2)),
      element('p', { dangerouslySetInnerHTML: { __html: `Picked for <b>${name}</b> in the first week of May.` } }),
      element('$L3', { sku: 'not shown', fallback: '$undefined' }),
    );
  const flight = (rows) => {
    const text = Object.entries(rows).map(([id, value]) => `${id}:${JSON.stringify(value)}\n`);
    return shell(`<script>self.__next_f.push(${JSON.stringify([1, text.join('')])})</script>`);
  };
  const page = (list) => ({ f: [['', element('main', {}, element('h1', {}, 'Green tea'), list)]] });
  const rows = Object.fromEntries(TEAS.map((tea, i) => [`a${i}`, teaCard(tea)]));
  const references = Object.keys(rows).map((id) => `$L${id}`);

  test('give the records that the page would show', () => {
    const list = element('ul', { className: 'products' }, ...references);
    const records = recordsIn(flight({ ...rows, b: list, c: '$Lb', 0: page('$Lc') }));
    expect(records.map(({ title }) => title)).toEqual(NAMES.map((name) => `${name} & <more>`));
    expect(records[0]).toMatchObject({
      pointer: '/0',
      text: 'Sencha Uji & <more>\n$4.50\nPicked for Sencha Uji in the first week of May.',
      url: 'https://tea.example/tea/sencha-uji',
      image: 'https://tea.example/img/sencha-uji.jpg',
      price: { amount: 4.5 },
    });
  });

  test('are written once, however often they are referred to', () => {
    const list = element('ul', { className: 'products' }, ...references, ...references, '$Lb', '$L0');
    expect(recordsIn(flight({ ...rows, b: list, 0: page('$Lb') }))).toHaveLength(TEAS.length);
  });
});
