import { BoostedTrees } from '../../../../src/core/classifier/boosted-trees.ts';
import { extractFromList } from '../../../../src/core/extract.ts';
import { JSON_LIST_FEATURES } from '../../../../src/core/sources/json/list-features.ts';
import { defaultModel } from '../../../../src/engine/models.ts';
import { answerTo, codesIn, dataScript, MENU, NAMES, recordsIn, shell, slug, TEAS, titlesIn } from './samples.ts';

const FACETS = 'Uji Yame Shizuoka Kagoshima Mie Nara Saga Miyazaki'.split(' ').map((name, count) => ({ name, count }));
const MESSAGES = Array.from({ length: 40 }, (_, i) => ({ key: `cart.line${i}`, text: `Add ${i} more to the basket` }));
const RELATED = ['Iron Kettle', 'Clay Pot', 'Bamboo Whisk'].map((name, i) => ({
  ...TEAS[i],
  id: i,
  name,
  url: `/${slug(name)}`,
}));
const OTHERS = { menu: MENU, facets: FACETS, translations: MESSAGES };
const STATE = dataScript({ ...OTHERS, recommendations: RELATED, products: TEAS });
const card = ({ name, url, price }) =>
  `<li class="product"><h3><a href="${url}">${name}</a></h3><span class="price">$${price.toFixed(2)}</span></li>`;
const SHOWN = `<main><h1>Green tea</h1><ul class="products">${TEAS.map(card).join('')}</ul></main>`;

describe('the choice of the list', () => {
  test('is the products, and not the menu, the facets, the translations or the recommendations', () => {
    const { regions, warnings } = answerTo(shell(STATE));
    expect(warnings).toEqual([]);
    expect(regions).toMatchObject([
      { source: 'json', role: 'main', xpath: '/html[1]/body[1]/script[1]', selector: null },
    ]);
    expect(regions[0].records.map(({ title }) => title)).toEqual(NAMES);
    expect(regions[0].records[2]).toMatchObject({ xpaths: [regions[0].xpath], pointer: '/products/2' });
  });

  describe('under two keys', () => {
    const [open, closed] = [TEAS.slice(0, 3), TEAS.slice(3)];
    const document = JSON.stringify({ related: RELATED, open, featured: open.slice(0, 2), closed });

    test('is both parts in their order, without suggestions or a copy', () => {
      const { regions } = answerTo(document);
      expect(regions.map(({ records }) => records.map(({ title }) => title))).toEqual([NAMES]);
      expect(regions[0].records[3].pointer).toBe('/closed/0');
    });

    test('is both parts on a later page too', () => {
      const options = { model: defaultModel() };
      const { templates } = extractFromList(document, options, []);
      const { answer } = extractFromList(JSON.stringify({ open: RELATED, closed: open }), options, templates);
      expect(answer.regions[0].records.map(({ title }) => title)).toEqual(
        [...RELATED, ...open].map(({ name }) => name),
      );
    });
  });

  test.each(['auto', 'json'])('is none where there are only those others, with source=%s', (source) => {
    expect(answerTo(shell(dataScript(OTHERS)), { source })).toMatchObject({
      regions: [],
      warnings: [{ code: 'script-rendered' }],
    });
  });

  test.each([
    [1, 'main'],
    [8, 'secondary'],
  ])('among %i lists that are equally likely, the first is %s', (count, role) => {
    const model = {
      ...defaultModel(),
      json: { ...defaultModel().json, list: new BoostedTrees([0], JSON_LIST_FEATURES) },
    };
    const blocks = FACETS.slice(0, count).map(({ name }) => [
      name,
      TEAS.map((tea) => ({ name: `${name} ${tea.name}` })),
    ]);
    const html = shell(dataScript(Object.fromEntries(blocks)));
    expect(answerTo(html, { model, source: 'json', scope: 'all' }).regions[0].role).toBe(role);
  });

  test("is none for an article's related stories", () => {
    const words = 'The first flush is picked in March, when the leaves are small and the mornings are still cold. ';
    const story = [3, 1, 6, 2].map((length) => `<p>${words.repeat(length)}</p>`).join('');
    const html = `<article><h1>First flush</h1>${story}</article>${dataScript({ relatedPosts: RELATED })}`;
    expect(answerTo(html).regions).toEqual([]);
  });

  test.each([
    ['scripts', (tea) => dataScript(tea, `type="application/json" id="product-${slug(tea.name)}"`)],
    ['statements', (tea) => `<script>window.teas["${slug(tea.name)}"] = ${JSON.stringify(tea)}; show();</script>`],
  ])('is made of %s that are each named for their record', (_, scriptOf) => {
    expect(titlesIn(shell(TEAS.map(scriptOf).join('')))).toEqual(NAMES);
  });

  test("is schema.org's summary of a list, which has only addresses", () => {
    const urls = NAMES.map((name) => `https://tea.test/${slug(name)}`);
    const itemListElement = urls.map((url, i) => ({ '@type': 'ListItem', position: i + 1, url }));
    const html = shell(dataScript({ '@type': 'ItemList', itemListElement }, 'type="application/ld+json"'));
    expect(recordsIn(html).map(({ url }) => url)).toEqual(urls);
  });

  test('follows "source"', () => {
    const sourcesOf = (html, source) => answerTo(html, { source }).regions.map((region) => region.source);
    expect(['auto', 'dom', 'json'].map((source) => sourcesOf(SHOWN + STATE, source))).toEqual([
      ['dom'],
      ['dom'],
      ['json'],
    ]);
    expect(codesIn(shell(STATE), { source: 'dom' })).toEqual(['script-rendered']);
  });

  test('adds the runners-up for scope=all', () => {
    const { regions } = answerTo(shell(STATE), { scope: 'all' });
    expect(regions.map(({ role, records }) => [role, records[0].pointer])).toEqual(
      expect.arrayContaining([
        ['main', '/products/0'],
        ['secondary', '/recommendations/0'],
      ]),
    );
  });

  test('keeps to the list of an earlier page, down to its last record', () => {
    const html = shell(dataScript({ recommendations: RELATED, products: TEAS.slice(0, 1) }));
    const { regions } = extractFromList(html, { model: defaultModel() }, [{ pointer: '/products' }]).answer;
    expect(regions.flatMap(({ records }) => records.map(({ title }) => title))).toEqual(['Sencha Uji']);
  });
});

const listOf = (make) => JSON.stringify({ results: NAMES.map(make) });

describe('typed fields', () => {
  test('of a product', () => {
    const text = listOf((title, i) => ({
      id: 7001 + i,
      title,
      handle: slug(title),
      productUrl: `/tea/${slug(title)}`,
      images: [{ src: `//cdn.example/${i}.jpg`, alt: 'A cup of tea' }],
      price: { amount: `${12 + i}.50`, currencyCode: 'EUR' },
      compareAtPrice: { amount: `${20 + i}.00` },
      vendor: 'Marukyu',
      availableForSale: i > 0,
      rating: { average: 4.1 + i / 10, count: 30 + i },
      tags: ['green', 'loose'],
    }));
    const [{ records, sources }] = answerTo(text).regions;
    expect(records[0]).toMatchObject({
      id: '7001',
      title: 'Sencha Uji',
      url: 'https://tea.example/tea/sencha-uji',
      image: 'https://cdn.example/0.jpg',
      price: { amount: 12.5, currency: 'EUR' },
      regularPrice: { amount: 20 },
      brand: 'Marukyu',
      availability: 'out-of-stock',
      rating: { value: 4.1, best: 5, count: 30 },
      author: null,
      fields: {
        price_amount: '12.50',
        images_0_alt: 'A cup of tea',
        tags: 'green, loose',
        available_for_sale: 'false',
      },
    });
    expect(sources).toMatchObject({ price: { column: 'price_amount' }, url: { column: 'product_url' } });
  });

  test('of a post, in HTML', () => {
    const [post] = recordsIn(
      listOf((name, i) => ({
        slug: slug(name),
        title: { rendered: `${name} &amp; <em>how</em> to brew it` },
        excerpt: { rendered: `<p>Use water at ${60 + i} degrees. Wait a minute, and pour.</p>` },
        author: { name: `Ann Lee${'s'.repeat(i)}`, url: `/by/${i}` },
        modified: 1750000000 + i,
        published_at: 1741000000 + i,
      })),
    );
    expect(post).toMatchObject({
      title: 'Sencha Uji & how to brew it',
      body: 'Use water at 60 degrees. Wait a minute, and pour.',
      author: 'Ann Lee',
      date: { iso: '2025-03-03T11:06:40Z' },
      url: null,
      price: null,
    });
  });

  test.each(['14/03/2025', '03/14/2025', '2025/03/14', '14 March 2025'])('of a date written as %s', (date) => {
    expect(recordsIn(listOf((title) => ({ title, date })))[0]).toMatchObject({
      date: { iso: '2025-03-14' },
      url: null,
    });
  });

  test('of a job', () => {
    const [job] = recordsIn(
      listOf((name, i) => ({
        jobTitle: `Taster of ${name}`,
        company: { name: `Leaf ${i}` },
        location: 'Kyoto',
        datePosted: '2025-03-01',
      })),
    );
    expect(job).toMatchObject({
      title: 'Taster of Sencha Uji',
      organization: 'Leaf 0',
      location: 'Kyoto',
      date: { iso: '2025-03-01' },
    });
  });

  test.each([
    ['a key that says cents', (i) => ({ price_cents: 1999 + i }), 19.99],
    ['minor units of a currency without them', (i) => ({ price: { centAmount: 1999 + i, currencyCode: 'JPY' } }), 1999],
    ['a count of digits', (i) => ({ prices: { price: `${1999 + i}`, currency_minor_unit: 2 } }), 19.99],
    ['the same written out', (i) => ({ price: 1999 + 100 * i, formattedPrice: `$${19 + i}.99` }), 19.99],
    ['whole units written out', (i) => ({ price: 1999 + i, formattedPrice: `$${1999 + i}` }), 1999],
    ["a shop theme's cents", (i) => ({ price: 1999 + i, compare_at_price: null, price_varies: false }), 19.99],
    ['decimals in another record', (i) => ({ price: 200 + i / 2 }), 200],
    ['amounts too small for cents', (i) => ({ price: 12 + 30 * i }), 12],
    ['a decimal comma', (i) => ({ price: `1.29${i},50 €` }), 1290.5],
    ['nothing', (i) => ({ price: 1999 + i }), undefined],
    ['only a currency', (i) => ({ price: 450 + 50 * i, currency: 'USD' }), undefined],
  ])('a price that is settled by %s', (_, priced, amount) => {
    expect(recordsIn(listOf((name, i) => ({ name, ...priced(i) })))[0].price?.amount).toBe(amount);
  });

  test('a sale price is the price where there is one', () => {
    const records = recordsIn(listOf((name, i) => ({ name, price: 20.5 + i, salePrice: i % 2 ? null : 15.5 + i })));
    expect(records.slice(0, 2).map(({ price, regularPrice }) => [price?.amount, regularPrice?.amount])).toEqual([
      [15.5, 20.5],
      [21.5, undefined],
    ]);
  });

  test.each([
    [{ check_store_availability: false, availabilityStatus: 'IN_STOCK' }, 'in-stock'],
    [{ trackInventory: true, stock: 0 }, 'out-of-stock'],
    [{ outOfStockMessage: 'Sold out', inStock: true }, 'in-stock'],
    [{ isSoldOut: true }, 'out-of-stock'],
    [{ variants: [{ available: false }, { available: true }] }, 'in-stock'],
    [{ available: true, isPreorder: true }, 'pre-order'],
    [{ stockStatus: 'onbackorder' }, 'back-order'],
    [{ availability: 'Ausverkauft' }, 'out-of-stock'],
    [{ stock: 'auf Lager' }, 'in-stock'],
    [{ showStockLevel: false }, null],
  ])('the stock of %j', (keys, availability) => {
    expect(recordsIn(listOf((name) => ({ name, price: 4.5, ...keys })))[0].availability).toBe(availability);
  });

  test.each([
    [(day) => ({ details: { schedule: { startDate: day } } })],
    [(day) => ({ occurrences: [{ starts_at: day }] })],
  ])("an event's date is its start, however deep (%#)", (start) => {
    const events = listOf((name, i) => ({ name, created: `2025-01-1${i}T09:00:00Z`, ...start(`2026-05-1${i}`) }));
    expect(recordsIn(events)[0].date.iso).toBe('2026-05-10');
  });

  test("an event's end, and a time under a key of its own", () => {
    const events = listOf((name) => ({ name, startDate: '2026-05-10', startTime: '20:00', endDate: '2026-05-12' }));
    expect(recordsIn(events)[0].date).toMatchObject({ iso: '2026-05-10T20:00', end: '2026-05-12' });
  });

  test('feed a schema', () => {
    const schema = {
      type: 'object',
      properties: {
        name: { type: 'string' },
        cost: { type: 'number', description: 'price' },
        grams: { type: 'number' },
      },
    };
    const [{ data }] = recordsIn(
      listOf((title, i) => ({ title, price: 4.5 + i, grams: 100 + i })),
      { schema },
    );
    expect(data).toEqual({ name: 'Sencha Uji', cost: 4.5, grams: 100 });
  });
});

describe('a list in the tree takes from its JSON', () => {
  const products = TEAS.map((tea, i) => ({ ...tea, price: 99.5 + i, brand: `Farm ${i}`, rating: 4.5 })).reverse();
  const html = SHOWN + dataScript({ menu: MENU, products });

  test('only what it does not show', () => {
    expect(recordsIn(html)[1]).toMatchObject({
      price: { amount: 5.5 },
      brand: 'Farm 1',
      rating: { value: 4.5 },
      image: 'https://tea.example/img/gyokuro-yame.jpg',
    });
  });

  test('nothing with source=dom', () => {
    expect(recordsIn(html, { source: 'dom' })[1]).toMatchObject({ title: 'Gyokuro Yame', brand: null, image: null });
  });
});

test.each([
  ['some', [-450, 520, -1225, 700], [-4.5, 5.2, -12.25, 7]],
  ['all', [-450, -520, -1225, -700], [-4.5, -5.2, -12.25, -7]],
])('cents are scaled where %s are negative', (_, cents, amounts) => {
  const results = cents.map((price_cents, i) => ({ name: NAMES[i], url: TEAS[i].url, price_cents }));
  expect(recordsIn(JSON.stringify({ results })).map(({ price }) => price?.amount)).toEqual(amounts);
});

test('a schema can take the date of the group that holds a record, and `fields` does not', () => {
  const groups = ['2024-03-01', '2024-02-11'].map((date, i) => ({ date, products: TEAS.slice(3 * i, 3 * i + 3) }));
  const properties = { name: { type: 'string' }, date: { type: 'string', format: 'date', 'x-from': 'above:date' } };
  const records = recordsIn(JSON.stringify({ groups }), { schema: { type: 'object', properties } });
  expect(records.map(({ data }) => data)).toEqual(
    NAMES.map((name, i) => ({ name, date: i < 3 ? '2024-03-01' : '2024-02-11' })),
  );
  expect(Object.values(records[0].fields)).not.toContain('2024-03-01');
});
