// Which records of a followed list are copies.

import { extractFromList } from '../../../src/core/extract.ts';
import { withoutTracking } from '../../../src/engine/following/identity.ts';
import { Repeats } from '../../../src/engine/following/repeats.ts';
import { defaultModel } from '../../../src/engine/models.ts';
import { PEOPLE, site } from '../../support/pages.ts';
import { listing, nameOf, product, range } from './shop.ts';

function kept(pages) {
  const repeats = new Repeats();
  let list = [];
  return pages.flatMap((html) => {
    const found = extractFromList(html, { model: defaultModel(), url: 'https://shop.test/list' }, list);
    list = found.templates;
    return found.answer.regions.flatMap((region) => repeats.without(region).records);
  });
}

const table = (head, cellsOf) => (numbers) => {
  const row = (tag, cells) => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
  return site('Records', `<table>${row('th', head)}${numbers.map((n) => row('td', cellsOf(n))).join('')}</table>`);
};
const cards = (extraOf) => (numbers) => listing(numbers.map((n) => product(n % 10, extraOf(n))));
const customer = (n) => `<a href="/customers/${n % 10}">${PEOPLE[(n % 10) % 8]} ${n % 10} Ltd</a>`;
const round = (n) => Math.floor((n - 1) / 10);

test.each(
  Object.entries({
    'invoices whose only link is their customer': table(['Customer', 'Invoice', 'Sum'], (n) => [
      customer(n),
      `INV-${700 + n}`,
      '£40.00',
    ]),
    'invoices that are numbered from 1': table(['No.', 'Customer', 'Sum'], (n) => [n, customer(n), '£40.00']),
    'sizes that share a link and a price': cards((n) => ({
      extra: `<span class="badge">${['S', 'M', 'XL'][round(n)]}</span>`,
    })),
    'sizes that only add a word': cards((n) => ({
      extra: `<p>${['Large', 'Extra Large', 'Extra Extra Large'][round(n)]}</p>`,
    })),
    'jobs at ?ref=7001 with recurring titles': cards((n) => ({ href: `/job.php?ref=${7000 + n}` })),
    'talks at ?session_id=7': cards((n) => ({ href: `/talk?session_id=${n}` })),
    'reports of another year': cards((n) => ({ href: `/report?year=${2020 + round(n)}&part=${n % 10}` })),
    'classes on other weekdays': cards((n) => ({ extra: `<p>${['Monday', 'Friday', 'Sunday'][round(n)]} 10:00</p>` })),
    "today's showings": cards((n) => ({ extra: `<p>Today ${10 + round(n)}:30</p>` })),
    'like payments': table(['Payee', 'Kind', 'Sum'], (n) =>
      n % 3 ? ['Corner Cafe', 'Card', '£3.50'] : [nameOf(n), 'Transfer', `£${n}.00`],
    ),
    'JSON that differs in a number': (numbers) =>
      JSON.stringify({
        items: numbers.map((n) => ({ name: nameOf(n % 10), url: `/p/${n % 10}`, price: 5, grams: 50 * n })),
      }),
  }),
)('%s are all kept', (_name, page) => {
  expect(kept([range(1, 10), range(11, 20), range(21, 30)].map(page))).toHaveLength(30);
});

const ranked = (n, rank) => product(n).replace('<a', `<span class="rank">${rank}.</span> <a`);
const aged = (n, minutes) => product(n, { extra: `<p class="age">${minutes} minutes ago</p>` });
const json = (numbers, from) =>
  JSON.stringify({
    items: numbers.map((n, i) => ({
      position: from + i,
      name: nameOf(n),
      url: `/p/${n}`,
      price: n + 0.5,
      sponsored: n < from,
    })),
  });

test.each([
  ['a badge', listing(range(1, 6)), listing([7, product(2, { href: '/p/2?ref=ad', extra: '<b>Anzeige</b>' }), 8, 9])],
  [
    'a badge on the same page',
    listing([product(4, { extra: '<b>★ Featured</b>' }), ...range(1, 6)]),
    listing([7, 8, 9]),
  ],
  ['a rank', listing(range(1, 6).map((n) => ranked(n, n))), listing(range(5, 9).map((n) => ranked(n, n + 2)))],
  ['a relative date', listing(range(1, 6).map((n) => aged(n, n + 1))), listing(range(5, 9).map((n) => aged(n, n + 2)))],
  ['a rank and a badge in JSON', json(range(1, 6), 1), json(range(6, 9), 7)],
])('a record that differs only in %s is given once', (_name, ...pages) => {
  expect(
    kept(pages)
      .map(({ title }) => title)
      .sort(),
  ).toEqual(range(1, 9).map(nameOf).sort());
});

test.each([
  '/job.php?ref=7001',
  '/jobs/view?ref=abc',
  'https://a-1.test/?ref=abc',
  '/jobs/ref=7001',
  '/parcel?tracking_id=1Z99',
])('%s names its record', (address) => expect(withoutTracking(address)).toBe(address));
