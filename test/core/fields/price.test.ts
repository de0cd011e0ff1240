import { each, first, five, list, named, region } from './rows.ts';

const priced = (markup) => five(`<a href="/p#">Tea #</a> ${markup}`);
const column = (...prices) => list(...prices.map((price, i) => `<a href="/p${i}">Tea ${i}</a> <b>${price}</b>`));
const amounts = (html, options) => each('price', html, options).map((price) => price?.amount ?? null);

describe('a subscriber’s amount', () => {
  test.each([
    '<p>$25.00</p><div><div>Subscribe and Save</div><div class="offer-price">$20.00</div></div>',
    '<p class="subscription-price">$20.00</p><p class="x">$25.00</p>',
    '<p>Autoship: $20.00</p><p class="x">$25.00</p>',
    '<p class="price">$20.00 with subscription</p><p class="x">$25.00</p>',
  ])('is not the price: %s', (markup) => {
    expect(region(priced(markup)).records[0]).toMatchObject({ price: { amount: 25 }, regularPrice: null });
  });

  test('is the price where there is no other', () => {
    expect(first('price', priced('<p class="subscription">$20.00</p>')).amount).toBe(20);
  });
});

test('a sign that starts a line is not taken by the number above it', () => {
  const markup = '<div><p class="stock">7</p><p class="price">€<b>4</b><sup>.48</sup></p></div>';
  expect(first('price', priced(markup))).toMatchObject({ amount: 4.48, currency: 'EUR' });
});

describe('spellings', () => {
  test.each([
    ['$1,299.50', 1299.5, null],
    ['US $20', 20, 'USD'],
    ['$20 CAD', 20, 'CAD'],
    ['AU$ 15.00', 15, 'AUD'],
    ['£8', 8, 'GBP'],
    ['99p', 0.99, 'GBP'],
    ['€7,90', 7.9, 'EUR'],
    ['EUR 7,90', 7.9, 'EUR'],
    ['1.299,- €', 1299, 'EUR'],
    ['1&nbsp;299,00&nbsp;€', 1299, 'EUR'],
    ['19€99', 19.99, 'EUR'],
    ['CHF 1’250.00', 1250, 'CHF'],
    ['Fr. 12.50', 12.5, 'CHF'],
    ['49,99 zł', 49.99, 'PLN'],
    ['1 490 Kč', 1490, 'CZK'],
    ['12 990 Ft', 12990, 'HUF'],
    ['2 500 руб.', 2500, 'RUB'],
    ['лв932,15', 932.15, 'BGN'],
    ['R$ 1.234,56', 1234.56, 'BRL'],
    ['₹1,23,456', 123456, 'INR'],
    ['Rs. 499', 499, null],
    ['199 kr', 199, null],
    ['1,980円（税込）', 1980, 'JPY'],
    ['１，９８０円', 1980, 'JPY'],
    ['3万5000円', 35000, 'JPY'],
    ['¥1,980', 1980, null],
    ['12,000원', 12000, 'KRW'],
    ['128.00元', 128, null],
    ['$1.2M', 1200000, null],
    ['₹1.2 Cr', 12000000, 'INR'],
    ['1,2 M€', 1200000, 'EUR'],
    ['450 k€', 450000, 'EUR'],
    ['R$ 1,2 mi', 1200000, 'BRL'],
    ['1.2 Milyon TL', 1200000, 'TRY'],
    ['3,5 tỷ VNĐ', 3500000000, 'VND'],
    ['₹45 Lakh', 4500000, 'INR'],
    ['₹ 85.5 L', 8550000, 'INR'],
    ['1,2 Mio. €', 1200000, 'EUR'],
    ['2,5 млн ₽', 2500000, 'RUB'],
    ['Rp 350 juta', 350000000, 'IDR'],
    ['1億2000万円', 120000000, 'JPY'],
  ])('%s', (text, amount, currency) => {
    expect(first('price', priced(`<b>${text}</b>`))).toMatchObject({ amount, currency });
  });

  test.each([
    '<b>$11<sup>99</sup> /each</b>',
    '<b><sup>$</sup>11<sup>99</sup></b>',
    '<b><sup>$</sup>11<sup>.99</sup></b>',
    '<b>11<sup>99</sup> €</b>',
    '<b>11,<sup>99</sup>&nbsp;€</b>',
    '<b>11<sup>,99 €</sup></b>',
    '<b>11€<sup>99</sup></b>',
    '<b>$11<small>.99</small></b>',
    '<b>$11<span class="cents">99</span></b>',
    '<p><span class="sign">$</span><span class="whole">11</span><span class="cents">99</span></p>',
    '<p><span>$</span><span>11</span><span>.</span><span>99</span></p>',
    '<p><span>$</span><span class="whole">11<span class="dot">.</span></span><span class="part">99</span></p>',
    '<p class="price"><span>11,</span><span>99</span> <span>€</span></p>',
    '<p><span class="amount"><bdi><span class="symbol">$</span>11.99</bdi></span></p>',
    '<p>$<!-- -->11.99</p>',
    '<p><span class="code">USD</span> <span class="value">11.99</span></p>',
    '<div><div>$</div><div>11</div><div>99</div></div>',
  ])('a split price: %s', (markup) => {
    expect(first('price', priced(markup))?.amount).toBe(11.99);
  });
});

describe('separators', () => {
  test('the column settles them', () => {
    expect(amounts(column('£3.350', '£0.125', '£12.400'))).toEqual([3.35, 0.125, 12.4]);
    expect(amounts(column('1.234 €', '1.234,50 €', ',89 €'))).toEqual([1234, 1234.5, 0.89]);
  });

  test('else the locale does', () => {
    const html = column('1.234 €', '2.345 €');
    expect([amounts(html), amounts(html, { locale: 'de' }), amounts(html, { locale: 'en-IE' })]).toEqual([
      [1234, 2345],
      [1234, 2345],
      [1.234, 2.345],
    ]);
  });
});

test('a missing price leaves a gap', () => {
  expect(amounts(column('$1', '$1', '', '$2'))).toEqual([1, 1, null, 2]);
});

describe('the price is the one paid now', () => {
  test.each([
    ['<del>$30</del> <ins>$20</ins>', 30],
    ['<b>$20</b> <s>$30</s>', 30],
    ['<span style="text-decoration: line-through">$30</span> <span>$20</span>', 30],
    ['<span class="price-old">$30</span> <span class="price">$20</span>', 30],
    ['<span class="list-price">$30</span> <span class="our-price">$20</span>', 30],
    ['<p class="price price--rrp">$30</p><p class="price price--non-sale">$25</p><p class="price">$20</p>', 30],
    ['<span class="a">$30</span> <span class="b">$20</span>', 30],
    ['<p>Was $30, now $20</p>', 30],
    ['<p>Was: $30</p><p>Now: $20</p><p>You save: $10</p>', 30],
    ['<p>List Price: $30<br>Price: $20<br>You Save: $10 (33%)</p>', 30],
    ['<p>UVP 30,00 €</p><p>nur 20,00 €</p>', 30],
    ['<p>$20 (Reg. $30)</p>', 30],
    [
      '<p><span class="sr-only">Regular price</span> <s>$30</s> <span class="sr-only">Sale price</span> <span>$20</span></p>',
      30,
    ],
    ['<p><span>Regular price</span> <span class="x">$20</span></p>', null],
    ['<span class="flag">Save $10</span> <b>$20</b>', null],
    ['<span class="flag">$10 off</span> <b>$20</b>', null],
    ['<span class="flag">-$10</span> <b>$20</b>', null],
    ['<p>€4.00/100 g</p><p>€20</p>', null],
    ['<p>20,00 €</p><p>(40,00 € / kg)</p>', null],
    ['<p>20,00 €</p><p>1 kg = 40,00 €</p>', null],
    ['<p>+ $4.99 shipping</p><p>$20</p>', null],
    ['<p>$20</p><p>Free shipping with $45 order</p>', null],
    ['<p>Free shipping over $50</p><p>$20</p>', null],
    ['<p>Retail: $30</p><p>Discount Price: $20</p>', 30],
    ['<p>Price incl. delivery $20</p>', null],
    ['<p>Our Price: $30 | Our Sale Price: $20</p>', 30],
    ['<p>Price: $30<br>Web Price: $20</p>', 30],
    ['<p>$30 value</p><p>$20</p>', 30],
    ['<p class="old">$30/kg</p><p class="x">$20/kg</p>', 30],
    ['<i aria-label="Now $20" class="compare-price">$20</i><i aria-label="Was $30" class="price">$30</i>', 30],
    ['<span class="offscreen">$20</span> <span>($0.50/Count)</span>', null],
    ['<p class="regular-price">$20</p><p class="member-price">$17</p>', null],
    ['<p class="price-regular">$20</p><p class="price-per-unit">$2</p>', null],
    ['<p>2 for $36</p><p class="x">$20</p>', null],
    ['<span class="promo">2 for £36</span><span class="price">£20.00</span>', null],
    ['<span class="price">£20.00</span><span class="offer">Any 3 for £18</span>', null],
    ['<span class="promo">3 für 50 €</span> <b>20 €</b>', null],
    ['<div class="price-group--strike-highlight"><span class="price">£20</span></div>', null],
    ['<div class="has-strikethrough"><span class="price">£20</span> <s>£30</s></div>', 30],
    ['<div class="price price--was-now"><span class="amount">£20</span></div>', null],
    ['<p>Spend $50 for a free tin</p><p class="x">$20</p>', null],
    ['<p>From $7/mo. or $20</p>', null],
    ['<p>$20, 2/$36</p>', null],
    ['<p>16,67 € HT</p><p>20,00 € TTC</p>', null],
    ['<p>Lowest price in 30 days: $18</p><p>$20</p>', null],
    ['<p><span>$20</span> <span>Shipping included</span></p>', null],
    ['<p>Over 500 sold $20</p>', null],
    ['<dl><dt>Unit price</dt><dd>$20</dd></dl>', null],
    ['<p>20<sup>00</sup> lei</p>', null],
    ['<p><span>20</span><span>.</span><span>00</span><span>USD</span></p>', null],
    ['<p>Small $20</p><p>Large $30</p>', null],
    ['<span>$20</span> <span>-$30</span>', null],
    ['<p class="price">from 20.00</p>', null],
    ['<div class="price"><span class="x">20.00</span></div>', null],
    ['<p>$20</p><p>or 4 payments of $5</p>', null],
    ['<p>$20</p><p>As low as $5/mo</p>', null],
    ['<p>$20</p><p><span>$17</span> <span>Members</span></p>', null],
    ['<p>$20</p><p>12 used from $9</p>', null],
    ['<p>£16.67 ex VAT</p><p>£20 inc VAT</p>', null],
    ['<span class="price" hidden>$0.00</span> <span class="price">$20</span>', null],
    ['<span class="price-sale" style="display:none">$15</span> <span class="price">$20</span>', null],
    ['<span class="old-price">$20</span> <span class="price">$20</span>', null],
  ])('%s', (markup, regular) => {
    const [{ price, regularPrice }] = region(priced(markup)).records;
    expect([price?.amount, regularPrice?.amount ?? null]).toEqual([20, regular]);
  });

  test('where only some records are on sale', () => {
    const { records } = region(column('$5', '<s>$9</s> <em>$6</em>', '$7', '<s>$12</s> <em>$8</em>'));
    expect(records.map(({ price, regularPrice }) => [price.amount, regularPrice?.amount])).toEqual([
      [5, undefined],
      [6, 9],
      [7, undefined],
      [8, 12],
    ]);
  });

  test('not an amount in the title', () => {
    expect(amounts(five('<a href="/p#">$#0 gift card</a> <b>$#</b>'))).toEqual([1, 2, 3, 4, 5]);
  });

  test('a headline that mentions money has no price', () => {
    const html = list(
      ...['Mill sold for $2m', 'Rain due', 'Bridge opens'].map((title, i) => `<a href="/${i}">${title}</a>`),
    );
    expect(amounts(html)).toEqual([null, null, null]);
  });
});

test.each([
  '$10 – $20',
  '$10-20',
  '10 to 20 €',
  'From $10 to $20',
  '<span>$10</span> – <span>$20</span>',
  '<span>$10</span><span class="x">to</span><span>$20</span>',
  '<span class="a">$10</span><span class="b"> - $20</span>',
  '<span><i>$</i>10</span> – <span><i>$</i>20</span>',
])('a range gives its low end: %s', (text) => {
  const [{ price, regularPrice }] = region(priced(`<p class="price">${text}</p>`)).records;
  expect([price.amount, price.max, regularPrice]).toEqual([10, 20, null]);
});

test('a number without a sign is a price where the page says so', () => {
  const rows = '<tr><td>Sencha</td><td>4,50</td><td>100</td></tr><tr><td>Assam</td><td>3,20</td><td>250</td></tr>';
  const html = `<table><thead><tr><th>Tea</th><th>Price (€)</th><th>Grams</th></tr></thead>${rows}</table>`;
  expect(first('price', html, { records: 'tbody tr' })).toEqual({ amount: 4.5, currency: 'EUR', text: '4,50' });
});

test.each([
  ['nothing', '', {}, null],
  ['the caller’s currency', '<html lang="en-US">', { currency: 'NZD' }, 'NZD'],
  ['the caller’s locale', '', { locale: 'en-CA' }, 'CAD'],
  ['the page’s declaration', '<meta property="og:price:currency" content="SGD">', {}, 'SGD'],
  ['a script’s declaration', '<script>a={"active":"YES"};b={"active":"CAD"}</script>', {}, 'CAD'],
  ['no other three capitals', '<script>a={"active":"YES"}</script>', {}, null],
  ['the domain', '', { url: 'https://shop.example.au/' }, 'AUD'],
  ['the page’s language', '<html lang="en-US">', {}, 'USD'],
])('a bare $ is settled by %s', (_, head, options, currency) => {
  expect(first('price', head + priced('<b>$5</b>'), options).currency).toBe(currency);
});

test.each([
  ['In stock', 'in-stock'],
  ['Only 3 left!', 'in-stock'],
  ['Sold out', 'out-of-stock'],
  ['Not in stock', 'out-of-stock'],
  ['Nicht lieferbar', 'out-of-stock'],
  ['在庫あり', 'in-stock'],
  ['No longer in stock', 'out-of-stock'],
  ['0 in stock', 'out-of-stock'],
  ['In stock: 0', 'out-of-stock'],
  ['10 in stock', 'in-stock'],
  ['Isn’t in stock', 'out-of-stock'],
  ['Stock: 0', 'out-of-stock'],
  ['Sin existencias', 'out-of-stock'],
  ['Back in stock soon', 'out-of-stock'],
  ['In stock no minimum order', 'in-stock'],
  ['Pas en stock', 'out-of-stock'],
  ['Nicht mehr lieferbar', 'out-of-stock'],
  ['Niet op voorraad', 'out-of-stock'],
  ['Нет в наличии', 'out-of-stock'],
  ['Sold out - back soon', 'out-of-stock'],
  ['In stock, ships fast', 'in-stock'],
  ['In stock - no delivery fee', 'in-stock'],
  ['Almost sold out', 'in-stock'],
  ['Available in three colours', null],
  ['Pre-order', 'pre-order'],
  ['Available for pre-order', 'pre-order'],
  ['Jetzt vorbestellen', 'pre-order'],
  ['Available on backorder', 'back-order'],
  ['Out of stock, on back order', 'back-order'],
  ['Email me when back in stock', null],
])('availability: %s', (text, availability) => {
  const html = list(`<a href="/1">Sencha</a> <b>$5</b><p>${text}</p>`, '<a href="/2">Assam</a> <b>$6</b>');
  expect(each('availability', html)).toEqual([availability, null]);
});

describe('an amount that is not the price', () => {
  test.each([
    ['a count', '<span class="price-box__rating-count">(1#)</span> <em class="price">$149.00</em>', 149],
    ['a count after it', '<em class="price">$149.00</em> <span class="price-reviews">2#</span>', 149],
    ['a monthly rate', '210.000 EUR Kaufpreis <a>ab 700 € mtl.</a>', 210000],
    ['a rate in French', '<p>18 900 €</p><p>dès 249 € par mois</p>', 18900],
    ['a rate before it', '<p>£299 p/m</p><p>£15,995</p>', 15995],
    [
      "a members' price",
      '<span class="price">289 Kč</span><div class="offer"><span class="price">245 Kč</span> <small>s kódem pro členy klubu</small></div>',
      289,
    ],
    ['a price with a code before it', '<p><b>$17.00</b> <small>with code</small></p><p><b>$20.00</b></p>', 20],
    ['a price with a card', '<p class="price">4,99 €</p><p class="price">3,99 € mit Kundenkarte</p>', 4.99],
    ['a price with a code', '<p>Cena z kodem: 79,00 zł</p><p>99,00 zł</p>', 99],
  ])('%s', (_, markup, amount) => {
    expect(region(named(markup)).records[0]).toMatchObject({ price: { amount }, regularPrice: null });
  });

  test.each(['rrp', 'msrp', 'non-sale'])('a list price of the class %s, beside one without tax', (name) => {
    const section = (kind, text) =>
      `<div class="price-section--withoutTax"><span class="price price--${kind}">${text}</span></div>`;
    expect(region(named(section(name, '$300.00') + section('withoutTax', '$210.00'))).records[0]).toMatchObject({
      price: { amount: 210 },
      regularPrice: { amount: 300 },
    });
  });
});
