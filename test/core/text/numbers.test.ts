import { debitsAmong, numberIn, valuesOf } from '../../../src/core/text/numbers.ts';
import { amountOf, findPrices } from '../../../src/core/text/prices.ts';
import { seeded } from '../../support/random.ts';

const read = (texts, mark = undefined, language = 'en') =>
  valuesOf(
    texts.map((text) => numberIn(text, language)),
    mark,
  );

test.each([
  ['-$12.50', [-12.5]],
  ['−$3.10', [-3.1]],
  ['–£3', [-3]],
  ['$-12.50', [-12.5]],
  ['€ -1.234,50', [-1234.5]],
  ['EUR -7,90', [-7.9]],
  ['-12,50 €', [-12.5]],
  ['− 12,50 €', [-12.5]],
  ['-US $20', [-20]],
  ['－１，９８０円', [-1980]],
  ['Balance:-$4', [-4]],
  ['$12.50 CR', [12.5]],
  ['Tea - $20', [20]],
  ['Tea-$20', [20]],
  ['Tea —$20', [20]],
  ['$30 -20%', [30]],
  ['30 € -20%', [30]],
  ['-20% $30', [30]],
  ['$20 ($25)', [20, 25]],
  ['$10-$20', [10, 20]],
  ['$10 -$20', [10, 20]],
  ['10 €-20 €', [10, 20]],
  ['10€ -20€', [10, 20]],
  ['-$5 to $20', [-5, 20]],
  ['$0.0125k', [12.5]],
])('the amounts in %s', (text, amounts) => {
  const found = findPrices(text).flatMap((price) => (price.high ? [price, price.high] : price));
  expect(found.map((amount) => amountOf(amount))).toEqual(amounts);
});

test.each([
  ['1/2 in', 0.5],
  ['3/4', 0.75],
  ['1 1/2 cups', 1.5],
  ['2-3/8"', 2.375],
  ['-1/4', -0.25],
  ['½', 0.5],
  ['-½', -0.5],
  ['1¾ lb', 1.75],
  ['³⁄₁₆', 0.1875],
  ['1/10 oz', 0.1],
  ['1/250 s', 0.004],
  ['4/5', 4],
  ['4,5 / 5', 4.5],
  ['8/10', 8],
  ['1e-3', 0.001],
  ['1.5E+06', 1_500_000],
  ['-1,234E3', -1234],
  ['6.02e23 mol', 6.02e23],
  ['1.5 × 10^6', 1_500_000],
  ['2×10⁻³', 0.002],
  ['10⁶', 1_000_000],
  ['70 m²', 70],
  ['70m2', 70],
  ['.5', 0.5],
  ['No.5', 5],
  ['+15', 15],
  ['-2.5%', -2.5],
  ['Lot 7 - 12 kg', 7],
  ['3e étage', 3],
  ['1 234,567', 1234.567],
  ['1,23,456', 123_456],
  ['١٢٫٥', 12.5],
  ['12 mi', 12],
  ['2700K', 2700],
  ['1.2345k', 1234.5],
  ['9007199254740991', 9_007_199_254_740_991],
])('%s is %d', (text, number) => {
  expect(read([text])).toEqual([number]);
});

test.each([
  ...['24/7', '120/80', '205/55 R16', '1/0', '10/12 mm', '1/2/3', '1e999', '1e-999', '12E4567', '2^8', '0x1F', '16:9'],
  ...['1.2.3', '192.168.1.1', '1,2,3', '12,34.5', `5'11"`, '1h30', '1 h 30 min', '2 lb 4 oz', '3·5', '1_000'],
  ...['9007199254740993', '123456789012345678901234 of 5'],
])('%s is no number that we can read', (text) => {
  expect(read([text])).toEqual([null]);
});

test('the column tells fractions from scores and days', () => {
  expect(read(['1/2', '3/4', '5/8', '1'])).toEqual([0.5, 0.75, 0.625, 1]);
  expect(read(['3/4', '2/4', '4/4'])).toEqual([3, 2, 4]);
  expect(read(['3/4', '12/25', '1/2'])).toEqual([null, null, null]);
});

test.each([
  [['($7.25)', '$(1,200.00)', '(7,25 €)'], true, [true, true, true]],
  [['($25)', '($30)'], false, [false, false]],
  [['($7.25)', '$3.00'], false, [true, false]],
  [['(1,234)', '560', '(2.5%)', '12.50-'], false, [true, false, true, true]],
  [['(12)', '(128)', 'No reviews', undefined], true, [false, false, false, false]],
  [
    ['(12 reviews)', '5', '12,-', '¥1,000-', '($2/kg)', '(2kg)', 'Red (5)'],
    true,
    [false, false, false, false, false, false, false],
  ],
])('the debits among %j', (texts, standsAlone, debits) => {
  expect(debitsAmong(texts, () => standsAlone)).toEqual(debits);
});

describe('a number is read rightly or is null', () => {
  const random = seeded(29);
  const below = (limit) => Math.floor(random() * limit);
  const oneOf = (items) => items[below(items.length)];
  const check = (cases) => {
    const results = cases.map(({ text, mark, language, value }) => [text, value, read([text], mark, language)[0]]);
    expect(results.filter(([, value, got]) => got !== null && got !== value).slice(0, 20)).toEqual([]);
    expect(results.filter(([, , got]) => got !== null).length).toBeGreaterThan(0.9 * cases.length);
  };

  test('as Intl writes it', () => {
    const locales = 'en-US en-IN de-DE de-CH fr-FR nl-NL sv-SE pt-BR pl-PL ru-RU ja-JP ar-EG fa-IR he-IL bn-BD'.split(
      ' ',
    );
    const styles = [
      {},
      { useGrouping: false },
      { signDisplay: 'always' },
      { notation: 'scientific' },
      { notation: 'engineering' },
      { style: 'unit', unit: 'kilogram' },
      ...['USD', 'EUR', 'CHF'].map((currency) => ({ style: 'currency', currency })),
    ];
    const cases = locales.flatMap((locale) => {
      const mark = new Intl.NumberFormat(locale).format(0.5).includes(',') ? ',' : '.';
      return styles.flatMap((style) => {
        const format = new Intl.NumberFormat(locale, { ...style, maximumFractionDigits: 12 });
        return Array.from({ length: 20 }, () => {
          const value = Number(`${oneOf(['', '-'])}${1 + below(10 ** (1 + below(9)))}e-${below(5)}`);
          return { text: format.format(value), mark, language: locale.slice(0, 2), value };
        });
      });
    });
    check(cases);
  });

  test('as a fraction or a long integer, among words', () => {
    const cases = Array.from({ length: 1000 }, () => {
      const [whole, parts] = [below(20), oneOf([2, 4, 8, 16, 32])];
      const part = 1 + 2 * below(parts / 2);
      const digits = Array.from({ length: below(17) }, () => below(10)).join('');
      const [text, value] = oneOf([
        [`${whole ? whole + oneOf([' ', '-']) : ''}${part}${oneOf(['/', '⁄'])}${parts}`, whole + part / parts],
        // No double equals the string, so one that has been rounded fails.
        [`9${digits}`, String(Number(`9${digits}`)) === `9${digits}` ? Number(`9${digits}`) : `9${digits}`],
      ]);
      return { text: oneOf(['', 'Size: ', 'Bolt - ', 'about ']) + text + oneOf(['', ' in', '"', ' each']), value };
    });
    check(cases);
  });
});
