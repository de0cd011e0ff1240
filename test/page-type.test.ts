// Whether a page is a list, is about one thing, or is neither, with the shipped weights.
import { extract } from '../src/core/extract.ts';
import { fileOf } from '../src/core/models/model-file.ts';
import { exampleOf } from '../src/core/teaching/example.ts';
import { defaultModel, overShipped } from '../src/engine/models.ts';
import { adapted, extractChecked } from './support/extract.ts';
import { byline, card, GOODS, PEOPLE, price, REMARKS, site, times } from './support/pages.ts';

const PROSE = times(5, (i) => `<p>${REMARKS[i]} ${REMARKS[i + 1]} ${REMARKS[i + 2]}</p>`);
const GRID = `<ul class="grid">${times(6, (i) => card(i + 1))}</ul>`;
const OFFER = `<img src="/skillet.jpg"><p class="price">£39.00</p><button>Add to basket</button>
<p>Poured in sand and seasoned three times with linseed oil, this pan goes from the hob to the oven and on to the table, and gets better with every year of use.</p>
<table><tr><th>Width<td>26 cm<tr><th>Weight<td>2.3 kg<tr><th>Handle<td>Iron</table>`;
const COMMENTS = `<section id="comments"><h2>4 comments</h2><ol>${times(4, (i) => `<li class="comment">${byline(i)}<p>${REMARKS[i]}</p></li>`)}</ol></section>`;

const declaring = (type, html) =>
  html.replace(
    '</head>',
    `<meta property="og:type" content="${type.toLowerCase()}"><script type="application/ld+json">{"@type":"${type}"}</script></head>`,
  );
const PLAIN_PRODUCT = site(GOODS[0], `${OFFER}<section><h2>You may also like</h2>${GRID}</section>`);
const PRODUCT = declaring('Product', PLAIN_PRODUCT);
const RECIPE = site(
  'Overnight white loaf',
  `<p>${REMARKS[0]} ${REMARKS[2]}</p><h2>Ingredients</h2><ul><li>500 g flour<li>350 g water<li>10 g salt<li>100 g starter</ul>
  <h2>Method</h2><ol>${times(5, (i) => `<li>${REMARKS[i + 1]}</li>`)}</ol>`,
);

const shapeOf = (html, options = {}) => {
  const { pageType, regions, warnings } = extractChecked(html, { url: 'http://shop.test/a/b', ...options });
  return [pageType, regions.map(({ role, records }) => `${role} ${records.length}`), warnings.map(({ code }) => code)];
};

test.each([
  ['a product with related ones', PRODUCT],
  ['the same with no structured data', PLAIN_PRODUCT],
  ['one with only a table of specifications', declaring('Product', site(GOODS[0], OFFER))],
  ['a recipe', declaring('Recipe', RECIPE)],
  [
    'an article with teasers',
    site('Why loaves spread', `<article>${byline(0)}${PROSE}</article><h2>Read next</h2>${GRID}`),
  ],
])('%s is an item, and gives no list', (_, html) => {
  expect(shapeOf(html)).toEqual(['item', [], ['item-page']]);
});

test('scope=all gives the lists of an item page as secondary', () => {
  const [pageType, lists, warnings] = shapeOf(PRODUCT, { scope: 'all' });
  expect([pageType, lists.filter((list) => list.startsWith('main')), warnings]).toEqual(['item', [], []]);
  expect(lists).toContain('secondary 6');
});

test.each([
  ['an article', declaring('Article', site('Why loaves spread', `<article>${PROSE}</article>${COMMENTS}`))],
  ['a product', declaring('Product', site(GOODS[0], OFFER + COMMENTS.replaceAll('comment', 'review')))],
])('the comments of %s are its main list', (_, html) => {
  expect(shapeOf(html)).toEqual(['item', ['main 4'], []]);
});

test.each([
  ['a category that calls itself a product', declaring('Product', site('Cookware', GRID)), 6],
  ['a category above a long text', site('Cookware', GRID + PROSE), 6],
  [
    'a thread that calls itself an article',
    declaring(
      'Article',
      site(
        'Flat loaves',
        times(5, (i) => `<div class="post">${byline(i)}<p>${REMARKS[i]}</p></div>`),
      ),
    ),
    5,
  ],
  ['a bare fragment', times(3, card), 3],
  [
    'six headings with a price',
    `<ul>${times(6, (i) => `<li><h3><a href="/p/${i}">Name ${i}</a></h3>${price(i)}</li>`)}</ul>`,
    6,
  ],
  ['a bare table', `<table><tr><th>Name<th>Loaves${times(6, (i) => `<tr><td>${PEOPLE[i]}<td>${i + 3}`)}</table>`, 6],
])('%s is a list', (_, html, count) => {
  expect(shapeOf(html)).toEqual(['list', [`main ${count}`], []]);
});

const products = GOODS.map((name, i) => ({ id: i + 1, name, price: 12 + i, url: `/p/${i}`, image: `/${i}.jpg` }));

test.each([
  ['a JSON answer', JSON.stringify({ products })],
  [
    'a page whose list is in a script',
    site(
      'Cookware',
      `<p>${REMARKS[7]} ${REMARKS[5]}</p><div id="grid"></div><script type="application/json">${JSON.stringify({ products })}</script>`,
    ),
  ],
])('%s is a list', (_, text) => {
  const { pageType, regions } = extract(text, { model: defaultModel() });
  expect([pageType, regions.map(({ records }) => records.length)]).toEqual(['list', [12]]);
});

test.each([
  ['an empty search', site('Search', '<p>No results for “teapot”.</p>')],
  ['a login form', site('Sign in', '<form><label>Name <input></label><input type="password"></form>')],
  ['an empty page', ''],
])('%s is neither', (_, html) => {
  expect(shapeOf(html)).toEqual(['other', [], []]);
});

test('a list that was taught, or that a clue names, is given on an item page too', () => {
  const xpathsOf = (i) => [`/html[1]/body[1]/main[1]/section[1]/ul[1]/li[${i + 1}]`];
  const records = Array.from({ length: 6 }, (_, i) => ({ xpaths: xpathsOf(i) }));
  const model = adapted([exampleOf(PRODUCT, { regions: [{ records }] })], defaultModel());
  expect(shapeOf(PRODUCT, { model })[1]).toEqual(['main 6']);
  expect(shapeOf(PRODUCT, { method: 'clue' })[1]).toEqual(['main 6']);
});

test("the shipped page types take no records from a user's own record model", () => {
  const never = { list: [-20], item: [20] };
  const { records } = defaultModel();
  const withTypes = overShipped(fileOf({}, { pageType: never }));
  const html = site('Cookware', GRID);
  expect(shapeOf(html, { model: withTypes })).toEqual(['item', [], ['item-page']]);
  expect(shapeOf(html, { model: { ...withTypes, own: { records } } })).toEqual(['list', ['main 6'], []]);
});
