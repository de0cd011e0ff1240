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
