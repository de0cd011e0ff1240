// `scope=item`: the one thing that a page is about.
import { execFileSync } from 'node:child_process';
import { exampleFrom } from '../src/core/teaching/examples/example-from.ts';
import { itemMeasures, itemResultOf } from '../src/core/training/item-metrics.ts';
import { defaultModel } from '../src/engine/models.ts';
import { MAIN } from './cli/running.ts';
import { adapted, extractChecked } from './support/extract.ts';

const URL = 'https://leaf.test/teapots/kyusu';
const page = (
  title,
  main,
  head = '',
) => `<!doctype html><html lang="en"><head><title>${title} | Leaf and Kettle</title>${head}</head>
  <body><header><a class="logo" href="/">Leaf and Kettle</a><p>Free delivery over £40.00</p>
  <nav><a href="/teas">Teas</a> <a href="/teapots">Teapots</a> <a href="/journal">Journal</a></nav></header>
  <main>${main}</main><footer><p>Phone: 01632 960 001</p><p>© 2026 Leaf and Kettle. All rights reserved.</p></footer></body></html>`;
const linkedData = (thing) => `<script type="application/ld+json">${JSON.stringify(thing)}</script>`;
const answerOf = (html, options = {}) => extractChecked(html, { scope: 'item', url: URL, ...options });
const itemOf = (html, options) => answerOf(html, options).regions[0].records[0];

const DESCRIPTION =
  'A side-handled pot of unglazed clay, thrown by hand. Its fine mesh holds back the smallest leaves, and it pours to the last drop.';
const RELATED = `<section class="related"><h2>You may also like</h2><ul>${['Cup', 'Tray', 'Caddy']
  .map((name, i) => `<li><a href="/p/${i}">${name} of cherry wood</a><span class="price">£${i + 7}.00</span></li>`)
  .join('')}</ul></section>`;
const BUY = '<button>Add to basket</button>';
const product = ({
  name = 'Tokoname Kyusu Teapot',
  price = '<del>£60.00</del> <span class="price">£48.50</span>',
  stock = BUY,
  kiln = 'Fired at Hokujo',
  head = '',
} = {}) =>
  page(
    name,
    `<div class="product"><img src="/i/kyusu.jpg" width="600"><h1>${name}</h1><p class="prices">${price}</p>${stock}
    <p class="sku">SKU: TK-2041</p><p class="kiln">${kiln}</p>
    <div class="description"><h2>Description</h2><p>${DESCRIPTION}</p></div>
    <table class="specs"><tr><th>Capacity</th><td>300 ml</td></tr><tr><th>EAN</th><td>4006381333931</td></tr></table>
    <dl><dt>Material</dt><dd>Red clay</dd></dl></div>${RELATED}`,
    head,
  );

describe('a product', () => {
  test('is one record, without any structured data', () => {
    const { regions } = answerOf(product());
    expect(regions).toMatchObject([{ layout: 'item', role: 'main' }]);
    expect(regions[0].records).toMatchObject([
      {
        id: 'TK-2041',
        title: 'Tokoname Kyusu Teapot',
        url: URL,
        image: 'https://leaf.test/i/kyusu.jpg',
        price: { amount: 48.5, currency: 'GBP', text: '£48.50' },
        regularPrice: { amount: 60 },
        availability: 'in-stock',
        body: DESCRIPTION,
        author: null,
        date: null,
      },
    ]);
    expect(regions[0].records[0].fields).toEqual({
      sku: 'TK-2041',
      description: DESCRIPTION,
      capacity: '300 ml',
      ean: '4006381333931',
      material: 'Red clay',
    });
  });

  test.each([
    ['<span class="price">£48<sup>50</sup></span>', 48.5],
    ['<span class="price">1.048,50 €</span>', 1048.5],
    ['<span class="price"><span>£48.50</span><s>£60</s><span>19% off</span></span>', 48.5],
    ['<span>£48.50</span> <small>or 4 payments of £12.13</small>', 48.5],
  ])('has the price of %s', (price, amount) => {
    expect(itemOf(product({ price })).price.amount).toBe(amount);
  });

  test.each([
    ['<p class="stock">Sold out</p>', 'out-of-stock'],
    ['<p>Out of stock</p><button disabled>Add to basket</button>', 'out-of-stock'],
    [`<p hidden>Sold out</p>${BUY}`, 'in-stock'],
    ['<span class="badge">Sold out</span><input type="submit" value="Add to cart">', 'in-stock'],
  ])('with %s is %s', (stock, availability) => {
    expect(itemOf(product({ stock })).availability).toBe(availability);
  });

  test('takes from structured data what the page does not show, and not from that of other things', () => {
    const offers = { price: '48.50', priceCurrency: 'GBP', availability: 'https://schema.org/OutOfStock' };
    const head = linkedData([
      { '@type': 'Product', name: 'Cup of cherry wood', sku: 'C-1', offers: { price: 7 } },
      { '@type': 'Product', name: 'Tokoname Kyusu Teapot', brand: { name: 'Hokujo' }, color: 'Red', offers },
    ]);
    expect(itemOf(product({ head, price: '' }))).toMatchObject({
      id: 'TK-2041',
      brand: 'Hokujo',
      price: { amount: 48.5, currency: 'GBP' },
      availability: 'out-of-stock',
      fields: { color: 'Red', offers_price: '48.50', capacity: '300 ml' },
    });
  });

  test('has the price of the variant that it shows, and not of the cheapest', () => {
    const name = 'Tokoname Kyusu Teapot';
    const hasVariant = [31, 48.5].map((price) => ({ '@type': 'Product', name, offers: { price } }));
    expect(itemOf(product({ head: linkedData({ '@type': 'ProductGroup', name, hasVariant }) })).price.amount).toBe(
      48.5,
    );
  });

  test("fills a schema's keys", () => {
    expect(itemOf(product(), { columns: 'name,cost:number,barcode,material,description,isbn' }).data).toMatchObject({
      name: 'Tokoname Kyusu Teapot',
      cost: 48.5,
      barcode: '4006381333931',
      material: 'Red clay',
      description: DESCRIPTION,
    });
  });
});

const PARAGRAPHS = [
  'The first flush came nine days early this year, and the pickers on the upper terraces had to be called back from other work.',
  'Growers in the valley say that a mild February woke the bushes, and that a dry April then kept the new leaves small and sweet.',
  'Buyers who tasted the first lots paid more than they did last spring, although the whole crop is thought to be a tenth smaller.',
  'The cooperative will meet in June to decide whether the lower gardens should be shaded, as its neighbours have done for years.',
];
const ARTICLE = page(
  'An early harvest in the valley',
  `<article><h1>An early harvest in the valley</h1>
  <p class="byline">By <a href="/authors/mira">Mira Holt</a> · <time>14 May 2025</time></p>
  <div class="entry-content"><p>${PARAGRAPHS[0]}</p><p>${PARAGRAPHS[1]}</p>
  <div class="share"><a href="/s/1">Share on Facebook</a> <a href="/s/2">Share by mail</a></div>
  <h2>Prices rise</h2><p>${PARAGRAPHS[2]}</p><p>${PARAGRAPHS[3]}</p></div></article>
  <section id="comments"><h2>1 comment</h2><div class="comment"><b class="author">Tom Reed</b> <time>16 May 2025</time>
  <p>I bought some of this tea for £12.00 last week, and it was the best that I have had from that valley in many years.</p></div></section>`,
);

describe('an article', () => {
  const record = itemOf(ARTICLE);

  test('has its own title, author and date, and no price', () => {
    expect(record).toMatchObject({
      title: 'An early harvest in the valley',
      author: 'Mira Holt',
      date: { iso: '2025-05-14', text: '14 May 2025' },
      price: null,
      availability: null,
    });
  });

  test.each(['2025-04-03', '2025-03-04'])('reads 03/04/2025 as %s where its head says so', (iso) => {
    const head = `<meta property="article:published_time" content="${iso}"></head>`;
    const html = ARTICLE.replace('14 May 2025', '03/04/2025').replace('</head>', head);
    expect(itemOf(html).date).toEqual({ iso, text: '03/04/2025' });
  });

  test('leaves 03/04/2025 unread where nothing settles it', () => {
    expect(itemOf(ARTICLE.replace('14 May 2025', '03/04/2025')).date).toEqual({ iso: null, text: '03/04/2025' });
  });

  test('has its text without buttons or comments, also as Markdown', () => {
    expect(record.body).toBe(PARAGRAPHS.toSpliced(2, 0, 'Prices rise').join('\n'));
    // Jest cannot `require` the Markdown writer, so the built command writes it.
    const flags = ['extract', '-', '--scope', 'item', '--include', 'markdown', '--format', 'json'];
    const { regions } = JSON.parse(execFileSync(process.execPath, [MAIN, ...flags], { input: ARTICLE }));
    expect(regions[0].records[0].bodyMarkdown).toBe(PARAGRAPHS.toSpliced(2, 0, '## Prices rise').join('\n\n'));
  });

  test('is scored against labels', () => {
    const labels = { title: 'An early harvest in the valley', author: 'Tom Reed', price: [] };
    const results = [labels, { author: 'Mira Holt' }].map((own) =>
      itemResultOf({ html: ARTICLE, labels: own }, URL, defaultModel()),
    );
    expect(itemMeasures(results)).toMatchObject({ title: 1, author: 0.5 });
  });
});

test("a recipe's ingredients are found under their heading or in its structured data", () => {
  const shown = '<h1>Iced sencha</h1><h2>Ingredients</h2><ul><li>10 g sencha</li><li>1 litre cold water</li></ul>';
  const stated = linkedData({
    '@type': 'Recipe',
    name: 'Iced sencha',
    recipeIngredient: ['10 g sencha', '1 litre cold water'],
  });
  for (const html of [page('Iced sencha', shown), page('Iced sencha', '<h1>Iced sencha</h1>', stated)])
    expect(itemOf(html, { columns: 'ingredients' }).data).toEqual({ ingredients: '10 g sencha\n1 litre cold water' });
});

test("an event's date is its start, and not that of its page", () => {
  const head = `<meta property="article:published_time" content="2026-01-05T09:00:00Z">${linkedData({
    ...{ '@type': 'Event', name: 'Spring tasting', startDate: '2026-04-18T15:00' },
    location: { name: 'The Old Mill' },
  })}`;
  expect(itemOf(page('Spring tasting', '<h1>Spring tasting</h1>', head))).toMatchObject({
    date: { iso: '2026-04-18T15:00' },
    location: 'The Old Mill',
  });
});

test('a bot wall and an empty page are no items', () => {
  const wall = answerOf('<title>Just a moment...</title><p>Checking your browser before you go on.</p>');
  expect(wall).toMatchObject({ regions: [], warnings: [{ code: 'blocked' }] });
  expect(answerOf('<html></html>').regions).toEqual([]);
});

describe('teaching', () => {
  const other = product({ name: 'Banko Houhin Pot', kiln: 'Fired at Yokkaichi' });
  const taught = (spec) => adapted([exampleFrom(product(), spec, undefined, defaultModel)], defaultModel());

  test("a field from its value holds on the site's other pages", () => {
    const model = taught({ scope: 'item', fields: { kiln: ['Fired at Hokujo'] } });
    expect(itemOf(other, { model }).fields.kiln).toBe('Fired at Yokkaichi');
  });

  test('a corrected answer is learnt, and is not taken for a list', () => {
    const { regions } = answerOf(product());
    regions[0].records[0].organization = 'Fired at Hokujo';
    const model = taught({ regions, url: URL });
    expect(itemOf(other, { model }).organization).toBe('Fired at Yokkaichi');
    expect(extractChecked(other, { model }).regions).toEqual(extractChecked(other).regions);
  });
});
