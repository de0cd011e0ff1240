import { dataOf } from '../../../../src/core/sources/dom/structured-data.ts';
import { each, five, region } from '../../fields/rows.ts';

const script = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
const product = (n, more = {}) => ({
  '@type': 'Product',
  name: `Tea ${n}`,
  url: `/p${n}`,
  sku: `T-${n}`,
  image: [`/${n}.jpg`],
  offers: { '@type': 'Offer', price: `${n}.25`, priceCurrency: 'CAD', availability: 'https://schema.org/OutOfStock' },
  ...more,
});
const itemList = (items) =>
  script({ '@type': 'ItemList', itemListElement: items.map((item) => ({ '@type': 'ListItem', item })) });

test('JSON-LD fills in the records that it describes, whatever its order', () => {
  const { records } = region(itemList([product(2), product(1)]) + five('<a href="/p#">Tea #</a>'));
  expect(records[0]).toMatchObject({
    id: 'T-1',
    image: 'http://shop.test/1.jpg',
    price: { amount: 1.25, currency: 'CAD' },
    availability: 'out-of-stock',
  });
  expect(records[2]).toMatchObject({ id: null, image: null, price: null, availability: null });
});

test('the price shown wins, and takes its currency from structured data', () => {
  expect(each('price', script(product(1)) + five('<a href="/p#">Tea #</a> <b>$#.99</b>'))[0]).toEqual({
    amount: 1.99,
    currency: 'CAD',
    text: '$1.99',
  });
});

test.each([
  ['about another thing of the same name', script(product(1, { url: '/other' }))],
  ['that is broken', '<script type="application/ld+json">{"@type":</script>'],
  ['of over a million objects', script([product(1), ...Array(1_000_000).fill({})])],
])('JSON-LD %s is left out', (_, head) => {
  expect(each('price', head + five('<a href="/p#">Tea #</a>'))[0]).toBeNull();
});

test('microdata', () => {
  const item =
    '<div itemscope><a itemprop="url" href="/p#"><span itemprop="name">Tea #</span></a><meta itemprop="sku" content="T-#">' +
    '<span itemprop="offers" itemscope><meta itemprop="price" content="#.25"><meta itemprop="priceCurrency" content="EUR">' +
    '<link itemprop="availability" href="https://schema.org/InStock"></span></div>';
  expect(region(five(item)).records[0]).toMatchObject({
    id: 'T-1',
    title: 'Tea 1',
    price: { amount: 1.25, currency: 'EUR' },
    availability: 'in-stock',
  });
});

const plain = five('<a href="/p#">Tea #</a>');
const firstWith = (data, html = plain) => region(script(data) + html).records[0];
const offer = (price, availability) => ({ '@type': 'Offer', price, availability });

test('a list’s own offer hides none of its items’', () => {
  const list = { '@type': 'ItemList', offers: { lowPrice: 1 }, itemListElement: [product(1), product(2)] };
  expect(firstWith(list).price.amount).toBe(1.25);
});

describe('against the page', () => {
  const offers = [offer(30, 'OutOfStock'), offer(12, 'InStock'), offer(10, 'InStock'), offer(5, 'SoldOut')];

  test('of several offers, the cheapest in stock counts', () => {
    expect(firstWith(product(1, { offers }))).toMatchObject({ price: { amount: 10 }, availability: 'in-stock' });
  });

  test('the stock that is shown wins', () => {
    expect(firstWith(product(1), five('<a href="/p#">Tea #</a> <b>$#</b> <p>In stock</p>')).availability).toBe(
      'in-stock',
    );
  });

  test.each([
    [{ datePublished: '2025-01-02', startDate: '2025-06-11T19:30' }, '2025-06-11T19:30'],
    [{ datePublished: '2025-01-02' }, '2025-06-11'],
  ])('the day that is shown wins, and may gain its time: %j', (dates, iso) => {
    const html = five('<a href="/p#">Tea #</a> <p>1# June 2025</p>');
    expect(firstWith({ '@type': 'Event', url: '/p1', ...dates }, html).date.iso).toBe(iso);
  });
});

describe('a nested item is not its parent', () => {
  test.each([
    '<span itemprop="shippingDetails" itemscope><span itemprop="shippingRate" itemscope><meta itemprop="price" content="4.95"></span></span>',
    '<span itemprop="priceSpecification" itemscope itemtype="https://schema.org/DeliveryChargeSpecification"><meta itemprop="price" content="4.95"></span>',
    '<span itemprop="priceSpecification" itemscope><link itemprop="priceType" href="https://schema.org/StrikethroughPrice"><meta itemprop="price" content="24.95"></span>',
  ])('%s', (nested) => {
    const item = `<a href="/p#">Tea #</a><div itemprop="offers" itemscope>${nested}<meta itemprop="price" content="12"></div>`;
    expect(each('price', five(item))[0].amount).toBe(12);
  });

  test('nor is a review at its address', () => {
    const review = { '@type': 'Review', url: '/p1', author: { name: 'Ann' }, datePublished: '2024-05-03' };
    expect(firstWith([product(1, { review }), review])).toMatchObject({ id: 'T-1', author: null, date: null });
  });
});

test.each([
  ['priceSpecification', product(1, { offers: { priceSpecification: [{ price: 7 }] } }), { price: { amount: 7 } }],
  [
    '@id',
    { '@graph': [product(1, { brand: { '@id': '#b' } }), { '@type': 'Brand', '@id': '#b', name: 'Acme' }] },
    { brand: 'Acme' },
  ],
  ['a price below 0', product(1, { offers: offer(-4.5) }), { price: { amount: -4.5 } }],
  ['@value', product(1, { sku: { '@value': 'X1' } }), { id: 'X1' }],
  ['contentUrl', product(1, { image: { contentUrl: '/c.jpg' } }), { image: 'http://shop.test/c.jpg' }],
  [
    'hasVariant',
    product(1, { offers: undefined, hasVariant: [{ offers: offer(9) }, { offers: offer(7) }] }),
    { price: { amount: 7 } },
  ],
  ['itemOffered', { ...offer(7), itemOffered: { '@type': 'Product', url: '/p1' } }, { price: { amount: 7 } }],
  ['an escaped name', product(1, { author: 'O&#039;Lee' }), { author: "O'Lee" }],
  [
    'a rating',
    product(1, { aggregateRating: { ratingValue: '4.5', reviewCount: 128 } }),
    { rating: { value: 4.5, best: 5, count: 128 } },
  ],
  [
    'a job',
    {
      '@type': 'JobPosting',
      url: '/p1',
      hiringOrganization: { name: 'Acme' },
      jobLocation: { address: { addressLocality: 'Leeds' } },
    },
    { organization: 'Acme', location: 'Leeds' },
  ],
])('JSON-LD with %s', (_, data, expected) => {
  expect(firstWith(data)).toMatchObject(expected);
});

test('a script’s type may name a charset', () => {
  expect(each('id', script(product(1)).replace('+json', '+json; charset=utf-8') + plain)[0]).toBe('T-1');
});

test('microdata in a data element, and under two names', () => {
  const item = '<a href="/p#">Tea #</a><data itemprop="mpn sku" value="T-#">No. #</data>';
  expect(each('id', five(item))[0]).toBe('T-1');
});

describe('the price that anyone pays', () => {
  const priced = (price, kind = undefined, more = {}) => ({
    price,
    priceType: kind && `https://schema.org/${kind}`,
    ...more,
  });
  const members = { validForMemberTier: { '@id': '#gold' } };

  test.each([
    [{ priceSpecification: [priced(16.75, 'RegularPrice'), priced(6.75, 'SalePrice')] }, '6.75', '16.75'],
    [{ priceSpecification: [priced(16.75, 'RegularPrice'), priced(6.75)] }, '6.75', '16.75'],
    [{ price: 16.75, priceSpecification: priced(6.75, 'SalePrice') }, '6.75', '16.75'],
    [{ price: 6.75, priceSpecification: priced(6.75, 'RegularPrice') }, '6.75', undefined],
    [{ priceSpecification: priced(16.75, 'RegularPrice') }, '16.75', undefined],
    [{ priceSpecification: [priced(8, undefined, members), priced(10)] }, '10', undefined],
    [{ price: 10, priceSpecification: priced(8, 'SalePrice', members) }, '10', undefined],
    [
      { priceSpecification: [priced(8, undefined, { eligibleQuantity: { minValue: 12 } }), priced(10)] },
      '10',
      undefined,
    ],
    [[{ price: 8, ...members }, { price: 10 }], '10', undefined],
    [[{ priceSpecification: priced(8, undefined, members) }, { price: 10 }], '10', undefined],
    [{ price: 8, ...members }, '8', undefined],
  ])('%j', (offers, price, regularPrice) => {
    const data = dataOf({ offers });
    expect([data.price, data.regularPrice]).toEqual([price, regularPrice]);
  });
});

test.each([
  ['a raw line break and tab', (json) => json.replace('Tea 1', 'Tea\r\n\t1')],
  ['a comma before a bracket', (json) => json.replace('"]', '",]').replace(/}$/, ',\n}')],
  ['an escape that JSON lacks', (json) => json.replace('Tea 1', "Ann\\'s tea")],
  ['CDATA round it', (json) => `/*<![CDATA[*/ ${json} /*]]>*/`],
  ['a semicolon after it', (json) => `${json};`],
])('JSON-LD with %s is read', (_, spoilt) => {
  const head = `<script type="application/ld+json">${spoilt(JSON.stringify(product(1, { sku: 'T,]\\1' })))}</script>`;
  expect(each('id', head + plain)[0]).toBe('T,]\\1');
});
